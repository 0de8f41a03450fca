package querymap

import (
	"slices"

	"rigor/index/varsearch"
	"rigor/stat"
)

// query is the query that the parts make before the measure is looked for.
func (p Parts) query() stat.Query {
	q := stat.Query{
		Template: p.Template, Variables: []stat.Ref{}, Places: []stat.Ref{}, Candidates: []stat.Candidate{},
		ChildType: p.ChildType, Date: p.Date.String(), Basis: p.Basis, Measure: p.Measure,
	}
	for _, mention := range p.Places {
		if mention.Reason != "" {
			decline(&q, mention.Reason, mention.Explanation)
			q.PlaceCandidates = append(q.PlaceCandidates, mention.Candidates...)
		} else if ref := mention.Place.Ref(); !slices.Contains(q.Places, ref) {
			q.Places = append(q.Places, ref)
		}
	}
	if len(p.Places) == 0 {
		decline(&q, stat.ReasonNoPlace, "No place that rigor knows is named, and it assumes none.")
	}
	if q.Template == "" {
		q.Template = p.plainTemplate()
	}
	return q
}

func (p Parts) plainTemplate() stat.Template {
	switch {
	case p.ChildType != "":
		return stat.TemplateContained
	case p.severalPlaces():
		return stat.TemplateCompare
	case p.Date != stat.Span{} && !p.Date.Single() && p.Basis != stat.BasisFiscalYear:
		return stat.TemplateSeries
	}
	return stat.TemplatePoint
}

func (p Parts) severalPlaces() bool {
	dcids := p.placeDCIDs()
	return len(p.Places) > max(len(dcids), 1) || len(slices.Compact(dcids)) > 1
}

func (p Parts) placeDCIDs() []string {
	var dcids []string
	for _, mention := range p.Places {
		if mention.Reason == "" {
			dcids = append(dcids, mention.Place.DCID)
		}
	}
	return dcids
}

// decline keeps the first reason, and adds to the explanation.
func decline(q *stat.Query, reason stat.Reason, explanation string) {
	if q.Reason == "" {
		q.Reason, q.Explanation = reason, explanation
	} else {
		q.Explanation += " " + explanation
	}
}

// A measure is a search's outcome with the variables that it gave, and what to divide them by.
type measure struct {
	varsearch.Outcome
	variables   []stat.Ref
	denominator *stat.Ref
	per         float64
}

func measureOf(match varsearch.Match) measure {
	if !match.Found {
		return measure{Outcome: match.Outcome}
	}
	return measure{Outcome: match.Outcome, variables: []stat.Ref{match.Variable.Ref()}}
}

func (m measure) fill(q *stat.Query) {
	q.Confidence, q.Denominator, q.Per = m.Confidence, m.denominator, m.per
	q.Variables = append(q.Variables, m.variables...)
	q.Candidates = append(q.Candidates, m.Candidates...)
	if !m.Found {
		decline(q, m.Reason, m.Explanation)
	}
}
