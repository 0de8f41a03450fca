package ingest

import (
	"context"
	"slices"
	"strings"
)

// A layout is a kind of table, recognised by the columns that it needs.
type layout struct {
	holds string
	needs []string
	read  func(context.Context, *table) error
}

var observationLayout = layout{"observations", []string{"entity", "variable", "date", "value"}, readObservations}

// layouts are tried in order, so one that needs more stands before one that needs less.
var layouts = []layout{
	observationLayout,
	{"a gazetteer", []string{"dcid", "mainType", "name"}, readPlaces},
	{"units", []string{"dcid", "shortDisplayName"}, readUnits},
	{"places", []string{"dcid", "name", "parents"}, readPlaces},
	{"places", []string{"dcid", "name", "type"}, readPlaces},
	{"per-capita flags", []string{"dcid", "isPerCapitaValid"}, readPerCapitaFlags},
	{"variables", []string{"dcid", "name"}, readVariables},
	{"variables", []string{"dcid", "sentence"}, readVariables},
	{"names of places", []string{"id", "alternateNames"}, readPlaces},
	{"names of places", []string{"id", "abbreviatedNames"}, readPlaces},
	{"names of places", []string{"id", "adjectivalNames"}, readPlaces},
	{"provenances", []string{"provenance", "url"}, readProvenances},
}

// otherNames are the headings that a column also goes by.
var otherNames = map[string][]string{
	"entity":     {"observationAbout", "place"},
	"variable":   {"variableMeasured"},
	"date":       {"observationDate", "year"},
	"provenance": {"source"},
	"id":         {"dcid"},
	"sentence":   {"sentences"},
	"type":       {"mainType", "typeOf"},
	"parents":    {"linkedContainedInPlace", "containedInPlace"},
}

// layout recognises a header.
func (t *table) layout() (layout, bool) {
	if t.config != nil {
		l := t.config.layout(t)
		return l, len(t.lacks(l)) == 0 && len(t.titles) > 1
	}
	// With more than a column of notes beside it, this heading belongs to some other table.
	if len(t.headings) <= 2 && slices.Contains(t.headings, "variablemeasured") && !t.holdsValues() {
		return layout{"percentages", []string{"variable"}, readPercentVariables}, true
	}
	for _, l := range layouts {
		if len(t.lacks(l)) == 0 && (l.holds == observationLayout.holds || !t.holdsValues()) {
			return l, true
		}
	}
	return sheetLayout, t.isSheetHeader()
}

// holdsValues is true of observations in any shape, which must not be taken for a catalogue.
func (t *table) holdsValues() bool {
	return t.column("value") != absent || t.column("date") != absent || slices.ContainsFunc(t.headings, isDigits)
}

func (t *table) lacks(l layout) []string {
	var lacking []string
	for _, name := range l.needs {
		if t.column(name) == absent {
			lacking = append(lacking, name)
		}
	}
	return lacking
}

var errNoHeader = invalid("no header is recognised in the first %d lines: observations need a place, a date and a value, "+
	"as in Country,Year,Population, and variables need dcid with name or sentence (docs/import.md lists every format)", maxTitleLines)

// unrecognised explains why none of a file's first lines is a header, by the one that comes nearest.
func unrecognised(lines []*table) error {
	if err := incompleteSheet(lines); err != nil && lines[0].config == nil {
		return err
	}
	err, most := errNoHeader, 0
	for i, t := range lines {
		candidates := layouts
		if t.config != nil {
			candidates = []layout{t.config.layout(t)}
		} else if t.holdsValues() {
			candidates = []layout{observationLayout}
		}
		for _, l := range candidates {
			lacking := t.lacks(l)
			if has := len(l.needs) - len(lacking); len(lacking) > 0 && has > max(most, 1) {
				most = has
				err = atLine(i+1, invalid("the header %s lacks %s: a table of %s needs the columns %s",
					quoted(strings.Join(t.titles, ",")), strings.Join(lacking, " and "), l.holds, strings.Join(l.needs, ", ")))
			}
		}
	}
	return err
}
