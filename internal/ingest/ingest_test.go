package ingest

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

// builtIn is what every test's import is read against.
var builtIn *dataset.Set

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "ingest")
	if err != nil {
		log.Fatal(err)
	}
	snapshot, err := dataset.Snapshot(dir, nil)
	if err != nil {
		log.Fatal(err)
	}
	builtIn = dataset.NewSet(snapshot)
	m.Run()
	_ = errors.Join(snapshot.Close(), os.RemoveAll(dir))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func load(tb testing.TB, paths ...string) (*dataset.Dataset, error) {
	tb.Helper()
	return datasettest.Build(tb, dataset.Info{}, func(w *dataset.Writer) error {
		for _, path := range paths {
			if err := Read(tb.Context(), path, w, Options{Known: builtIn}); err != nil {
				return err
			}
		}
		return nil
	})
}

func file(tb testing.TB, name, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	must(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// list prints the entries that hold more than a DCID, and returns all.
func list[T any](t *testing.T, out *strings.Builder, entries iter.Seq2[T, error]) (all []T) {
	t.Helper()
	for entry, err := range entries {
		must(t, err)
		text, err := json.Marshal(entry)
		must(t, err)
		if bytes.Count(text, []byte(`":`)) != 1 {
			fmt.Fprintf(out, "%s\n", text)
		}
		all = append(all, entry)
	}
	return all
}

// dump prints a dataset's entries and then its series, one a line.
func dump(t *testing.T, d *dataset.Dataset) string {
	t.Helper()
	var out strings.Builder
	variables, places := list(t, &out, d.Variables()), list(t, &out, d.Places())
	list(t, &out, d.Topics())
	list(t, &out, d.CommonWords())
	var keys []stat.Key
	for _, v := range variables {
		for _, p := range places {
			keys = append(keys, stat.Key{Variable: v.DCID, Place: p.DCID})
		}
	}
	withoutDefaults := strings.NewReplacer(`,"url":""`, "", `,"unit":""`, "", `,"origin":"import"`, "")
	for _, found := range dataset.NewSet(d).Observe(t.Context(), keys) {
		must(t, found.Err)
		for _, s := range found.Series {
			facet, err := json.Marshal(s.Facet)
			must(t, err)
			fmt.Fprint(&out, s.Variable.DCID, " ", s.Place.DCID, " ", withoutDefaults.Replace(string(facet)))
			for _, p := range s.Points {
				fmt.Fprintf(&out, " %s=%v", p.Date, p.Value)
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}

func wantDataset(t *testing.T, path, want string) {
	t.Helper()
	d, err := load(t, path)
	must(t, err)
	if diff := cmp.Diff(want, dump(t, d)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// usersFault reports whether err is of a class that is shown to the user as it is.
func usersFault(err error) bool {
	return errors.Is(err, stat.ErrInvalid) || errors.Is(err, stat.ErrNotFound) || errors.Is(err, stat.ErrTooLarge)
}

func wantRefusal(t *testing.T, path, want string) {
	t.Helper()
	_, err := load(t, path)
	for line := range strings.SplitSeq(want, "\n") {
		if !usersFault(err) || !strings.Contains(err.Error(), line) {
			t.Errorf("got %v, want a refusal with: %s", err, line)
		}
	}
}

// cases reads the files of the archives in testdata, each of which follows a "-- name --" line.
func cases(tb testing.TB) fstest.MapFS {
	tb.Helper()
	files, marker := fstest.MapFS{}, regexp.MustCompile(`(?m)^-- (.+) --\n`)
	for _, name := range []string{"observations", "catalogues", "custom", "sheets"} {
		archive, err := os.ReadFile("testdata/" + name + ".txtar")
		must(tb, err)
		texts := marker.Split(string(archive), -1)
		for i, match := range marker.FindAllStringSubmatch(string(archive), -1) {
			files[match[1]] = &fstest.MapFile{Data: []byte(texts[i+1])}
		}
	}
	return files
}

func TestCases(t *testing.T) {
	files := cases(t)
	root := t.TempDir()
	must(t, os.CopyFS(root, files))
	folders, err := os.ReadDir(root)
	must(t, err)
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			dir := filepath.Join(root, folder.Name())
			if want, err := fs.ReadFile(files, folder.Name()+"/want"); err == nil {
				wantDataset(t, dir, string(want))
				return
			}
			want, err := fs.ReadFile(files, folder.Name()+"/refusal")
			must(t, err)
			wantRefusal(t, dir, strings.TrimSpace(string(want)))
		})
	}
}

const (
	header     = "entity,variable,date,value,provenance\n"
	cleanRows  = "country/CIV,v,2019,1234.5,Côte\ncountry/CIV,v,2020,-2,Côte\n"
	cleanTable = header + cleanRows
)

func zipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := gzip.NewWriter(&packed)
	_, err := archive.Write([]byte(text))
	must(t, errors.Join(err, archive.Close()))
	return packed.String()
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	with := func(oldAndNew ...string) string { return strings.NewReplacer(oldAndNew...).Replace(cleanTable) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with(",", "\t", "\n", "\r\n"))
	must(t, err)
	for name, text := range map[string]string{
		"gzip":                  zipped(t, cleanTable),
		"byte-order mark":       "\ufeff" + cleanTable,
		"Excel's Unicode text":  utf16,
		"old Mac line ends":     with("\n", "\r"),
		"no last line end":      strings.TrimSpace(cleanTable),
		"German spreadsheet":    "sep=;\r\n" + with(",", ";", "1234.5", "1.234,5"),
		"French spreadsheet":    with(",", ";", "1234.5", "1\u202f234,5", "-2", "−2"),
		"accountant":            with("1234.5", `"1,234.50"`, "-2", "(2)"),
		"spaces and capitals":   with(",", " , ", "entity", "Entity", "value", "VALUE"),
		"title and empty rows":  "Wages, by year\nExported,2024-01-31\n,,,,\n" + with("\n", "\n\n,,,,\n"),
		"separator at each end": with("\n", ",\n"),
		"decomposed accents":    with("-2,Côte", "-2,Co\u0302te"),
		"two files joined":      cleanTable + "\ufeff" + cleanTable,
		"code fence":            "```csv\n" + cleanTable + "```\n",
		"data frame":            ",entity,variable,date,value,provenance\n0,country/CIV,v,2019.0,1.2345e3,Côte\n1,country/CIV,v,2020.0,-2.0,Côte\n",
	} {
		t.Run(name, func(t *testing.T) {
			wantDataset(t, file(t, "upload", text), `v country/CIV {"source":"Côte"} 2019=1234.5 2020=-2`+"\n")
		})
	}
}

func TestUnreadableFilesAreRefused(t *testing.T) {
	archive := zipped(t, header+strings.Repeat(cleanRows, 5000))
	for want, text := range map[string]string{
		`line 2: "country/CIV,v,2019,1234.5,C\xf4te" is not UTF-8`: strings.ReplaceAll(cleanTable, "ô", "\xf4"),
		"holds a NUL byte":     "e\x00n\x00t\x00",
		"damaged or cut short": archive[:len(archive)-10],
		"an old .xls workbook": "\xd0\xcf\x11\xe0",
		"a JSON list":          `[{"dcid": "v"}]`,
		"line 4: the line is longer than the limit of 1 MiB": cleanTable + strings.Repeat("x", 2*maxLine),
		"line 4: the row is longer than the limit of 1 MiB":  cleanTable + `"` + strings.Repeat("\n", 2*maxLine),
	} {
		t.Run(want, func(t *testing.T) { wantRefusal(t, file(t, "a.csv", text), want) })
	}
	wantRefusal(t, filepath.Join(t.TempDir(), "absent.csv"), "absent.csv: no such file")
}

func TestProgressAndCancellation(t *testing.T) {
	text := header + strings.Repeat(cleanRows, 20_000)
	for _, cancelled := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		var last stat.Progress
		_, err := datasettest.Build(t, dataset.Info{}, func(w *dataset.Writer) error {
			return Read(ctx, file(t, "a.csv", text), w, Options{Progress: func(p stat.Progress) {
				if last = p; cancelled {
					cancel()
				}
			}})
		})
		cancel()
		if errors.Is(err, context.Canceled) != cancelled || !last.Finished || last.Total != int64(len(text)) || (last.Done < last.Total) != cancelled {
			t.Errorf("cancelled %v: error %v, last report %+v", cancelled, err, last)
		}
	}
}

// FuzzRead covers every format, since a file is recognised by its content.
func FuzzRead(f *testing.F) {
	for name, seed := range cases(f) {
		if isDataFile(name) {
			f.Add(string(seed.Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"upload", configName} {
			if _, err := load(t, file(t, name, text)); err != nil && !usersFault(err) {
				t.Errorf("an unclassed error: %v", err)
			}
		}
	})
}

func BenchmarkRead200kObservations(b *testing.B) {
	var text strings.Builder
	text.WriteString(header)
	for n := range 200_000 {
		fmt.Fprintf(&text, "place/%d,v%d,%d,%d.25,Bureau\n", n/50%200, n/10_000, 1970+n%50, n)
	}
	path := file(b, "a.csv", text.String())
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		_, err := load(b, path)
		must(b, err)
	}
}
