package dataset

import (
	"math"
	"slices"
	"sort"
	"strings"
	"time"

	"rigor/stat"
)

// Observations are gathered by series in memory, and spilled to disk whenever they fill the buffer.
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
	files          []sourceFile
	line, lastLine int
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

// At says which file and line, counted from 1, the next observations come from.
func (w *Writer) At(file string, line int) {
	if len(w.files) == 0 || w.files[len(w.files)-1].name != file {
		w.files = append(w.files, sourceFile{file, w.lastLine})
	}
	w.line = w.files[len(w.files)-1].linesBefore + line
	w.lastLine = max(w.lastLine, w.line)
}

// fileOf returns the index of a row's file, or -1 where At never named one.
func (b *buffer) fileOf(r row) int {
	return sort.Search(len(b.files), func(i int) bool { return b.files[i].linesBefore >= int(r.line) }) - 1
}

// AddObservation adds a point, in any order. A repeated point counts once. Where two files give
// different values for one variable, place, facet and date, the earlier file's is kept as another
// edition of the facet. Where one file does, Commit fails and names both lines.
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
		return w.spill()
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
