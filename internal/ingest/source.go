package ingest

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rigor/internal/dataset"
	"rigor/stat"
)

const (
	// maxLine also bounds a row whose quoted cells run over several lines.
	maxLine = 1 << 20
	// headBytes is how much of a file its kind is told from.
	headBytes = 64 << 10
)

var errLongLine = stat.Errorf(stat.ErrTooLarge, "the line is longer than the limit of %d MiB", maxLine>>20)

// A source is an open file as text, and the dataset that it goes to.
type source struct {
	input
	w        *dataset.Writer
	known    *known
	refusals refusals

	text *bufio.Reader
	// head is the start of the text.
	head  string
	lines *bufio.Scanner
	// line numbers the last line read, from 1.
	line int
}

func openSource(file io.Reader) (*source, error) {
	raw := bufio.NewReaderSize(file, headBytes)
	var unpacked io.Reader = raw
	switch magic, _ := raw.Peek(4); { // A failed read fails again below.
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		archive, err := gzip.NewReader(raw)
		if err != nil {
			return nil, unreadable(err)
		}
		unpacked = archive
	case string(magic) == zipMagic:
		return nil, invalid("this workbook or zip archive can only be read as a file of its own: save or unpack it first")
	case string(magic) == "\xd0\xcf\x11\xe0":
		return nil, invalid("this is an old .xls workbook, or one with a password: save it as .xlsx or CSV, without a password")
	}
	text := bufio.NewReaderSize(transform.NewReader(unpacked, unicode.BOMOverride(transform.Nop)), headBytes)
	head, err := text.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, unreadable(err)
	}
	src := &source{text: text, head: string(head), lines: bufio.NewScanner(text)}
	src.lines.Buffer(make([]byte, headBytes), maxLine+len("\r\n"))
	src.lines.Split(splitLines)
	return src, nil
}

func unreadable(err error) error {
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, bufio.ErrTooLong):
		return errLongLine
	}
	return invalid("the file is damaged or cut short: %w", err)
}

// firstLine returns the first line that is neither blank nor a comment.
func (src *source) firstLine() string {
	for line := range strings.FieldsFuncSeq(src.head, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); !isComment(line) && !strings.HasPrefix(line, codeFence) {
			return line
		}
	}
	return strings.TrimSpace(src.head)
}

func isComment(line string) bool {
	return line == "" || line[0] == '#' || strings.HasPrefix(line, "//")
}

// codeFence surrounds text that was copied from a chat or a README.
const codeFence = "```"

// nextLine returns a line without its end, valid until the next call, or io.EOF.
func (src *source) nextLine() ([]byte, error) {
	more := src.lines.Scan()
	src.line++
	line := src.lines.Bytes()
	switch err := src.lines.Err(); {
	case err != nil:
		return nil, atLine(src.line, unreadable(err))
	case !more:
		return nil, io.EOF
	case bytes.HasPrefix(line, []byte(codeFence)):
		return nil, nil
	}
	return line, atLine(src.line, checkText(line))
}

func checkText(text []byte) error {
	const remedy = `save the file as UTF-8 text (in Excel, as "CSV UTF-8")`
	switch {
	case !utf8.Valid(text):
		return invalid("%s is not UTF-8: %s", quoted(string(text)), remedy)
	case bytes.IndexByte(text, 0) >= 0:
		return invalid("%s holds a NUL byte: %s", quoted(string(text)), remedy)
	}
	return nil
}

// eachLine calls use with every line that is neither blank nor a comment, trimmed.
func (src *source) eachLine(use func(line string) error) error {
	for {
		line, err := src.nextLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if text := string(bytes.TrimSpace(line)); err == nil && !isComment(text) {
			err = use(text)
		}
		if err != nil {
			return atLine(src.line, err)
		}
	}
}

// splitLines is bufio.ScanLines, with a lone carriage return as a line's end too.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		if c == '\n' {
			break
		}
		if c == '\r' && i+1 < len(data) && data[i+1] != '\n' {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

// A meter reports how many bytes of the input files have been read.
type meter struct {
	stat.Progress
	report stat.ProgressFunc
}

// watch counts what is read from file, and stops the reading when ctx ends.
func (m *meter) watch(ctx context.Context, file io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := file.Read(p)
		const step = 256 << 10
		before := m.Done
		if m.Done += int64(n); before == 0 || m.Done/step > before/step {
			m.report.Report(m.Progress)
		}
		return n, err
	})
}

func (m *meter) finish() {
	m.Finished = true
	m.report.Report(m.Progress)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
