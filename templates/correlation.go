package templates

import (
	"math"
	"slices"

	gonum "gonum.org/v1/gonum/stat"

	"rigor/stat"
)

// correlation pairs two measures across places or, for one place, over time.
func (j *job) correlation() {
	const fewestPairs = 3
	measures := groupBy(j.readings, variableOf)
	if len(measures) != 2 {
		j.decline(stat.ReasonNoData, "Of %s, the loaded data has only “%s”.", j.subject(), measures[0][0].series.Variable.Name)
		return
	}
	if variableOf(measures[0][0]) != j.Query.Variables[0].DCID {
		slices.Reverse(measures)
	}
	var xs, ys []float64
	for _, pair := range j.pairs(measures[0], measures[1]) {
		j.Rows = append(j.Rows, evidenceOf(pair)...)
		xs, ys = append(xs, pair[0].point.Value), append(ys, pair[1].point.Value)
	}
	if len(xs) < fewestPairs {
		j.decline(stat.ReasonNoData, "The loaded data has fewer than %d pairs of figures for %s.", fewestPairs, j.subject())
		return
	}
	if r := gonum.Correlation(xs, ys, nil); !math.IsNaN(r) { // A measure that never varies has none.
		j.Correlation = &r
	}
	j.noteLacking()
}

func (j *job) pairs(first, second []reading) [][]reading {
	if len(j.Places) == 1 {
		j.note("Each pair is one period. Two measures that both follow a trend correlate whether or not they are related.")
		pairs := matched(onePer(oneGrain(first, j.span), periodOf), onePer(second, periodOf), periodOf)
		slices.SortFunc(pairs, func(a, b []reading) int { return byTime(a[0], b[0]) })
		return pairs
	}
	// The newest period that is well covered by both, else each measure's own.
	x, y := crossSection(first), crossSection(second)
	older := slices.MinFunc([]reading{x[0], y[0]}, byTime).period
	at := func(readings []reading) []reading {
		return crossSection(slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return r.period != older }))
	}
	placeOf := func(r reading) string { return r.series.Place.DCID }
	apart, together := matched(x, y, placeOf), matched(at(first), at(second), placeOf)
	if 2*len(together) > len(apart) {
		return together
	}
	j.note("The measures share no well-covered period: the first is of %s and the second of %s.", x[0].period, y[0].period)
	return apart
}

func matched(first, second []reading, slot func(reading) string) [][]reading {
	return slices.DeleteFunc(groupBy(slices.Concat(first, second), slot), func(group []reading) bool { return len(group) != 2 })
}
