package ingest

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"rigor/stat"
)

// The two workbooks are one, as openpyxl wrote it and as LibreOffice saved it again. It has a sheet of
// notes, a hidden and an empty one, merged cells, formulas, and formats that hide digits.
func TestAWorkbookGivesItsCellsOwnValues(t *testing.T) {
	d, err := load(t, "testdata/libreoffice.xlsx")
	must(t, err)
	_, got, _ := strings.Cut(strings.ReplaceAll(dump(t, d), `"source":"libreoffice.xlsx"`, ""), "\nown/")
	const want = `hives geoId/06037 {} 2020=3
own/honey_price country/KEN {,"unit":"EUR"} 2024-01-02=1.5 2024-03-04=2.25
own/margin_percent own/store/hill_top {,"unit":"Percent"} 2024-01=5.26 2024-02=7
own/margin_percent own/store/riverside {,"unit":"Percent"} 2024-01=100
own/sales own/store/hill_top {,"unit":"USD"} 2024-01=1234.567 2024-02=-12
own/sales own/store/riverside {,"unit":"USD"} 2024-01=1.2345678901225e+11
own/visitors own/store/hill_top {} 2024-01=1.234567e+06 2024-02=1.234
own/visitors_per_day own/store/hill_top {} 2024-01=2 2024-02=1.234568e+06
`
	if got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	wantRefusal(t, "testdata/openpyxl.xlsx", `sheet "Stores", line 5: the formula "=E4+1" has no saved result`)
}

func TestASheetWithNumbersButNoDateIsNotPassedOver(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Undated")
	must(t, errors.Join(err,
		book.SetSheetRow("Sheet1", "A1", &[]any{"Country", 2020}), book.SetSheetRow("Sheet1", "A2", &[]any{"Kenya", 1}),
		book.SetSheetRow("Undated", "A1", &[]any{"Country", "Hives"}), book.SetSheetRow("Undated", "A2", &[]any{"Kenya", 1})))
	saved, err := book.WriteToBuffer()
	must(t, err)
	wantRefusal(t, file(t, "upload", saved.String()), `sheet "Undated", line 1: the header "Country,Hives" gives no date`)
}

func archived(tb testing.TB, fill func(*zip.Writer) error) string {
	tb.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(tb, errors.Join(fill(archive), archive.Close()))
	return packed.String()
}

func holding(name, text string) func(*zip.Writer) error {
	return func(archive *zip.Writer) error {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write([]byte(text))
		}
		return err
	}
}

func TestAnArchiveIsReadAsItsFolder(t *testing.T) {
	folder, err := fs.Sub(cases(t), "the World Bank's download")
	must(t, err)
	want, err := fs.ReadFile(folder, "want")
	must(t, err)
	wantDataset(t, file(t, "download.zip", archived(t, func(archive *zip.Writer) error { return archive.AddFS(folder) })), string(want))
}

func TestUnreadableArchivesAreRefused(t *testing.T) {
	book, err := os.ReadFile("testdata/libreoffice.xlsx")
	must(t, err)
	for want, text := range map[string]string{
		"a.zip/data/b.csv, line 2: no country is called": archived(t, holding("data/b.csv", "Country,2020\nNarnia,1\n")),
		"an archive inside an archive":                   archived(t, holding("b.csv", archived(t, holding("c.csv", cleanTable)))),
		"this kind of document is not read":              archived(t, holding("mimetype", "")),
		"damaged or cut short":                           string(book[:len(book)/2]),
		"larger than the limit of 1 GiB": archived(t, func(archive *zip.Writer) error {
			_, err := archive.CreateRaw(&zip.FileHeader{Name: "b.csv", UncompressedSize64: maxUnpacked + 1})
			return err
		}),
	} {
		t.Run(want, func(t *testing.T) { wantRefusal(t, file(t, "a.zip", text), want) })
	}
}

// FuzzWorksheet changes the XML of a sheet, where changes to the archive would only break its checksums.
func FuzzWorksheet(f *testing.F) {
	const part = "xl/worksheets/sheet2.xml"
	book, err := zip.OpenReader("testdata/libreoffice.xlsx")
	must(f, err)
	f.Cleanup(func() { _ = book.Close() })
	seed, err := fs.ReadFile(book, part)
	must(f, err)
	f.Add(string(seed))
	f.Fuzz(func(t *testing.T, sheet string) {
		changed := archived(t, func(archive *zip.Writer) error {
			for _, entry := range book.File {
				if entry.Name != part {
					must(t, archive.Copy(entry))
				}
			}
			return holding(part, sheet)(archive)
		})
		if _, err := load(t, file(t, "a.xlsx", changed)); err != nil && !errors.Is(err, stat.ErrInvalid) && !errors.Is(err, stat.ErrTooLarge) {
			t.Errorf("an unclassed error: %v", err)
		}
	})
}
