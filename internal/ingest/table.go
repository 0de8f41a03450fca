package ingest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"rigor/stat"
)

// maxTitleLines is how far down a file its header may be.
const maxTitleLines = 30

// A table is a delimited file, read as a clean one whatever program saved it.
type table struct {
	*source
	separator rune
	// titles are the header's cells, and headings the same in the spelling that layouts use.
	titles, headings []string
	headerLine       int
	// above holds the lines before the header.
	above        []*table
	columns      map[string]column
	hasFootnotes bool
}

// A row is a table's line of clean cells, one for each heading.
type row struct {
	line  int
	cells []string
}

// A column is an index into a row, or absent.
type column int

const absent column = -1

func (r row) get(c column) string {
	if c == absent {
		return ""
	}
	return r.cells[c]
}

// heading spells a column's title without case, spaces, punctuation or namespace.
func heading(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, bare(width.Fold.String(clean(title))))
}

// column finds a column by its name, or else by another that it goes by.
func (t *table) column(name string) column {
	titles := append([]string{name}, otherNames[name]...)
	for _, title := range titles {
		if mapped := t.config.titleOf(title); mapped != "" {
			return column(slices.Index(t.headings, heading(mapped)))
		}
	}
	for _, title := range titles {
		if at := slices.Index(t.headings, heading(title)); at >= 0 {
			return column(at)
		}
	}
	return absent
}

// readTable finds the header, under any title lines, and reads the rows by the layout that it names.
func readTable(ctx context.Context, src *source) error {
	if isCommonWordList(src.path) {
		return src.eachLine(func(word string) error { return src.w.AddCommonWord(clean(word)) })
	}
	var above []*table
	for src.line < maxTitleLines {
		line, err := src.nextLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		t := splitHeader(src, line)
		t.above = above
		if l, found := t.layout(); found {
			if err := cmp.Or(t.checkTitleLines(l), t.checkHeader()); err != nil {
				return err
			}
			return l.read(ctx, t)
		}
		above = append(above, t)
	}
	return unrecognised(above)
}

// splitHeader splits a line by the separator that gives it the most cells.
func splitHeader(src *source, line []byte) *table {
	t := &table{source: src, separator: ',', headerLine: src.line, columns: map[string]column{}}
	separators := ",;\t|"
	if src.sheet != "" {
		separators = ","
	}
	for _, separator := range separators {
		if cells, err := newCSV(bytes.NewReader(line), separator).Read(); err == nil && len(cells) > len(t.titles) {
			t.separator, t.titles = separator, each(cells, clean)
		}
	}
	t.headings = each(slices.Clone(t.titles), heading)
	for i, title := range t.titles {
		if src.config != nil && slices.Contains(src.config.IgnoreColumns, title) {
			t.headings[i] = ""
		}
	}
	return t
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// checkTitleLines refuses to pass over data, as when a sort has moved the header down.
func (t *table) checkTitleLines(l layout) error {
	for i, line := range t.above {
		filled := line.filled()
		if len(filled) >= len(l.needs) && slices.ContainsFunc(filled, looksLikeData) && len(line.titles) == len(t.titles) {
			return atLine(i+1, invalid("%s looks like data, but the header is on line %d: move the header to the top, or remove this line",
				quoted(strings.Join(filled, ",")), t.line))
		}
	}
	return nil
}

// looksLikeData is true of a year and of most DCIDs, but not of an export's date or title.
func looksLikeData(cell string) bool {
	return cell != "" && (isDigits(cell) || (unicode.IsLetter(rune(cell[0])) && strings.ContainsAny(cell, "/_") && !strings.ContainsAny(cell, " :.")))
}

func (t *table) checkHeader() error {
	seen := map[string]bool{}
	for i, title := range t.titles {
		name := slug(bare(title))
		if t.headings[i] != "" && seen[name] {
			return atLine(t.line, invalid("two columns are headed %s: rename or remove one", quoted(t.titles[i])))
		}
		seen[name] = true
	}
	return nil
}

var errLongRow = stat.Errorf(stat.ErrTooLarge, "the row is longer than the limit of %d MiB: is a quotation mark left open?", maxLine>>20)

// A feed gives a csv.Reader one checked line at a time, and bounds the row that it gathers.
type feed struct {
	src      *source
	rest     bytes.Buffer
	rowBytes int
}

func (f *feed) Read(p []byte) (int, error) {
	if f.rest.Len() == 0 {
		line, err := f.src.nextLine()
		if err != nil {
			return 0, err
		}
		if len(line) > 0 || f.rowBytes > 0 { // Blank lines before a row are no part of it.
			f.rowBytes += len(line) + 1
		}
		if f.rowBytes > maxLine+1 {
			return 0, errLongRow
		}
		f.rest.Write(line)
		f.rest.WriteByte('\n')
	}
	return f.rest.Read(p)
}

// rows calls use with each row that is neither empty nor a repeat of the header. A row's slice of
// cells is only valid during the call.
func (t *table) rows(use func(row) error) error {
	lines := &feed{src: t.source}
	reader, used := newCSV(lines, t.separator), false
	for {
		lines.rowBytes = 0
		nextLine := t.line + 1
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return atLine(t.headerLine+bad.StartLine, invalid("a quotation mark is misplaced or left open: "+
				"put a cell that holds one in quotes, and double those inside it"))
		}
		if err != nil {
			return atLine(nextLine, err)
		}
		if cells = each(cells, clean); isEmpty(cells) || slices.Equal(cells, t.titles) || t.hasFootnotes && isFootnote(cells) {
			continue
		}
		line, _ := reader.FieldPos(0)
		r := row{t.headerLine + line, cells}
		if err = t.fit(&r); err == nil {
			err = use(r)
		}
		if err := t.refusals.note(atLine(r.line, err)); err != nil {
			return err
		}
		used = true
	}
	if !used {
		return invalid("there is a header, but no rows below it")
	}
	return nil
}

func isEmpty(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// fit gives a row one cell for each heading. Typed rows often leave out their last, empty cells.
// Extra cells are refused even when empty, since a number's own comma may have pushed them there.
func (t *table) fit(r *row) error {
	titled := len(t.titles)
	for titled > 0 && t.titles[titled-1] == "" {
		titled--
	}
	if t.sheet != "" { // A workbook's cells cannot slip, so those beside the table are notes.
		r.cells = r.cells[:min(titled, len(r.cells))]
	}
	if len(r.cells) > len(t.titles) || !isEmpty(r.cells[min(titled, len(r.cells)):]) {
		return invalid("the row %s has more cells than the header's %d: put quotes around a cell that holds %q",
			quoted(strings.Join(r.cells, string(t.separator))), titled, t.separator)
	}
	for len(r.cells) < len(t.titles) {
		r.cells = append(r.cells, "")
	}
	return nil
}
