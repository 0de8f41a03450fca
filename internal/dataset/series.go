package dataset

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rigor/stat"
)

func (w *Writer) writeSeries() error {
	insert, err := w.tx.Prepare("INSERT INTO series VALUES (?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	var packed []byte
	write := func(key seriesKey, rows []row) error {
		packed = packed[:0]
		for _, r := range rows {
			packed = pack(packed, stat.Point{Date: w.dates.values[r.date], Value: r.value})
		}
		w.info.Observations += len(rows)
		_, err := insert.Exec(w.variableIDs.values[key.variable], w.placeIDs.values[key.place], int64(key.facet), packed)
		return err
	}
	return w.eachSeries(func(rows []row) error {
		key := rows[0].seriesKey
		rows, displaced, err := w.reconcile(rows)
		if err != nil {
			return err
		}
		for _, file := range slices.Sorted(maps.Keys(displaced)) {
			if err := write(seriesKey{key.variable, key.place, w.edition(key.facet, file)}, displaced[file]); err != nil {
				return err
			}
		}
		return write(key, rows)
	})
}

// reconcile keeps the last of a series' sorted rows for each date. It returns apart, by file, the
// rows to which a later file gave another value.
func (b *buffer) reconcile(rows []row) (kept []row, displaced map[int][]row, err error) {
	kept = rows[:1]
	for _, r := range rows[1:] {
		last := &kept[len(kept)-1]
		if r.date != last.date {
			kept = append(kept, r)
			continue
		}
		if r.value != last.value {
			file := b.fileOf(*last)
			if file < 0 || file == b.fileOf(r) {
				return nil, nil, b.conflict(*last, r)
			}
			if displaced == nil {
				displaced = map[int][]row{}
			}
			displaced[file] = append(displaced[file], *last)
		}
		*last = r
	}
	return kept, displaced, nil
}

// edition numbers a facet as one file gave it.
func (b *buffer) edition(facet uint32, file int) uint32 {
	f := b.facets.values[facet]
	f.Edition = strings.TrimSpace(fmt.Sprintf("%s as in %s (file %d of the import)", f.Edition, filepath.Base(b.files[file].name), file+1))
	return b.facets.number(f)
}

func (b *buffer) conflict(first, second row) error {
	here, there := "", "an earlier row"
	if i := b.fileOf(first); i >= 0 {
		file := b.files[i]
		here = fmt.Sprintf("%s, line %d: ", file.name, int(second.line)-file.linesBefore)
		there = fmt.Sprintf("line %d", int(first.line)-file.linesBefore)
	}
	return stat.Errorf(stat.ErrInvalid,
		"%s%s of %s in %s is %s, but %s gave %s: remove one, or tell them apart by provenance or measurementMethod",
		here, b.variableIDs.values[second.variable], b.placeIDs.values[second.place], b.dates.values[second.date],
		strconv.FormatFloat(second.value, 'f', -1, 64), there, strconv.FormatFloat(first.value, 'f', -1, 64))
}
