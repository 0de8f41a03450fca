package verdict

import (
	"fmt"

	"rigor/stat"
)

// judgeComparison judges that the query's first place stands above or below its second, and by how
// much where a figure is stated. Both values come from one source and period.
func (c Case) judgeComparison() stat.Judgement {
	if len(c.Query.Places) != 2 {
		return stat.Judged(stat.ReasonAmbiguous, "A comparison needs two places.")
	}
	p := pairing{contrastOf(c.Stated), func(date string) string { return date }}
	bare := c.Stated.Value == nil
	if bare {
		p.contrast, c.Stated = lead, beyondZero(c.Query.Order)
	}
	j, f, ok := c.judgeDerived(c.sideBySide(p), c.Query.Date)
	if !ok {
		return c.lacking("figures for both places in one period")
	}
	best := f.rows[0]
	first, second := p.ends(best)
	both := fmt.Sprintf("%s stood at %s %s, against %s in %s",
		subjectOf(first.Series), first.written(), first.when(), second.written(), stat.WithArticle(second.Place.Name))
	if bare {
		j.Reason, j.Explanation = plainReason(j.Reason), both+", "+Credit(first.Facet)+comparisonClause(f)+"."
		j.Evidence, j.Others, j.History = new(first.evidence()), []stat.Evidence{second.evidence()}, first.Points
		j.Official, j.Suggestion = first.written()+" against "+second.written(), ""
		return j
	}
	j.Evidence.Inputs, j.Evidence.Derivation = []stat.Evidence{first.evidence(), second.evidence()}, "set against "+stat.WithArticle(second.Place.Name)
	j.Explanation = both + " (" + outcome("a difference of", best) + "), " + Credit(first.Facet) + f.clause + "."
	if j.Verdict == stat.Contradicted && c.Stated.Unit == "%" && first.unit.Symbol == "%" {
		c.Stated.Unit = "pp"
		if isNear(c.judgeComparison().Reason) {
			return withdrawn(j, stat.ReasonAmbiguous, "It does fit if percentage points are meant.")
		}
	}
	return j
}

func beyondZero(order stat.Order) stat.Stated {
	zero := 0.0
	if order == stat.Lowest {
		return stat.Stated{Value: &zero, Unit: "%", Hedge: stat.HedgeUnder, High: &zero}
	}
	return stat.Stated{Value: &zero, Unit: "%", Hedge: stat.HedgeOver, Low: &zero}
}

func (c Case) sideBySide(p pairing) []stat.Series {
	var derived []stat.Series
	facets := c.facets()
	for _, a := range facets {
		for _, b := range facets {
			alike := a.Facet.Source == b.Facet.Source && a.Facet.Method == b.Facet.Method && a.unit == b.unit
			if alike && a.Place.DCID == c.Query.Places[0].DCID && b.Place.DCID == c.Query.Places[1].DCID {
				derived = append(derived, p.derive(a, b, c.Tolerances))
			}
		}
	}
	return derived
}

// plainReason drops the name of a slip, which needs a stated figure.
func plainReason(r stat.Reason) stat.Reason {
	if r.Verdict() == stat.Contradicted {
		return stat.ReasonDiffers
	}
	return r
}

func comparisonClause(f finding) string {
	switch plainReason(f.reason) {
	case stat.ReasonAgrees:
		return "; the comparison holds"
	case stat.ReasonDiffers:
		return "; the comparison is the wrong way round"
	case stat.ReasonClose:
		return "; the two are too near to call the comparison wrong"
	default:
		return f.clause
	}
}
