package verdict

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"rigor/stat"
	"rigor/templates"
)

// smallPart is how many times a count must fall short of the official one to be taken for a part of it.
const smallPart = 20

// JudgeClaim gives the verdict on a claim of any kind, from what was gathered for its query.
func JudgeClaim(claim stat.Claim, found templates.Gathered, asOf time.Time, t stat.Tolerances) stat.Judgement {
	if asOf.IsZero() {
		asOf = time.Now()
	}
	c := Case{
		Stated: claim.Stated, Phrase: claim.Phrase.Text, Query: claim.Query, Found: found.Found,
		AsOf: asOf, Tolerances: cmp.Or(t, stat.DefaultTolerances()),
	}
	var j stat.Judgement
	switch {
	case c.Query.Reason != "" || len(c.facets()) == 0:
		return Judge(c)
	case claim.Kind == stat.KindChange && c.Query.Template == stat.TemplateChange:
		j = c.judgeChange(claim.Compounded)
	case claim.Kind == stat.KindRank && claim.Subject != nil && c.Stated.Value != nil:
		j = c.judgeRank(*claim.Subject, found.Places)
	case claim.Kind == stat.KindComparison:
		j = c.judgeComparison()
	default:
		j = c.allowingFor(claim.Caveats, Judge(c))
	}
	if j.Verdict == stat.Contradicted {
		j = c.allowingForContext(claim, j)
	}
	return asAsserted(claim.Stance, j)
}

// allowingForContext withdraws a contradiction that rests on a doubtful reading of the text round the claim.
func (c Case) allowingForContext(claim stat.Claim, j stat.Judgement) stat.Judgement {
	has := func(caveat stat.Caveat) bool { return slices.Contains(claim.Caveats, caveat) }
	switch {
	case has(stat.CaveatPlace):
		return withdrawn(j, stat.ReasonAmbiguous, "But the text leaves room for another place to be meant.")
	case has(stat.CaveatRow):
		return withdrawn(j, stat.ReasonAmbiguous, "But this reads like a row of a table, whose headings may give another date or scale.")
	case has(stat.CaveatDate) && (c.Query.Template != stat.TemplatePoint || c.heldWithin(stat.Span{})):
		return withdrawn(j, stat.ReasonAmbiguous, "But the date was inferred from the text round the figure, and another may be meant.")
	}
	return j
}

// allowingFor withdraws a contradiction that another reading of the words would escape.
func (c Case) allowingFor(caveats []stat.Caveat, j stat.Judgement) stat.Judgement {
	if j.Verdict != stat.Contradicted {
		return j
	}
	if slices.Contains(caveats, stat.CaveatPart) && j.Reason == stat.ReasonDiffers && *c.Stated.Value*smallPart < math.Abs(j.Evidence.Value) {
		return withdrawn(j, stat.ReasonAmbiguous, "It is so much smaller that it may count only part of the place's total.")
	}
	if slices.Contains(caveats, stat.CaveatPeak) && j.Reason != stat.ReasonScale && stat.GrainOf(j.Evidence.Date) == stat.Yearly && !c.isStock() {
		return withdrawn(j, stat.ReasonNotComparable, "But that is a figure for the whole year, and the text gives a high, a low or one for part of it.")
	}
	if slices.Contains(caveats, stat.CaveatMoment) && c.heldWithin(stat.ParseSpan(j.Evidence.Date)) {
		return withdrawn(j, stat.ReasonAmbiguous, "But the stated figure was reached during that period, and the text may mean no more.")
	}
	if slices.Contains(caveats, stat.CaveatPast) && c.Query.Date == "" && c.heldWithin(stat.Span{}) {
		return withdrawn(j, stat.ReasonAmbiguous, "But the text speaks of the past without a date, and the figure fits an earlier period.")
	}
	if slices.Contains(caveats, againstLastMove(j)) {
		// "Fell to" would be untrue of the official figure, so the sentence needs more than a new number.
		j.Suggestion, j.Explanation = "", j.Explanation+" The official figure also moved the other way from the period before."
	}
	return j
}

// againstLastMove returns the caveat of a text that has the evidence moving the wrong way from the period before.
func againstLastMove(j stat.Judgement) stat.Caveat {
	switch at := slices.IndexFunc(j.History, func(p stat.Point) bool { return p.Date == j.Evidence.Date }); {
	case at < 1, j.History[at].Value == j.History[at-1].Value:
		return ""
	case j.History[at].Value > j.History[at-1].Value:
		return stat.CaveatFell
	}
	return stat.CaveatRose
}

func (c Case) isStock() bool { return paceOf(c.facets()[0]).stock }

// heldWithin reports whether the stated figure is near any that the sources hold for a span, which may be open.
func (c Case) heldWithin(span stat.Span) bool {
	for _, f := range c.facets() {
		if slices.ContainsFunc(f.Points, func(p stat.Point) bool { return span.Contains(p.Date) && isNear(c.rowOf(f, p).Reason) }) {
			return true
		}
	}
	return false
}

func isNear(r stat.Reason) bool { return r == stat.ReasonAgrees || r == stat.ReasonClose }

// asAsserted leaves a figure that the writer denies or predicts without a verdict, beside its evidence.
func asAsserted(stance stat.Stance, j stat.Judgement) stat.Judgement {
	switch {
	case j.Verdict == stat.Unverified:
		return j
	case stance == stat.StanceForecast:
		return withdrawn(j, stat.ReasonNotComparable, "The text gives its figure as a forecast, which observations neither verify nor contradict.")
	case stance == stat.StanceDenied && j.Verdict == stat.Contradicted:
		return withdrawn(j, stat.ReasonNotComparable, "The text denies that figure, and the source bears the denial out.")
	case stance == stat.StanceDenied:
		return withdrawn(j, stat.ReasonNotComparable, "Yet the text seems to deny that figure.")
	}
	return j
}

// withdrawn keeps a judgement's evidence under a reason that settles nothing.
func withdrawn(j stat.Judgement, reason stat.Reason, why string) stat.Judgement {
	j.Reason, j.Verdict, j.Suggestion = reason, reason.Verdict(), ""
	j.Explanation = strings.TrimSpace(j.Explanation + " " + why)
	return j
}
