package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2/casing"

	"rigor/internal/export"
	"rigor/stat"
)

// Past these counts a chart cannot be read. The table always holds every row.
const (
	mostBars  = 15
	mostLines = 6
	// leastMapped keeps a map from being drawn for a handful of places.
	leastMapped = 8
)

// A Result is an answer, with the way to draw it.
type Result struct {
	stat.Answer
	Question string
	Heading  string
	Dates    string
	// Headlines are figures shown large, where there is nothing to plot.
	Headlines []stat.Evidence
	Charts    []Chart
	Table     Table
	// Sources holds a row from each source that the answer draws on.
	Sources []stat.Evidence
}

// A Table is an answer's rows, in words.
type Table struct {
	Caption string
	Head    []Cell
	Rows    [][]Cell
}

// A Cell is words, or a number, which is set flush right.
type Cell struct {
	Text   string
	Number bool
}

// NewResult chooses how to draw an answer, from the shape of its rows.
func NewResult(question string, a stat.Answer) *Result {
	if a.Query.Template == stat.TemplateChange {
		a.Rows = namedAsChanges(a.Rows)
	}
	r := &Result{Answer: a, Question: question}
	if len(a.Rows) == 0 {
		return r
	}
	r.Heading, r.Dates = heading(a), dates(a)
	for _, rows := range group(a.Rows, func(e stat.Evidence) string { return e.Source + e.Edition }) {
		r.Sources = append(r.Sources, rows[0])
	}
	if a.Query.Template == stat.TemplateCorrelation {
		r.Charts, r.Table = []Chart{scatterChart(a.Rows)}, pairTable(a.Rows)
		return r
	}
	r.draw()
	return r
}

// namedAsChanges keeps a change from being read as the measure itself in its last year.
func namedAsChanges(rows []stat.Evidence) []stat.Evidence {
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i].VariableName = "Change in " + variableOf(row)
		if len(row.Inputs) > 0 {
			rows[i].Date = stat.Span{From: row.Inputs[0].Date, To: row.Date}.String()
		}
	}
	return rows
}

func (r *Result) draw() {
	measures := group(r.Rows, variableOf)
	if r.Query.Template == stat.TemplateRankVariables {
		chart := barChart(r.Rows, variableOf)
		chart.Caption, chart.Summary = "", "A chart of the first rows of the table below."
		r.Charts, r.Table = []Chart{chart}, rowTable(r.Rows, true, true)
		return
	}
	var rows []stat.Evidence
	ranked := false
	for _, measure := range measures {
		switch places := group(measure, func(e stat.Evidence) string { return e.Place }); {
		case len(measure) == 1:
			r.Headlines = append(r.Headlines, measure[0])
		case len(places) < len(measure):
			r.Charts = append(r.Charts, lineChart(places))
		default:
			// Figures of different dates are set side by side, but not given ranks.
			measure = inRankOrder(measure, r.Query.Order)
			ranked = len(measures) == 1 && len(group(measure, func(e stat.Evidence) string { return e.Date })) == 1
			r.Charts = append(r.Charts, placeCharts(measure, r.Query)...)
		}
		rows = append(rows, measure...)
	}
	r.Table = rowTable(rows, ranked, len(measures) > 1)
}

// placeCharts leads with the bars for a ranking, and otherwise with the map.
func placeCharts(rows []stat.Evidence, q stat.Query) []Chart {
	bars, atlas := barChart(rows, placeOf), atlasOf(rows)
	switch {
	case atlas == "" || len(rows) < leastMapped || q.Limit > 0:
		return []Chart{bars}
	case q.Order != "":
		return []Chart{bars, mapChart(rows, atlas)}
	}
	return []Chart{mapChart(rows, atlas), bars}
}

// group splits rows by a key, keeping the order in which each key first appears.
func group(rows []stat.Evidence, key func(stat.Evidence) string) [][]stat.Evidence {
	var groups [][]stat.Evidence
	places := map[string]int{}
	for _, row := range rows {
		i, seen := places[key(row)]
		if !seen {
			i, places[key(row)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return groups
}

// inRankOrder keeps an order that the question asked for, and otherwise puts the largest first.
func inRankOrder(rows []stat.Evidence, asked stat.Order) []stat.Evidence {
	if asked != "" {
		return rows
	}
	return slices.SortedStableFunc(slices.Values(rows), func(a, b stat.Evidence) int { return cmp.Compare(b.Value, a.Value) })
}

func heading(a stat.Answer) string {
	measure := variableOf(a.Rows[0])
	switch variables := group(a.Rows, variableOf); {
	case a.Query.Template == stat.TemplateCorrelation:
		measure += " against " + variableOf(a.Rows[1])
	case len(variables) > 1:
		measure = cmp.Or(a.Query.Measure, "Overview")
	}
	if a.Query.ChildType != "" {
		measure += " by " + strings.ToLower(strings.Join(casing.Split(a.Query.ChildType), " "))
	}
	if len(a.Query.Places) == 0 {
		return measure
	}
	return measure + ": " + stat.Names(a.Query.Places)
}

func dates(a stat.Answer) string {
	span := stat.ParseSpan(a.Rows[0].Date)
	for _, row := range a.Rows {
		own := stat.ParseSpan(row.Date)
		span.From, span.To = min(span.From, own.From), max(span.To, own.To)
	}
	return period(span.String())
}

func rowTable(rows []stat.Evidence, ranked, manyVariables bool) Table {
	table := Table{Caption: rowCount(len(rows))}
	column := func(title string, number bool, text func(int, stat.Evidence) string) {
		table.Head = append(table.Head, Cell{title, number})
		for i, row := range rows {
			table.Rows[i] = append(table.Rows[i], Cell{text(i, row), number})
		}
	}
	table.Rows = make([][]Cell, len(rows))
	if ranked {
		rank := 0
		column("Rank", false, func(i int, e stat.Evidence) string {
			if i == 0 || e.Value != rows[i-1].Value {
				rank = i + 1
			}
			return strconv.Itoa(rank)
		})
	}
	if manyVariables {
		column("Measure", false, func(_ int, e stat.Evidence) string { return variableOf(e) })
	}
	column("Place", false, func(_ int, e stat.Evidence) string { return placeOf(e) })
	column("Date", false, func(_ int, e stat.Evidence) string { return period(e.Date) })
	column("Value", true, func(_ int, e stat.Evidence) string { return export.Figure(e) })
	return table
}

func pairTable(rows []stat.Evidence) Table {
	table := Table{
		Caption: rowCount(len(rows) / 2),
		Head:    []Cell{{Text: "Place"}, {Text: "Date"}, {variableOf(rows[0]), true}, {variableOf(rows[1]), true}},
	}
	for i := 0; i+1 < len(rows); i += 2 {
		first, second := rows[i], rows[i+1]
		when := period(first.Date)
		if second.Date != first.Date {
			when += " and " + period(second.Date)
		}
		table.Rows = append(table.Rows, []Cell{{Text: placeOf(first)}, {Text: when}, {export.Figure(first), true}, {export.Figure(second), true}})
	}
	return table
}

func rowCount(n int) string {
	if n == 1 {
		return "1 row"
	}
	return fmt.Sprintf("%s rows", count(n))
}
