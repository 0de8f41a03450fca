package document

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"rigor/stat"
)

const paragraph = "Peru had about 32.4 million people in 2019, according to the World Bank, and the figure has kept on rising in each of the years since then, though more slowly than it once did."

// The DOCX and the PDF are testdata/draft.html as pandoc and LibreOffice save it.
func TestEachFormatGivesTheSameWords(t *testing.T) {
	structure := []string{"# Perú in figures\n", paragraph, "76¹ years & rising", "| Chile | 19.2 million |", "- Bolivia: 11.7 million"}
	for name, wants := range map[string][]string{
		"draft.html": structure,
		"draft.docx": structure,
		"draft.pdf":  {"Perú in figures\n", paragraph, "Chile 19.2 million"},
	} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		text, err := Text(t.Context(), "", data)
		if err != nil {
			t.Fatal(err)
		}
		for strings.Contains(text, "  ") {
			text = strings.ReplaceAll(text, "  ", " ")
		}
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", name, want, text)
			}
		}
	}
}

func docx(body string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part, _ := archive.Create("word/document.xml")
	fmt.Fprintf(part, `<w:document xmlns:w="w"><w:body>%s</w:body></w:document>`, body)
	archive.Close()
	return file.Bytes()
}

// pdf has one page, whose content is the chunk repeated.
func pdf(chunk string, repeats int) []byte {
	var content bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&content, zlib.BestSpeed)
	for range repeats {
		fmt.Fprint(packer, chunk)
	}
	packer.Close()
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"+
		"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>endobj\n"+
		"4 0 obj<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>\n", content.Len(), content.Bytes())
}

func TestWordsAreTheOnesThatAReaderSees(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"changes.docx", string(docx(`<w:p><w:del><w:r><w:delText>12</w:delText></w:r></w:del><w:ins><w:r><w:t>3</w:t></w:r></w:ins><w:r><w:t>4 million</w:t></w:r></w:p>`)), "34 million"},
		{"windows.txt", "\xff\xfe5\x00%\x00\r\x00\n\x00", "5%\n"},
		{"page.HTM", "<nav>1 2 3</nav><script>let a = 4</script><p><del>3%</del>5%</p>", "5%"},
	} {
		if got, err := Text(t.Context(), c.name, []byte(c.data)); got != c.want {
			t.Errorf("%s: got %q, %v", c.name, got, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		name  string
		data  []byte
		class error
		want  string
	}{
		{"scan.pdf", pdf("0 0 600 800 re f", 1), stat.ErrInvalid, "has no text"},
		{"bomb.pdf", pdf(strings.Repeat(" ", 1<<20), 400), stat.ErrTooLarge, "limit"},
		{"cut.pdf", []byte("%PDF-1.4\n1 0"), stat.ErrInvalid, "damaged"},
		{"bomb.docx", docx(strings.Repeat(" ", MaxBytes)), stat.ErrTooLarge, "unpacked"},
		{"cut.docx", docx("")[:40], stat.ErrInvalid, "damaged"},
		{"blank.docx", docx("<w:p/>"), stat.ErrInvalid, "no text"},
		{"big.txt", make([]byte, MaxBytes+1), stat.ErrTooLarge, "20 MiB"},
		{"ansi.txt", []byte("\x803bn"), stat.ErrInvalid, "UTF-8"},
	} {
		if _, err := Text(t.Context(), c.name, c.data); !errors.Is(err, c.class) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
