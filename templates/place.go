package templates

import (
	"slices"

	"github.com/dustin/go-humanize"

	"rigor/stat"
)

// point gives each variable's figure for the date, or its newest. A topic is several points.
func (j *job) point() {
	groups := groupBy(j.readings, reading.key)
	for _, group := range groups {
		last := newest(group)
		j.Rows = append(j.Rows, last[0].evidence())
		if len(groups) == 1 {
			j.Others = evidenceOf(last[1:])
		}
	}
}

// series gives each place's figures over time or, with an order, the extreme one.
func (j *job) series() {
	for _, group := range groupBy(j.readings, reading.key) {
		line := onePer(oneGrain(group, j.span), periodOf)
		slices.SortFunc(line, byTime)
		rows := evidenceOf(line)
		covered := stat.Span{From: line[0].period, To: line[len(line)-1].period}
		if j.Query.Order != "" {
			sortRows(rows, j.Query.Order)
			at, which := j.Query.Position, string(j.Query.Order)
			if at > len(rows) {
				j.decline(stat.ReasonNoData, "There is no number %d among the %d figures for %s.", at, len(rows), j.subject())
				return
			}
			if rows = rows[max(at-1, 0):min(len(rows), max(j.Query.Limit, 1))]; at > 1 {
				which = humanize.Ordinal(at) + " " + which
			}
			j.note("This is the %s of the %d figures for %s %s.", which, len(line), rows[0].PlaceName, covered.Words())
		} else if j.span.From != "" && !covered.Contains(j.span.From) || j.span.To != "" && !covered.Contains(j.span.To) {
			j.note("%s has figures only %s.", rows[0].PlaceName, covered.Words())
		}
		j.Rows = append(j.Rows, rows...)
	}
}

// oneGrain keeps the readings of the grain that the span is written in, else of the coarsest.
func oneGrain(readings []reading, span stat.Span) []reading {
	wanted := max(stat.GrainOf(span.From), stat.GrainOf(span.To))
	grains := groupBy(readings, func(r reading) stat.Grain { return stat.GrainOf(r.period) })
	distance := func(group []reading) int {
		if grain := stat.GrainOf(group[0].period); grain != wanted {
			return int(grain)
		}
		return -1
	}
	return slices.MinFunc(grains, func(a, b []reading) int { return distance(a) - distance(b) })
}
