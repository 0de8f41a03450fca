package dataset

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"rigor/stat"
)

// Observations are gathered by series in memory, and written out whenever they fill the buffer.
const (
	bufferBytes = 64 << 20
	rowBytes    = 16
	seriesBytes = 128
)

type buffer struct {
	pending     map[seriesKey]*[]row
	size, limit int
	spilled     bool
	facets      numbering[stat.Facet]
	dates       numbering[string]

	// Rows mostly arrive series by series, so the last one is kept at hand.
	lastKey   stat.Key
	lastFacet stat.Facet
	lastRows  *[]row

	// Lines are numbered on through all files, so that a row's origin fits in four bytes.
	files []sourceFile
	line  int
}

type seriesKey struct {
	stat.Key
	facet uint32
}

type row struct {
	date, line uint32
	value      float64
}

type sourceFile struct {
	name        string
	linesBefore int
}

// A numbering gives each distinct value a small number.
type numbering[T comparable] struct {
	numbers map[T]uint32
	values  []T
}

func (n *numbering[T]) number(value T) uint32 {
	number, known := n.numbers[value]
	if !known {
		if n.numbers == nil {
			n.numbers = map[T]uint32{}
		}
		number = uint32(len(n.values)) //nolint:gosec // Memory ends first.
		n.numbers[value], n.values = number, append(n.values, value)
	}
	return number
}

// At says where the next observations come from, so that a ConflictError can name the line.
func (w *Writer) At(file string, line int) {
	last := len(w.files) - 1
	if last < 0 || w.files[last].name != file || w.files[last].linesBefore+line < w.line {
		w.files = append(w.files, sourceFile{file, w.line})
		last++
	}
	w.line = w.files[last].linesBefore + line
}

func (b *buffer) position(line uint32) string {
	after := sort.Search(len(b.files), func(i int) bool { return b.files[i].linesBefore >= int(line) })
	if after == 0 {
		return ""
	}
	file := b.files[after-1]
	return fmt.Sprintf("%s, line %d", file.name, int(line)-file.linesBefore)
}

// AddObservation adds a point, in any order. A repeated point counts once. Two values for one
// variable, place, facet and date give a ConflictError, from a later call or from Commit.
func (w *Writer) AddObservation(key stat.Key, facet stat.Facet, p stat.Point) error {
	if math.IsNaN(p.Value) || math.IsInf(p.Value, 0) {
		return stat.Errorf(stat.ErrInvalid, "the value %v is not a finite number", p.Value)
	}
	date, known := w.dates.numbers[p.Date]
	if !known {
		if !validDate(p.Date) {
			return stat.Errorf(stat.ErrInvalid, "the date %q is not a YYYY, YYYY-MM or YYYY-MM-DD of the calendar", p.Date)
		}
		date = w.dates.number(strings.Clone(p.Date))
	}
	if w.lastRows == nil || key != w.lastKey || facet != w.lastFacet {
		if err := w.turnTo(key, facet); err != nil {
			return err
		}
	}
	*w.lastRows = append(*w.lastRows, row{date, uint32(w.line), p.Value}) //nolint:gosec // A line only serves a message.
	if w.size += rowBytes; w.size > w.limit {
		return w.flush()
	}
	return nil
}

func validDate(date string) bool {
	if !slices.Contains([]int{len("2006"), len("2006-01"), len(time.DateOnly)}, len(date)) {
		return false
	}
	_, err := time.Parse(time.DateOnly[:len(date)], date)
	return err == nil
}

// turnTo makes a series the one at hand. A new one's variable and place get entries.
func (w *Writer) turnTo(key stat.Key, facet stat.Facet) error {
	series := seriesKey{key, w.facets.number(facet)}
	rows, known := w.pending[series]
	if !known {
		if key.Variable == "" || key.Place == "" {
			return stat.Errorf(stat.ErrInvalid, "an observation needs a variable and a place")
		}
		if _, listed := w.variables[key.Variable]; !listed {
			w.variables[key.Variable] = stat.Variable{DCID: key.Variable}
		}
		if _, listed := w.places[key.Place]; !listed {
			w.places[key.Place] = stat.Place{DCID: key.Place}
		}
		// The entries' strings are shared, where the caller's may each hold on to a whole line.
		series.Key = stat.Key{Variable: w.variables[key.Variable].DCID, Place: w.places[key.Place].DCID}
		rows = new([]row)
		w.pending[series] = rows
		w.size += seriesBytes
	}
	w.lastKey, w.lastFacet, w.lastRows = key, facet, rows
	return nil
}

// flush writes the pending series in key order, joining each to what an earlier flush wrote.
func (w *Writer) flush() error {
	read, err := w.tx.Prepare("SELECT points FROM series WHERE variable = ? AND place = ? AND facet = ?")
	if err != nil {
		return err
	}
	defer read.Close()
	write, err := w.tx.Prepare("INSERT OR REPLACE INTO series VALUES (?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer write.Close()

	var packed []byte
	for _, key := range slices.SortedFunc(maps.Keys(w.pending), compareSeries) {
		rows, err := w.afterStored(read, key)
		if err != nil {
			return err
		}
		if packed, err = w.packRows(packed[:0], key, rows); err != nil {
			return err
		}
		if _, err := write.Exec(key.Variable, key.Place, int64(key.facet), packed); err != nil {
			return err
		}
	}
	clear(w.pending)
	w.size, w.lastRows, w.spilled = 0, nil, true
	return nil
}

func compareSeries(a, b seriesKey) int {
	if a.Variable != b.Variable {
		return strings.Compare(a.Variable, b.Variable)
	}
	return cmp.Or(strings.Compare(a.Place, b.Place), cmp.Compare(a.facet, b.facet))
}

// afterStored returns a series' stored rows, which it takes off the count, and then its pending ones.
func (w *Writer) afterStored(read *sql.Stmt, key seriesKey) ([]row, error) {
	pending := *w.pending[key]
	if !w.spilled {
		return pending, nil
	}
	var packed string
	switch err := read.QueryRow(key.Variable, key.Place, int64(key.facet)).Scan(&packed); {
	case errors.Is(err, sql.ErrNoRows):
		return pending, nil
	case err != nil:
		return nil, err
	}
	points, err := unpack(packed)
	rows := make([]row, 0, len(points)+len(pending))
	for _, p := range points {
		rows = append(rows, row{date: w.dates.number(p.Date), value: p.Value})
	}
	w.info.Observations -= len(points)
	return append(rows, pending...), err
}

// packRows sorts, counts and packs a series' rows.
func (w *Writer) packRows(packed []byte, key seriesKey, rows []row) ([]byte, error) {
	dates := w.dates.values
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(strings.Compare(dates[a.date], dates[b.date]), cmp.Compare(a.line, b.line))
	})
	for i, r := range rows {
		switch {
		case i == 0 || rows[i-1].date != r.date:
			packed = pack(packed, stat.Point{Date: dates[r.date], Value: r.value})
			w.info.Observations++
		case rows[i-1].value != r.value:
			return nil, w.conflict(key.Key, rows[i-1], r)
		}
	}
	return packed, nil
}

// A ConflictError says that two rows give different values for one observation. It names them itself.
type ConflictError struct{ error }

// Unwrap gives an error of the class stat.ErrInvalid.
func (e ConflictError) Unwrap() error { return e.error }

func (b *buffer) conflict(key stat.Key, first, second row) error {
	here := b.position(second.line)
	if here != "" {
		here += ": "
	}
	return ConflictError{stat.Errorf(stat.ErrInvalid,
		"%s%s of %s in %s is %s, but %s gave %s; remove one, or tell them apart by provenance or measurementMethod",
		here, key.Variable, key.Place, b.dates.values[second.date], strconv.FormatFloat(second.value, 'f', -1, 64),
		cmp.Or(b.position(first.line), "an earlier row"), strconv.FormatFloat(first.value, 'f', -1, 64))}
}
