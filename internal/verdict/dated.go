package verdict

import (
	"math"
	"slices"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A bearing is how far a row can speak to a claim's period.
type bearing int

const (
	unrelated bearing = iota
	// supporting rows can verify a claim, but never contradict it.
	supporting
	decisive
)

// findAt judges a claim about one named period.
func (c Case) findAt(facets []facet, date string) finding {
	var rows [decisive + 1][]row
	for _, f := range facets {
		year := f.inYear(date)
		for _, p := range year {
			if b := min(f.bearingOn(date, p, len(year) == 1), c.basisBearing(f)); b != unrelated {
				rows[b] = append(rows[b], c.rowOf(f, p))
			}
		}
	}
	if len(rows[decisive]) > 0 {
		return c.settle(rows[decisive])
	}
	if len(rows[supporting]) > 0 {
		if f := c.settle(rows[supporting]); f.reason == stat.ReasonAgrees {
			return f
		}
	}
	return c.notCovered(facets, date, stat.DateWords(date))
}

func (f facet) inYear(date string) []stat.Point {
	year, _, _ := strings.Cut(date, "-")
	byDate := func(p stat.Point, date string) int { return strings.Compare(p.Date, date) }
	from, _ := slices.BinarySearchFunc(f.Points, year, byDate)
	to, _ := slices.BinarySearchFunc(f.Points, year+"~", byDate)
	return f.Points[from:to]
}

// bearingOn weighs a point of the claim's year; alone says that the year has no other.
func (f facet) bearingOn(date string, p stat.Point, alone bool) bearing {
	period := f.Facet.PeriodOf(p)
	yearly := stat.GrainOf(date) == stat.Yearly
	switch {
	case period == date, yearly && alone && f.Facet.Period == "P1Y":
		return decisive
	case !paceOf(f).stock:
		return unrelated
	case stat.Span{From: period, To: period}.Contains(date):
		return supporting // The population in July, by that year's.
	case yearly && alone && f.Facet.Period == "":
		return supporting // The year's population, by its census day's.
	}
	return unrelated
}

// basisBearing keeps fiscal years from calendar ones, and monthly changes from twelve-month ones.
func (c Case) basisBearing(f facet) bearing {
	claim, series := c.Query.Basis, f.Facet.Basis
	switch {
	case claim == series:
		return decisive
	case claim == stat.BasisFiscalYear && !paceOf(f).stock:
		return unrelated
	case claim == stat.BasisFiscalYear, claim == "" && series != stat.BasisTwelveMonth:
		return supporting
	case claim == "", series == "" && (claim == stat.BasisTwelveMonth || !f.unit.Change):
		return decisive
	case series == "" && stat.GrainOf(f.Points[0].Date) != stat.Yearly:
		return supporting // The source does not say how its months or quarters are counted.
	}
	return unrelated
}

// notCovered shows the figure nearest to a date.
func (c Case) notCovered(facets []facet, date, named string) finding {
	var from facet
	var nearest stat.Point
	least := math.Inf(1)
	for _, f := range facets {
		for _, p := range f.Points {
			distance := math.Abs(midpoint(f.Facet.PeriodOf(p)) - midpoint(date))
			if distance < least || distance == least && p.Date > nearest.Date {
				from, nearest, least = f, p, distance
			}
		}
	}
	r := c.rowOf(from, nearest)
	switch basis := c.Query.Basis; {
	case basis == stat.BasisFiscalYear && basis != r.Facet.Basis:
		named = "fiscal " + named
	case r.period() == date:
		return finding{stat.ReasonNotComparable, []row{r}, clauseBasis}
	}
	return finding{stat.ReasonDateNotCovered, []row{r}, ", but there is no figure for " + named}
}

// findOver judges a level that is claimed for a stretch of time. Unless every period agrees, the writer
// may mean an average, a total or one of them, so only a figure that fits none of these is contradicted.
func (c Case) findOver(facets []facet, span stat.Span) finding {
	var results []finding
	for _, f := range facets {
		if c.basisBearing(f) == unrelated {
			continue
		}
		if result, ok := c.overSpan(f, span); ok {
			results = append(results, result)
		}
	}
	if len(results) == 0 {
		return c.notCovered(facets, max(span.From, span.To), stretch(span))
	}
	order := []stat.Reason{stat.ReasonAgrees, stat.ReasonAmbiguous, stat.ReasonDateNotCovered, stat.ReasonDiffers, stat.ReasonNotComparable}
	return slices.MinFunc(results, func(a, b finding) int {
		return slices.Index(order, a.reason) - slices.Index(order, b.reason)
	})
}

func (c Case) overSpan(f facet, span stat.Span) (finding, bool) {
	inside := slices.DeleteFunc(slices.Clone(f.Points), func(p stat.Point) bool { return !span.Contains(f.Facet.PeriodOf(p)) })
	if len(inside) == 0 {
		return finding{}, false
	}
	last := c.rowOf(f, inside[len(inside)-1])
	result := finding{last.Reason, []row{last}, clauseFor(last.Comparison)}
	if !last.Converted || last.Reason == stat.ReasonAgrees && f.averages(last.Point, span) {
		return result, true
	}
	low, high, total, agreed := math.Inf(1), math.Inf(-1), 0.0, true
	for _, p := range inside {
		v := quantity.Times(p.Value, last.factor)
		low, high, total, agreed = min(low, v), max(high, v), total+v, agreed && last.band.holds(v)
	}
	if !paceOf(f).stock && (f.unit.Dimension != quantity.Ratio || f.unit.Change) {
		low, high = min(low, total), max(high, total)
	}
	switch named := stretch(span); {
	case !f.covers(inside, span):
		result.reason, result.clause = stat.ReasonDateNotCovered, ", but the series does not cover all of "+named
	case agreed:
		result.clause = ", and every figure for " + named + " agrees with the stated one"
	case last.band.reaches(low, high, last.slack), f.unit.Change: // Changes compound.
		result.reason, result.clause = stat.ReasonAmbiguous, ", but it varied over "+named+", so one figure cannot be checked against it"
	default:
		result.reason, result.clause = stat.ReasonDiffers, ", and no figure for "+named+" is near the stated one"
	}
	return result, true
}

// averages reports whether a point is a survey's estimate for just that span, such as 2015 to 2019.
func (f facet) averages(p stat.Point, span stat.Span) bool {
	fiveYears := f.Facet.Period == "P5Y" || strings.Contains(strings.ToLower(f.Facet.Method), "5yr")
	return fiveYears && p.Date == span.To && midpoint(span.To)-midpoint(span.From) == 4
}

// covers reports whether the points reach both ends of a span. An open end needs more than one point.
func (f facet) covers(inside []stat.Point, span stat.Span) bool {
	first, last := f.Facet.PeriodOf(inside[0]), f.Facet.PeriodOf(inside[len(inside)-1])
	return len(inside) > 1 &&
		(span.From == "" || stat.FirstDay(first) == stat.FirstDay(span.From)) &&
		(span.To == "" || stat.LastDay(last) == stat.LastDay(span.To))
}

// otherDate finds the period that a wrong figure is true of. A long series passes through most values
// by chance, so the further off the period, the more exact the figure must be.
func (c Case) otherDate(r row) (period string, ok bool) {
	const nearYears, farYears, exactDigits = 5, 15, 3
	s := c.Stated
	if !isPoint(s) {
		return "", false
	}
	exact := math.Abs(*s.Value) >= math.Pow10(exactDigits-1)*max(s.Step, s.Rounding)
	precision, least := max(rounding(s, c.Tolerances), math.Abs(*s.Value)*1e-9), math.Inf(1)
	for _, p := range r.Points {
		v := p.Value * r.factor
		if !r.band.holds(v) {
			continue
		}
		other := r.Facet.PeriodOf(p)
		if start(other) > max(float64(c.AsOf.Year()+1), start(r.period())) {
			continue // A projection.
		}
		years, miss := math.Abs(midpoint(other)-midpoint(r.period())), math.Abs(v-*s.Value)
		// Periods that match to the last digit come first, and then the nearest.
		rank := years
		if miss > precision {
			rank += farYears
		}
		if (years <= nearYears || miss <= precision && (exact || years <= farYears)) && rank < least {
			period, least = other, rank
		}
	}
	return period, period != ""
}
