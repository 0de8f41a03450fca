package dataset

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"slices"
)

const (
	rowBytes         = 5*4 + 8
	spillBufferBytes = 64 << 10
)

// A spill is a scratch file of sorted runs of rows.
type spill struct {
	file *os.File
	runs []*io.SectionReader
	size int64
}

func (s *spill) write(rows []row) error {
	out := bufio.NewWriterSize(s.file, spillBufferBytes)
	for _, r := range rows {
		packed := out.AvailableBuffer()
		for _, field := range [...]uint32{r.variable, r.place, r.facet, r.date, r.line} {
			packed = binary.LittleEndian.AppendUint32(packed, field)
		}
		_, _ = out.Write(binary.LittleEndian.AppendUint64(packed, math.Float64bits(r.value))) // Flush repeats an error.
	}
	size := int64(len(rows)) * rowBytes
	s.runs = append(s.runs, io.NewSectionReader(s.file, s.size, size))
	s.size += size
	return out.Flush()
}

// A run is sorted rows, of which some are in memory and the rest on disk.
type run struct {
	rows   []row
	onDisk io.Reader
}

// refill reads more rows if none are in memory. None after it means that the run has ended.
func (r *run) refill() error {
	if len(r.rows) > 0 || r.onDisk == nil {
		return nil
	}
	block := make([]byte, spillBufferBytes/rowBytes*rowBytes)
	n, err := io.ReadFull(r.onDisk, block)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		r.onDisk, err = nil, nil
	}
	r.rows = make([]row, n/rowBytes)
	for i := range r.rows {
		packed := block[i*rowBytes:]
		field := func(n int) uint32 { return binary.LittleEndian.Uint32(packed[4*n:]) }
		r.rows[i] = row{seriesKey{field(0), field(1), field(2)}, field(3), field(4), math.Float64frombits(binary.LittleEndian.Uint64(packed[4*5:]))}
	}
	return err
}

// take moves a series' rows from the start of the run to rows.
func (r *run) take(key seriesKey, rows []row) ([]row, error) {
	for len(r.rows) > 0 && r.rows[0].seriesKey == key {
		rows, r.rows = append(rows, r.rows[0]), r.rows[1:]
		if err := r.refill(); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// eachSeries merges the spilled runs and the buffer, and calls use with each series' rows, in order.
func (b *buffer) eachSeries(use func([]row) error) (err error) {
	order := b.rowOrder()
	slices.SortFunc(b.rows, order)
	runs := []*run{{rows: b.rows}}
	for _, section := range b.spill.runs {
		r := &run{onDisk: section}
		if err := r.refill(); err != nil {
			return err
		}
		runs = append(runs, r)
	}
	var rows []row
	for {
		if runs = slices.DeleteFunc(runs, func(r *run) bool { return len(r.rows) == 0 }); len(runs) == 0 {
			return nil
		}
		key := slices.MinFunc(runs, func(x, y *run) int { return order(x.rows[0], y.rows[0]) }).rows[0].seriesKey
		rows = rows[:0]
		for _, r := range runs {
			if rows, err = r.take(key, rows); err != nil {
				return err
			}
		}
		slices.SortFunc(rows, order)
		if err := use(rows); err != nil {
			return err
		}
	}
}
