package dataset

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// Spilled rows go to a scratch file beside the draft, and come back once, in order of series.
const spillSchema = `ATTACH ? AS scratch;
	PRAGMA scratch.page_size = 16384;
	PRAGMA scratch.journal_mode = off;
	PRAGMA scratch.synchronous = off;
	CREATE TABLE scratch.spilled (variable TEXT, place TEXT, facet INTEGER, rows BLOB);`

func (w *Writer) spillPath() string { return filepath.Join(w.draft(), "scratch.sqlite") }

// spill empties the buffer.
func (w *Writer) spill() error {
	insert, err := w.tx.Prepare("INSERT INTO spilled VALUES (?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	var packed []byte
	err = w.eachPending(func(key seriesKey, rows []row) error {
		packed = packed[:0]
		for _, r := range rows {
			packed = binary.LittleEndian.AppendUint32(packed, r.date)
			packed = binary.LittleEndian.AppendUint32(packed, r.line)
			packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(r.value))
		}
		_, err := insert.Exec(key.Variable, key.Place, key.facet, packed)
		return err
	})
	clear(w.pending)
	w.size, w.lastRows, w.spilled = 0, nil, true
	return err
}

// eachSeries calls use once for each series, in order, with all its rows.
func (w *Writer) eachSeries(use func(seriesKey, []row) error) error {
	if !w.spilled {
		return w.eachPending(use)
	}
	if err := w.spill(); err != nil {
		return err
	}
	if _, err := w.tx.Exec("CREATE INDEX scratch.by_series ON spilled (variable, place, facet)"); err != nil {
		return err
	}
	parts, err := w.tx.Query("SELECT variable, place, facet, rows FROM spilled ORDER BY variable, place, facet")
	if err != nil {
		return err
	}
	defer parts.Close()
	var key, next seriesKey
	var rows []row
	for parts.Next() {
		var packed sql.RawBytes
		if err := parts.Scan(&next.Variable, &next.Place, &next.facet, &packed); err != nil {
			return err
		}
		if next != key && len(rows) > 0 {
			if err := use(key, rows); err != nil {
				return err
			}
			rows = rows[:0]
		}
		key, rows = next, appendSpilled(rows, packed)
	}
	if err := parts.Err(); err != nil {
		return err
	}
	return use(key, rows)
}

func appendSpilled(rows []row, packed []byte) []row {
	for r := range slices.Chunk(packed, rowBytes) {
		rows = append(rows, row{
			date: binary.LittleEndian.Uint32(r), line: binary.LittleEndian.Uint32(r[4:]),
			value: math.Float64frombits(binary.LittleEndian.Uint64(r[8:])),
		})
	}
	return rows
}

func (b *buffer) eachPending(use func(seriesKey, []row) error) error {
	for _, key := range slices.SortedFunc(maps.Keys(b.pending), compareSeries) {
		if err := use(key, *b.pending[key]); err != nil {
			return err
		}
	}
	return nil
}

func compareSeries(a, b seriesKey) int {
	if a.Variable != b.Variable {
		return strings.Compare(a.Variable, b.Variable)
	}
	return cmp.Or(strings.Compare(a.Place, b.Place), cmp.Compare(a.facet, b.facet))
}
