package document

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"rigor/stat"
)

const (
	// pdfMemory stops a small PDF that unpacks to a huge one.
	pdfMemory    = 256 << 20
	wasmPageSize = 64 << 10
	pdfTime      = 30 * time.Second
)

// pdfReaders run PDFium in a sandbox that sees no files. It is compiled at the first PDF.
var pdfReaders = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		MaxTotal: 2, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(pdfMemory / wasmPageSize).
			WithCloseOnContextDone(true),
	})
})

func pdfText(ctx context.Context, data []byte) (string, error) {
	readers, err := pdfReaders()
	if err != nil {
		return "", err
	}
	reader, err := readers.GetInstanceWithContext(ctx)
	if err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, pdfTime)
	defer cancel()
	stop := context.AfterFunc(limited, func() { _ = reader.Kill() })
	pages, err := pdfPages(reader, data)
	if stop() {
		_ = reader.Close()
	}
	switch text := unwrap(pages); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case limited.Err() != nil:
		return "", stat.Errorf(stat.ErrTooLarge, "the PDF took more than %v to read; check it in parts", pdfTime)
	case err != nil:
		return "", err
	case text == "":
		return "", stat.Errorf(stat.ErrInvalid, "the PDF has no text: it is probably a scan, and needs text recognition (OCR) first")
	default:
		return text, nil
	}
}

func pdfPages(reader pdfium.Pdfium, data []byte) ([]string, error) {
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) {
		return nil, stat.Errorf(stat.ErrInvalid, "the PDF has a password; save a copy without one")
	}
	if err != nil {
		return nil, stat.Errorf(stat.ErrInvalid, "the file is not a PDF, or is damaged")
	}
	count, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, err
	}
	var pages []string
	size := 0
	for i := range count.PageCount {
		page, err := reader.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}})
		if err != nil {
			return nil, stat.Errorf(stat.ErrTooLarge, "page %d of the PDF unpacks past the limit of %d MiB, or is damaged", i+1, pdfMemory>>20)
		}
		if size += len(page.Text); size > MaxBytes {
			return nil, tooLarge("the PDF's text is")
		}
		pages = append(pages, page.Text)
	}
	return pages, nil
}

// unwrap joins the lines that were broken only to fit the page, so that sentences are whole again.
func unwrap(pages []string) string {
	const fullLine = 0.75
	brokenWord := strings.NewReplacer("\x02", "", "\uFFFE", "") // PDFium's marks for a hyphen at a line's end.
	var lines []string
	widest := 0
	for line := range strings.Lines(brokenWord.Replace(strings.Join(pages, "\n"))) {
		if line = strings.TrimSpace(line); line != "" {
			lines, widest = append(lines, line), max(widest, min(len(line), 100))
		}
	}
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			continues := line[0] >= 'a' && line[0] <= 'z'
			if continues || float64(len(lines[i-1])) >= fullLine*float64(max(widest, 40)) {
				text.WriteString(" ")
			} else {
				text.WriteString("\n\n")
			}
		}
		text.WriteString(line)
	}
	return text.String()
}
