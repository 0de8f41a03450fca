// Package document gives a file's words as plain text, with headings, lists and tables as in Markdown.
package document

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rigor/stat"
)

// MaxBytes limits a file, and what the text of a DOCX or a PDF unpacks to.
const MaxBytes = 20 << 20

// Text reads text, Markdown, HTML, DOCX or PDF. The name may be empty.
func Text(ctx context.Context, name string, data []byte) (string, error) {
	text, err := read(ctx, strings.ToLower(filepath.Ext(name)), data)
	if err == nil && strings.TrimSpace(text) == "" {
		err = stat.Errorf(stat.ErrInvalid, "the document has no text")
	}
	return text, err
}

func read(ctx context.Context, extension string, data []byte) (string, error) {
	switch {
	case len(data) > MaxBytes:
		return "", tooLarge("the file is")
	case extension == ".pdf" || bytes.HasPrefix(data, []byte("%PDF-")):
		return pdfText(ctx, data)
	case extension == ".docx" || bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return docxText(data)
	}
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 || bytes.HasPrefix(decoded, []byte(`{\rtf`)) {
		return "", stat.Errorf(stat.ErrInvalid, "the file is not UTF-8 text, HTML, DOCX or PDF; save it as one of those")
	}
	text := string(decoded)
	start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 200)]))
	if strings.Contains(extension, "htm") || strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html") {
		return htmlText(text)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}

func tooLarge(subject string) error {
	return stat.Errorf(stat.ErrTooLarge, "%s over the limit of %s", subject, humanize.IBytes(MaxBytes))
}

// superscript keeps a raised digit, usually a footnote's mark, from joining the figure before it.
var superscript = strings.NewReplacer(
	"0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹").Replace
