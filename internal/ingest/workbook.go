package ingest

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"rigor/stat"
)

const (
	// maxHeld bounds the parts of a workbook that are held in memory: all but large sheets.
	maxHeld = 64 << 20
	// maxLoaded is the size of sheets up to which merged cells and formulas are looked at, which takes
	// some twenty times as much memory. Larger ones are only streamed.
	maxLoaded = 8 << 20
)

// A workbook is an open XLSX file.
type workbook struct {
	*excelize.File
	small bool
}

// readWorkbook reads each visible sheet as the CSV file that it would be saved as.
func (im *importer) readWorkbook(ctx context.Context, in input, archive *zip.Reader) error {
	book, err := openWorkbook(in.path, archive, im.w.Scratch())
	if err != nil {
		return in.located(err)
	}
	defer book.Close()
	used, passedOver := false, in.located(errEmpty)
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible || isWorldBankNotes(name) {
			continue
		}
		part := in
		part.sheet, part.name = clean(name), fmt.Sprintf("%s, sheet %s", in.name, quoted(name))
		switch err := im.readWorksheet(ctx, part, book, name); {
		case err == nil:
			used = true
		case errors.Is(err, errNoHeader): // Notes, or a table of contents.
			passedOver = err
		case !errors.Is(err, errEmpty):
			return err
		}
	}
	im.meter.Done += in.size
	if !used {
		return passedOver
	}
	return nil
}

func openWorkbook(path string, archive *zip.Reader, scratch string) (workbook, error) {
	var sheets, held uint64
	for _, f := range archive.File {
		isSheet := strings.HasPrefix(strings.ToLower(f.Name), "xl/worksheets/sheet")
		if isSheet {
			sheets += f.UncompressedSize64
		}
		if !isSheet || f.UncompressedSize64 <= maxLoaded {
			held += f.UncompressedSize64
		}
	}
	if held > maxHeld {
		return workbook{}, stat.Errorf(stat.ErrTooLarge, "unpacked, the workbook's texts, pictures and small sheets are larger than the limit of %d MiB: "+
			"save its tables as CSV", maxHeld>>20)
	}
	file, err := excelize.OpenFile(path, excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxLoaded, TmpDir: scratch})
	if err != nil {
		return workbook{}, unreadable(err)
	}
	book := workbook{file, sheets <= maxLoaded}
	if err := book.plainFormats(); err != nil {
		return book, errors.Join(unreadable(err), book.Close())
	}
	return book, nil
}

func (im *importer) readWorksheet(ctx context.Context, in input, book workbook, name string) error {
	rows, err := book.Rows(name)
	if err != nil {
		return in.located(unreadable(err))
	}
	defer rows.Close()
	text := &sheetText{ctx: ctx, book: book, name: name, rows: rows}
	if book.small {
		if text.merged, err = book.mergedDown(name); err != nil {
			return in.located(unreadable(err))
		}
	}
	text.out = csv.NewWriter(&text.rest)
	return im.readText(ctx, in, text)
}

// A merge is a value that stands for a column's cells in several rows.
type merge struct {
	column, lastRow int
	value           string
}

// mergedDown lists, by their first row, the merged cells that reach over several.
func (b workbook) mergedDown(sheet string) (map[int][]merge, error) {
	cells, err := b.GetMergeCells(sheet, true)
	merges := map[int][]merge{}
	for _, cell := range cells {
		left, top, startErr := excelize.CellNameToCoordinates(cell.GetStartAxis())
		right, bottom, endErr := excelize.CellNameToCoordinates(cell.GetEndAxis())
		if startErr == nil && endErr == nil && left == right && bottom > top {
			merges[top] = append(merges[top], merge{column: left - 1, lastRow: bottom})
		}
	}
	return merges, err
}

// A sheetText gives a sheet as CSV, with a line for each row.
type sheetText struct {
	ctx  context.Context
	book workbook
	name string
	rows *excelize.Rows
	row  int

	merged map[int][]merge
	// filling holds, by column, the merge that the rows are in.
	filling map[int]merge

	rest bytes.Buffer
	out  *csv.Writer
}

func (t *sheetText) Read(p []byte) (int, error) {
	if t.rest.Len() == 0 {
		if err := t.ctx.Err(); err != nil {
			return 0, err
		}
		if !t.rows.Next() {
			if err := t.rows.Error(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		cells, err := t.rows.Columns()
		if err != nil {
			return 0, err
		}
		t.row++
		if err := t.out.WriteAll([][]string{t.completed(each(cells, clean))}); err != nil {
			return 0, err
		}
	}
	return t.rest.Read(p)
}

// completed repeats a merged label down its rows, and shows a formula that has no saved result.
func (t *sheetText) completed(cells []string) []string {
	for _, m := range t.merged[t.row] {
		if t.filling == nil {
			t.filling = map[int]merge{}
		}
		if m.column < len(cells) {
			m.value = cells[m.column]
			t.filling[m.column] = m
		}
	}
	for i, cell := range cells {
		switch m := t.filling[i]; {
		case cell != "":
			cells[i] = withoutPadding(cell)
		case t.row <= m.lastRow && (isDate(m.value) || !looksNumeric(m.value)):
			cells[i] = m.value
		case t.book.small && i < maxFormulaColumns:
			cells[i] = t.unsavedFormula(i + 1)
		}
	}
	return cells
}

// maxFormulaColumns bounds the empty cells that a row with one far cell makes rigor look at.
const maxFormulaColumns = 256

func (t *sheetText) unsavedFormula(column int) string {
	letters, _ := excelize.ColumnNumberToName(column)
	cell := letters + strconv.Itoa(t.row)
	if formula, _ := t.book.GetCellFormula(t.name, cell); formula != "" {
		if kind, _ := t.book.GetCellType(t.name, cell); kind != excelize.CellTypeFormula { // Else the result is an empty text.
			return clean("=" + strings.TrimPrefix(formula, "="))
		}
	}
	return ""
}
