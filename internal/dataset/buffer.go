package dataset

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"rigor/stat"
)

// bufferRows is how many observations are sorted in memory, in 32 MB, before they spill to disk.
const bufferRows = 1 << 20

// A buffer gathers observations, with numbers in place of their texts.
type buffer struct {
	rows  []row
	limit int
	spill spill

	variableIDs, placeIDs, dates numbering[string]
	facets                       numbering[stat.Facet]

	// Lines are numbered on through all files, so that a row's origin fits in four bytes.
	files          []sourceFile
	line, lastLine int
}

type seriesKey struct{ variable, place, facet uint32 }

type row struct {
	seriesKey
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
	// last spares most lookups, since rows mostly arrive series by series.
	last uint32
}

func (n *numbering[T]) number(value T) uint32 {
	if len(n.values) > 0 && n.values[n.last] == value {
		return n.last
	}
	number, known := n.numbers[value]
	if !known {
		if n.numbers == nil {
			n.numbers = map[T]uint32{}
		}
		number = uint32(len(n.values))
		n.numbers[value], n.values = number, append(n.values, value)
	}
	n.last = number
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
	date, knownDate := w.dates.numbers[p.Date]
	switch {
	case key.Variable == "" || key.Place == "":
		return stat.Errorf(stat.ErrInvalid, "an observation needs a variable and a place")
	case math.IsNaN(p.Value) || math.IsInf(p.Value, 0):
		return stat.Errorf(stat.ErrInvalid, "the value %v is not a finite number", p.Value)
	case !knownDate && !stat.ValidDate(p.Date):
		return stat.Errorf(stat.ErrInvalid, "the date %q is not a YYYY, YYYY-MM or YYYY-MM-DD of the calendar", p.Date)
	case !knownDate:
		date = w.dates.number(p.Date)
	}
	series := seriesKey{w.variableIDs.number(key.Variable), w.placeIDs.number(key.Place), w.facets.number(facet)}
	if w.rows = append(w.rows, row{series, date, uint32(w.line), p.Value}); len(w.rows) < w.limit {
		return nil
	}
	slices.SortFunc(w.rows, w.rowOrder())
	err := w.spill.write(w.rows)
	w.rows = w.rows[:0]
	return err
}

// rowOrder is that of the series table's key, then of date and line. Texts that are numbered later
// do not change how earlier rows compare.
func (b *buffer) rowOrder() func(x, y row) int {
	variables, places, dates := ranks(b.variableIDs.values), ranks(b.placeIDs.values), ranks(b.dates.values)
	return func(x, y row) int {
		switch {
		case x.variable != y.variable:
			return variables[x.variable] - variables[y.variable]
		case x.place != y.place:
			return places[x.place] - places[y.place]
		case x.facet != y.facet:
			return cmp.Compare(x.facet, y.facet)
		case x.date != y.date:
			return dates[x.date] - dates[y.date]
		}
		return cmp.Compare(x.line, y.line)
	}
}

// ranks gives each text's position in sorted order.
func ranks(texts []string) []int {
	sorted := slices.Sorted(slices.Values(texts))
	ranks := make([]int, len(texts))
	for i, text := range texts {
		ranks[i], _ = slices.BinarySearch(sorted, text)
	}
	return ranks
}
