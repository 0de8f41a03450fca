// Package verdict decides, by arithmetic alone, what official figures say of a stated one.
package verdict

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A Case is a stated level of one variable in one place, with what the sources hold.
type Case struct {
	Stated stat.Stated
	// Phrase is the figure as written, with its hedge and unit. A suggestion replaces all of it, and
	// can turn a rise into a fall only where the phrase includes the verb.
	Phrase string
	// Query gives the date and basis, or the reason why the claim was not looked up.
	Query stat.Query
	// Found holds every facet and date, less the snapshot's rows that others supersede.
	Found stat.Found
	// AsOf is the day that the text was written; the zero time is today.
	AsOf time.Time
	// Tolerances are the defaults where they are all zero.
	Tolerances stat.Tolerances
}

// A facet is one series, with what its name and fields say of it.
type facet struct {
	*stat.Series
	unit quantity.Unit
}

// A row is one official figure, set against the claim.
type row struct {
	facet
	stat.Point
	Comparison
}

func (r row) period() string { return r.Facet.PeriodOf(r.Point) }

func (r row) official() Official { return OfficialOf(r.Point.Value, r.Facet, r.unit) }

// A finding is a reason with the rows behind it, best first, and the clause that ends its explanation.
type finding struct {
	reason stat.Reason
	rows   []row
	clause string
}

// Judge gives the verdict on a case. It is safe for concurrent use.
func Judge(c Case) stat.Judgement {
	if c.Query.Reason != "" {
		return stat.Judged(c.Query.Reason, cmp.Or(c.Query.Explanation, "The claim could not be matched to an official series."))
	}
	if c.AsOf.IsZero() {
		c.AsOf = time.Now()
	}
	c.Tolerances = cmp.Or(c.Tolerances, stat.DefaultTolerances())

	facets := c.facets()
	switch {
	case len(facets) == 0 && c.Found.Err != nil:
		return stat.Judged(stat.ReasonSourceError, "The lookup failed, so the figure was not checked"+c.failure()+".")
	case len(facets) == 0:
		return stat.Judged(stat.ReasonNoData, noData(c.Query))
	}
	return c.judgement(c.qualified(c.find(facets)))
}

// failure is the cause of a failed lookup, to end an explanation with.
func (c Case) failure() string { return " (" + strings.TrimSuffix(c.Found.Err.Error(), ".") + ")" }

func (c Case) facets() []facet {
	var facets []facet
	for i := range c.Found.Series {
		if s := &c.Found.Series[i]; len(s.Points) > 0 {
			facets = append(facets, facet{s, quantity.UnitOf(s.Facet, s.Variable)})
		}
	}
	return facets
}

func (c Case) find(facets []facet) finding {
	switch span := stat.ParseSpan(c.Query.Date); {
	case span == stat.Span{}:
		return c.findNow(facets)
	case span.Single():
		return c.findAt(facets, span.From)
	default:
		return c.findOver(facets, span)
	}
}

// qualified withdraws what an unreadable figure or a failed source leaves unsafe to say.
func (c Case) qualified(f finding) finding {
	switch {
	case c.Stated.Value == nil:
		f.reason, f.clause = stat.ReasonNotComparable, ", but "+f.rows[0].Doubt
	case c.Found.Err != nil && f.reason != stat.ReasonAgrees && f.reason != stat.ReasonNotComparable:
		f.reason, f.clause = stat.ReasonSourceError, ", but another source failed to answer, so the claim is not settled"+c.failure()
	case c.Found.Err != nil && f.rows[0].Facet.Origin != stat.OriginLive:
		f.clause += "; this is local data, since the lookup in Data Commons failed"
	case f.reason.Verdict() == stat.Contradicted && c.mayBeLocalDollars(f.rows[0]):
		f.reason, f.clause = stat.ReasonNotComparable, ", but that is in US dollars, and the stated figure may be in the country's own"
	}
	return f
}

// localDollars holds roughly how many of a country's own dollars a US dollar has bought in recent years.
var localDollars = map[string]interval{
	"country/CAN": {1.2, 1.45}, "country/AUS": {1.25, 1.65}, "country/NZL": {1.35, 1.8},
	"country/SGP": {1.25, 1.45}, "country/HKG": {7.5, 8.1},
}

func (c Case) mayBeLocalDollars(r row) bool {
	rate, ok := localDollars[r.Place.DCID]
	saysUS := strings.Contains(c.Phrase, "US") || strings.Contains(c.Phrase, "U.S")
	return ok && strings.HasPrefix(c.Stated.Unit, "USD") && !saysUS && r.unit.Prices != stat.PricesPPP &&
		isPoint(c.Stated) && r.band.reaches(rate.low*r.Comparison.Value, rate.high*r.Comparison.Value, 0)
}

func (c Case) rowOf(f facet, p stat.Point) row {
	r := row{facet: f, Point: p}
	r.Comparison = Compare(c.Stated, r.official(), c.Tolerances)
	return r
}

// settle judges by rows of one period: any that agrees verifies, and all must differ to contradict.
func (c Case) settle(rows []row) finding {
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(standing(a.Reason), standing(b.Reason)), cmp.Compare(c.gap(a), c.gap(b)))
	})
	best := rows[0]
	f := finding{best.Reason, rows, clauseFor(best.Comparison)}
	if f.reason == stat.ReasonDiffers {
		if other, ok := c.otherDate(best); ok {
			f.reason, f.clause = stat.ReasonOtherDate, "; the stated figure matches "+stat.DateWords(other)+" instead"
		}
	}
	return f
}

func standing(r stat.Reason) int {
	return slices.Index([]stat.Reason{
		stat.ReasonAgrees, stat.ReasonClose, stat.ReasonSign, stat.ReasonScale, stat.ReasonDiffers, stat.ReasonNotComparable,
	}, r)
}

func (c Case) gap(r row) float64 {
	if !r.Converted {
		return 0
	}
	return math.Abs(*c.Stated.Value - r.Comparison.Value)
}

func (c Case) judgement(f finding) stat.Judgement {
	best := f.rows[0]
	j := stat.Judged(f.reason, cite(best)+f.clause+".")
	j.Evidence, j.History = new(best.Evidence(best.Point)), c.historyOf(best.facet)
	for _, other := range f.rows[1:] {
		j.Others = append(j.Others, other.Evidence(other.Point))
	}
	if style, ok := quantity.StyleOf(c.Phrase, c.Stated); ok && best.Converted && best.factor > 0 {
		j.Official = style.Figure(best.Comparison.Value)
	} else {
		j.Official = best.unit.Format(best.Point.Value)
	}
	if j.Verdict == stat.Contradicted {
		j.Suggestion = c.suggest(best)
	}
	return j
}

// historyOf extends a series, for a chart, with the dates that only other editions of it cover.
func (c Case) historyOf(f facet) []stat.Point {
	history := f.Points
	for _, other := range c.facets() {
		same := other.Variable == f.Variable && other.Place == f.Place && other.unit == f.unit &&
			other.Facet.Source == f.Facet.Source && other.Facet.Method == f.Facet.Method && other.Facet.Basis == f.Facet.Basis
		if same && other.Series != f.Series && stat.GrainOf(other.Points[0].Date) == stat.GrainOf(f.Points[0].Date) {
			history = slices.Concat(history, other.Points)
			slices.SortStableFunc(history, func(a, b stat.Point) int { return strings.Compare(a.Date, b.Date) })
			history = slices.CompactFunc(history, func(a, b stat.Point) bool { return a.Date == b.Date })
		}
	}
	return history
}

// suggest offers only wording that would be verified in its turn. Where the newest figure is too old
// to stand for the present, the wording says when it is from.
func (c Case) suggest(best row) string {
	style, ok := quantity.StyleOf(c.Phrase, c.Stated)
	if !ok {
		return ""
	}
	facets := c.facets()
	wording := style.Reword(best.Comparison.Value, func(reworded stat.Stated) bool {
		again := c
		again.Stated = reworded
		return again.find(facets).reason == stat.ReasonAgrees
	})
	if wording == "" && c.Query.Date == "" {
		if wording = Suggest(c.Phrase, c.Stated, best.official(), c.Tolerances); wording != "" {
			wording += " (as of " + stat.DateWords(best.period()) + ")"
		}
	}
	return wording
}
