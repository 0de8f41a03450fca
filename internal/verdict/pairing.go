package verdict

import (
	"math"
	"slices"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A contrast is a way to set a value against a base.
type contrast struct {
	unit string
	// of fails where the contrast has no meaning, as a ratio to zero has none.
	of func(value, base float64) (float64, bool)
	// perUnit is how far the contrast moves when the value moves by one.
	perUnit func(value, base float64) float64
}

var (
	percentage = contrast{
		"Percent",
		func(value, base float64) (float64, bool) { return (value/base - 1) * 100, base > 0 },
		func(_, base float64) float64 { return 100 / base },
	}
	multiple = contrast{
		stat.UnitTimes,
		func(value, base float64) (float64, bool) { return value / base, base > 0 },
		func(_, base float64) float64 { return 1 / base },
	}
	difference = contrast{
		"",
		func(value, base float64) (float64, bool) { return quantity.Plus(value, -base), true },
		func(_, _ float64) float64 { return 1 },
	}
	// lead has the sign of the difference, on a scale that suits values of either sign.
	lead = contrast{
		"Percent",
		func(value, base float64) (float64, bool) { return (value - base) * 100 / larger(value, base), true },
		func(value, base float64) float64 { return 100 / larger(value, base) },
	}
)

func larger(a, b float64) float64 { return max(math.Abs(a), math.Abs(b), 1e-9) }

func contrastOf(s stat.Stated) contrast {
	switch s.Unit {
	case "%":
		return percentage
	case stat.UnitTimes:
		return multiple
	}
	return difference
}

// A pairing sets each point of a series against a base: an earlier point, or another place's.
// The results form a series in their turn, so that dates, margins and age are judged as for a level.
type pairing struct {
	contrast
	// baseDate returns the date of a point's base.
	baseDate func(date string) string
}

func (p pairing) derive(top, base facet, t stat.Tolerances) stat.Series {
	s := *top.Series
	s.Points, s.Inputs = nil, []stat.Series{*top.Series, *base.Series}
	// The name keeps the measure's own unit from being read into the result.
	s.Variable = stat.Ref{Name: "change"}
	s.Facet.Unit, s.Facet.UnitLabel, s.Facet.ScalingFactor, s.Facet.Margin = p.unitFor(top.unit), "", "", 0
	s.Facet.Derivation = "one figure set against another"
	scale := 1.0
	if p.unit == "" {
		scale = math.Pow10(top.unit.Power)
	}
	for _, point := range top.Points {
		against, found := base.at(p.baseDate(point.Date))
		if !found {
			continue
		}
		if value, ok := p.of(point.Value, against.Value); ok {
			s.Points = append(s.Points, stat.Point{Date: point.Date, Value: value * scale})
			// Revisions move both figures largely alike, so half of the margin is left.
			play := max(math.Abs(point.Value)*max(top.Facet.Margin/2, p.revision(point.Date, t)), top.Facet.MarginFloor)
			s.Facet.MarginFloor = play * p.perUnit(point.Value, against.Value) * scale
		}
	}
	return s
}

// revision is the share of a value by which revisions may move it against its base. Neighbouring
// years are revised together.
func (p pairing) revision(date string, t stat.Tolerances) float64 {
	const independentYears = 5
	if years := start(date) - start(p.baseDate(date)); years > 0 {
		return t.Revision * min(1, years/independentYears)
	}
	return t.Revision
}

func (p pairing) unitFor(u quantity.Unit) string {
	switch {
	case p.unit != "":
		return p.unit
	case u.Symbol == "%":
		return "percentage points"
	}
	return u.String()
}

func (f facet) at(date string) (stat.Point, bool) {
	i, found := slices.BinarySearchFunc(f.Points, date, func(p stat.Point, date string) int { return strings.Compare(p.Date, date) })
	if !found {
		return stat.Point{}, false
	}
	return f.Points[i], true
}

// ends returns the two official figures behind a derived row.
func (p pairing) ends(r row) (value, base row) {
	input := func(s *stat.Series, date string) row {
		f := facet{s, quantity.UnitOf(s.Facet, s.Variable)}
		point, _ := f.at(date)
		return row{facet: f, Point: point}
	}
	return input(&r.Inputs[0], r.Date), input(&r.Inputs[1], p.baseDate(r.Date))
}

// judgeDerived judges the case on derived series. It fails where they are all empty.
func (c Case) judgeDerived(derived []stat.Series, date string) (stat.Judgement, finding, bool) {
	c.Found.Series, c.Query.Date, c.Query.Basis = derived, date, ""
	if c.Stated.Unit == stat.UnitTimes {
		c.Stated.Unit = ""
	}
	facets := c.facets()
	if len(facets) == 0 {
		return stat.Judgement{}, finding{}, false
	}
	f := c.qualified(c.find(facets))
	j := c.judgement(f)
	if best := f.rows[0]; best.Facet.Unit == stat.UnitTimes {
		j.Official = best.written()
	}
	for i, e := range append([]*stat.Evidence{j.Evidence}, pointers(j.Others)...) {
		variable := f.rows[i].Inputs[0].Variable
		e.Variable, e.VariableName = variable.DCID, variable.Name
	}
	return j, f, true
}

func pointers(rows []stat.Evidence) []*stat.Evidence {
	all := make([]*stat.Evidence, len(rows))
	for i := range rows {
		all[i] = &rows[i]
	}
	return all
}

// written is the row's official value for a reader.
func (r row) written() string {
	if r.Facet.Unit == stat.UnitTimes {
		return quantity.Format(r.Point.Value, r.Facet, r.Variable)
	}
	return r.unit.Format(r.Point.Value)
}

// outcome introduces a derived row's value.
func outcome(noun string, r row) string {
	if r.Facet.Unit == stat.UnitTimes {
		return r.written() + " as much"
	}
	return noun + " " + r.written()
}

func (r row) evidence() stat.Evidence { return r.Evidence(r.Point) }

// lacking reports that the sources answered, but not with the two figures that the claim needs.
func (c Case) lacking(what string) stat.Judgement {
	if c.Found.Err != nil {
		return stat.Judged(stat.ReasonSourceError, "A lookup failed, so the claim was not checked"+c.failure()+".")
	}
	j := stat.Judged(stat.ReasonDateNotCovered, "No one source has "+what+".")
	f := c.facets()[0]
	j.Evidence, j.History = new(f.Evidence(f.Points[len(f.Points)-1])), f.Points
	return j
}
