package verdict

import (
	"math"
	"slices"
	"time"

	"rigor/internal/quantity"
	"rigor/stat"
)

// findNow judges a claim about the time of writing, by the newest period across facets.
func (c Case) findNow(facets []facet) finding {
	today := c.AsOf.Format(time.DateOnly)
	rows := c.newest(facets, func(period string) bool { return stat.FirstDay(period) <= today })
	if len(rows) == 0 {
		return c.notCovered(facets, today, "the time of writing")
	}
	f := c.aged(rows)
	if f.reason == stat.ReasonAgrees || stat.LastDay(rows[0].period()) < today {
		return f
	}
	// The period was still running, so the writer could only know the one before.
	if ended := c.newest(facets, func(period string) bool { return stat.LastDay(period) < today }); len(ended) > 0 {
		if known := c.aged(ended); known.reason == stat.ReasonAgrees {
			return known
		}
	}
	return f
}

// newest returns the rows of the latest period that is allowed.
func (c Case) newest(facets []facet, allowed func(period string) bool) []row {
	var rows []row
	for _, f := range facets {
		if c.basisBearing(f) == unrelated {
			continue
		}
		for _, p := range slices.Backward(f.Points) {
			if allowed(f.Facet.PeriodOf(p)) {
				rows = append(rows, c.rowOf(f, p))
				break
			}
		}
	}
	// A newer series in another currency must not hide one that can be compared.
	if slices.ContainsFunc(rows, func(r row) bool { return r.Converted }) {
		rows = slices.DeleteFunc(rows, func(r row) bool { return !r.Converted })
	}
	var latest string
	for _, r := range rows {
		latest = max(latest, stat.LastDay(r.period()))
	}
	return slices.DeleteFunc(rows, func(r row) bool { return stat.LastDay(r.period()) != latest })
}

// aged settles the rows, and then allows for what the series may have done since.
func (c Case) aged(rows []row) finding {
	f := c.settle(rows)
	best := f.rows[0]
	if !best.Converted {
		return f
	}
	if f.reason != stat.ReasonAgrees && c.basisBearing(best.facet) != decisive {
		return finding{stat.ReasonNotComparable, f.rows, clauseBasis}
	}
	years := c.yearsSince(best)
	if years == 0 {
		return f
	}
	likely, _ := c.outlook(best, years)
	switch {
	case f.reason == stat.ReasonAgrees && best.band.holds(likely.low) && best.band.holds(likely.high):
		f.clause += ", and the official one is unlikely to have moved far since"
	case f.reason == stat.ReasonAgrees:
		f.reason, f.clause = stat.ReasonStaleData, clauseStaleMatch
	case f.reason == stat.ReasonClose && likely.low == likely.high: // A constant, such as an area.
	case slices.ContainsFunc(f.rows, func(r row) bool { return c.couldHaveReached(r, years) }):
		f.reason, f.clause = stat.ReasonStaleData, clauseStaleDiffer
	case f.reason == stat.ReasonDiffers:
		f.clause = ", and it cannot plausibly have moved to the stated figure since"
	}
	return f
}

func (c Case) couldHaveReached(r row, years float64) bool {
	_, plausible := c.outlook(r, years)
	return r.band.reaches(plausible.low, plausible.high, r.slack)
}

// yearsSince measures the whole periods that have ended since a row's: until one has, nothing is newer.
func (c Case) yearsSince(r row) float64 {
	const noise = 1e-6
	period := r.period()
	passed := start(c.AsOf.Format(time.DateOnly)) - start(period)
	return max(0, math.Floor(passed/length(period)+noise)-1) * length(period)
}

// outlook returns, in the stated unit, where a row's series is likely to be after some years,
// and where it could plausibly be.
func (c Case) outlook(r row, years float64) (likely, plausible interval) {
	likely, plausible = drift(r.facet, r.Point, years)
	convert := func(i interval) interval {
		a, b := quantity.Times(i.low, r.factor), quantity.Times(i.high, r.factor)
		return interval{min(a, b), max(a, b)}
	}
	return convert(likely), convert(plausible)
}
