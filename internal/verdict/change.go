package verdict

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"rigor/internal/quantity"
	"rigor/stat"
)

// judgeChange judges a change over the query's span, or over its one period. Both ends come from one facet.
func (c Case) judgeChange(compounded bool) stat.Judgement {
	if compounded {
		c = c.preferringLevels()
	}
	j := c.changeAs(compounded)
	if j.Verdict != stat.Contradicted {
		return j
	}
	switch c.Stated.Unit {
	case "%":
		c.Stated.Unit = "pp"
		if points := c.changeAs(compounded); isNear(points.Reason) {
			return withdrawn(j, stat.ReasonAmbiguous, "It does fit if percentage points are meant.")
		}
	case stat.UnitTimes:
		if stated := *c.Stated.Value; c.Stated.Hedge == "" && understates(stated, j.Evidence.Value) {
			return withdrawn(j, stat.ReasonClose, "It understates the change, but by less than the next whole multiple.")
		}
	}
	return j
}

// preferringLevels leaves out the growth rates where the levels have both ends of the change. A sum of
// money keeps them unless its levels agree, because its growth is counted in real terms and they are not.
func (c Case) preferringLevels() Case {
	levels, money := c, false
	levels.Found.Series = nil
	for _, f := range c.facets() {
		if !f.inPoints() {
			levels.Found.Series, money = append(levels.Found.Series, *f.Series), money || f.unit.Dimension == quantity.Money
		}
	}
	if len(levels.Found.Series) == 0 {
		return c
	}
	// A single year's change is published as a rate, and that is what writers quote.
	spans := !stat.ParseSpan(c.Query.Date).Single()
	if j := levels.changeAs(false); j.Verdict == stat.Verified || spans && !money && (j.Verdict == stat.Contradicted || j.Reason == stat.ReasonClose) {
		return levels
	}
	return c
}

// understates reports whether a ratio went past the stated one but short of the next: 2.6 for "doubled".
func understates(stated, ratio float64) bool {
	if stated < 1 {
		stated, ratio = 1/stated, 1/ratio
	}
	return stated == math.Trunc(stated) && stated < ratio && ratio < stated+1
}

func (c Case) changeAs(compounded bool) stat.Judgement {
	span := stat.ParseSpan(c.Query.Date)
	if span.From == "" {
		return stat.Judged(stat.ReasonAmbiguous, "The text does not say when the change began.")
	}
	p := pairing{contrastOf(c.Stated), c.baseOfChange(span)}
	var derived []stat.Series
	for _, f := range c.facets() {
		switch {
		case c.Query.Basis == stat.BasisFiscalYear && c.basisBearing(f) != decisive:
		case !compounded || !f.inPoints():
			derived = append(derived, p.derive(f, f, c.Tolerances))
		case p.unit != "":
			derived = append(derived, p.compound(f, c.Tolerances))
		}
	}
	j, f, ok := c.judgeDerived(derived, span.To)
	if !ok {
		return c.lacking("figures for both ends of the change")
	}
	best := f.rows[0]
	from, to := stat.DateWords(p.baseDate(best.Date)), stat.DateWords(best.period())
	j.Evidence.Derivation = "change from " + from + " to " + to
	if rates := best.Inputs; len(rates) == 1 {
		j.Evidence.Inputs = ratesBetween(rates[0], p.baseDate(best.Date), best.Date)
		j.Explanation = fmt.Sprintf("%s, compounded from %s to %s, gives %s, %s%s.",
			subjectOf(&rates[0]), from, to, outcome("a change of", best), Credit(best.Facet), f.clause)
		return j
	}
	last, first := p.ends(best)
	j.Evidence.Inputs = []stat.Evidence{first.evidence(), last.evidence()}
	j.Explanation = fmt.Sprintf("%s went from %s %s to %s %s (%s), %s%s.",
		subjectOf(last.Series), first.written(), first.when(), last.written(), last.when(), outcome("a change of", best), Credit(last.Facet), f.clause)
	// The same month of two years is a common way to count, and so is the month before.
	if j.Verdict == stat.Contradicted && span.Single() && stat.GrainOf(span.To) != stat.Yearly && c.Query.Basis == "" {
		return withdrawn(j, stat.ReasonAmbiguous, "But the text does not say from when it counts.")
	}
	return j
}

// baseOfChange returns where a change that ends at a date starts, or "" for a date that cannot end it.
func (c Case) baseOfChange(span stat.Span) func(string) string {
	return func(date string) string {
		year, _ := strconv.Atoi(date[:min(len(date), len("2006"))])
		switch grain := stat.GrainOf(date); {
		case grain != stat.GrainOf(span.From), !span.Single() && date <= span.From:
			return ""
		case !span.Single():
			return span.From
		case grain != stat.Monthly || c.Query.Basis == stat.BasisTwelveMonth:
			return strconv.Itoa(year-1) + date[len("2006"):]
		}
		month, _ := strconv.Atoi(date[len("2006-"):])
		before := year*12 + month - 2
		return fmt.Sprintf("%d-%02d", before/12, before%12+1)
	}
}

// compound derives changes from a series of yearly growth rates, where no year between is missing.
func (p pairing) compound(rates facet, t stat.Tolerances) stat.Series {
	s := *rates.Series
	s.Points, s.Inputs, s.Variable = nil, []stat.Series{s}, stat.Ref{Name: "change"}
	s.Facet.Unit, s.Facet.ScalingFactor, s.Facet.Derivation, s.Facet.Margin = p.unit, "", "yearly rates compounded", 0
	for i, point := range rates.Points {
		from := p.baseDate(point.Date)
		years := int(start(point.Date) - start(from))
		if from == "" || stat.GrainOf(from) != stat.Yearly || years > i+1 || start(rates.Points[i+1-years].Date) != start(from)+1 {
			continue
		}
		level := 1.0
		for _, rate := range rates.Points[i+1-years : i+1] {
			level *= 1 + rate.Value/100
		}
		value, _ := p.of(level, 1)
		s.Points = append(s.Points, stat.Point{Date: point.Date, Value: quantity.Plus(value, 0)})
		play := max(p.revision(point.Date, t), rates.Facet.MarginFloor/100) * math.Sqrt(float64(years))
		s.Facet.MarginFloor = level * play * p.perUnit(level, 1)
	}
	return s
}

func ratesBetween(rates stat.Series, after, until string) []stat.Evidence {
	var rows []stat.Evidence
	for _, p := range slices.DeleteFunc(slices.Clone(rates.Points), func(p stat.Point) bool { return p.Date <= after || p.Date > until }) {
		rows = append(rows, rates.Evidence(p))
	}
	return rows
}
