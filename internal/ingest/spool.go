package ingest

import (
	"bufio"
	"context"
	"io"
	"os"
	"strconv"
	"strings"
)

// A spool keeps a table's rows on disk, since how one is read depends on all the others.
type spool struct {
	file *os.File
	out  *bufio.Writer
	rows int
}

func newSpool(dir string) (*spool, error) {
	file, err := os.CreateTemp(dir, "rows")
	return &spool{file: file, out: bufio.NewWriterSize(file, headBytes)}, err
}

// add relies on clean cells, which hold no tabs or line ends. A failed write shows in each.
func (s *spool) add(r row) {
	s.rows++
	_, _ = s.out.Write(strconv.AppendInt(s.out.AvailableBuffer(), int64(r.line), 10))
	for _, cell := range r.cells {
		_ = s.out.WriteByte('\t')
		_, _ = s.out.WriteString(cell)
	}
	_ = s.out.WriteByte('\n')
}

// each calls use with every row, whose slice of cells is only valid during the call.
func (s *spool) each(ctx context.Context, use func(row) error) error {
	if err := s.out.Flush(); err != nil {
		return err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewReaderSize(s.file, headBytes)
	var cells []string
	for range s.rows {
		line, err := lines.ReadString('\n')
		if err != nil {
			return err
		}
		cells = cells[:0]
		for cell := range strings.SplitSeq(line[:len(line)-1], "\t") {
			cells = append(cells, cell)
		}
		number, _ := strconv.Atoi(cells[0])
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := use(row{number, cells[1:]}); err != nil {
			return err
		}
	}
	return nil
}

func (s *spool) discard() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
