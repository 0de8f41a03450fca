package claim

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rigor/index/varsearch"
	"rigor/internal/claim/prose"
	"rigor/querymap"
	"rigor/stat"
)

const whyUnknown = "It does not read as a statistic of a place that the catalogue has."

const whyUnread = "It does not plainly read as a statistic, and the search that would tell is not available."

// longestMeasure, in bytes, spares the encoder what can only be a stretch of narrative.
const longestMeasure = 250

// A request is what a mapping depends on, so that a text which repeats itself is mapped once.
type request struct {
	question, measure, unit, places, childType string
	date                                       stat.Span
	basis                                      stat.Basis
	template                                   stat.Template
	stray                                      bool
}

func claimOf(r prose.Reading, origin stat.ClaimOrigin) stat.Claim {
	return stat.Claim{Kind: r.Kind, Stance: r.Stance, Origin: origin, Stated: r.Stated, Caveats: r.Caveats}
}

// found makes a claim of a figure that has no call, or says why it is none.
func (s *search) found(ctx context.Context, r prose.Reading) (stat.Claim, string) {
	if len(r.Measure) > longestMeasure {
		return stat.Claim{}, whyUnknown
	}
	c := claimOf(r, stat.FromFinder)
	c.Query = s.resolve(ctx, partsOf(r))
	c.Query.Order, c.Question = r.Order, question(r, c.Query)
	switch {
	case r.Worded && c.Query.Reason != "":
		return c, whyUnknown
	case (c.Query.Reason == stat.ReasonSourceError || c.Query.Reason == stat.ReasonBudget) && r.Place != nil:
		if !r.Plain && !r.Own.Place {
			return c, whyUnread
		}
	case len(c.Query.Variables) == 0 && (!r.Plain || r.Place == nil || r.Place.Reason == stat.ReasonNoPlace):
		return c, cmp.Or(r.Why, whyUnknown)
	case r.Kind == stat.KindRank:
		c.Subject = new(r.Place.Place.Ref())
	case r.Growth != "":
		s.addGrowth(ctx, &c, r)
	}
	return c, ""
}

func partsOf(r prose.Reading) querymap.Parts {
	p := querymap.Parts{Measure: r.Measure, Date: r.Span, Basis: r.Basis, Stray: !r.Plain}
	if r.Place != nil {
		p.Places = append(p.Places, *r.Place)
	}
	switch {
	case r.Kind == stat.KindRank:
		p.Template, p.Places, p.ChildType = stat.TemplateRankPlaces, []prose.Place{*r.Other}, r.ChildType
	case r.Kind == stat.KindComparison:
		p.Template, p.Places = stat.TemplateCompare, append(p.Places, *r.Other)
	case r.Kind == stat.KindChange && !r.AsRate:
		p.Template = stat.TemplateChange
		if r.Stated.Unit == "pp" {
			p.Unit = "%"
		}
	default:
		p.Unit = unitHint(r.Stated)
	}
	return p
}

// unitHint lets the figure choose between a count and a rate. A small bare number may be either.
func unitHint(stated stat.Stated) string {
	const leastCount = 1000
	if stated.Unit == "" && stated.Value != nil && (stated.Of != "" || *stated.Value >= leastCount && stated.Step >= 1) {
		return varsearch.UnitCount
	}
	return stated.Unit
}

func (s *search) resolve(ctx context.Context, p querymap.Parts) stat.Query {
	key := request{measure: p.Measure, unit: p.Unit, childType: p.ChildType, date: p.Date, basis: p.Basis, template: p.Template, stray: p.Stray}
	for _, place := range p.Places {
		key.places += place.Place.DCID + place.Explanation + "\n"
	}
	q, known := s.resolved[key]
	if !known {
		var err error
		if q, err = s.mapper.Resolve(ctx, p); err != nil || s.placeErr != nil {
			q = querymap.Unmapped(p.Measure, cmp.Or(err, s.placeErr))
		}
		s.resolved[key] = q
	}
	q.Variables, q.Places = slices.Clone(q.Variables), slices.Clone(q.Places)
	return q
}

// addGrowth lets a change be judged by the measure's published growth rates as well as by its levels.
func (s *search) addGrowth(ctx context.Context, c *stat.Claim, r prose.Reading) {
	p := partsOf(r)
	p.Measure, p.Unit, p.Stray = r.Growth, "%", true
	rates := s.resolve(ctx, p)
	if c.Compounded = rates.Reason == "" && rates.Denominator == nil; c.Compounded && !slices.Contains(c.Query.Variables, rates.Variables[0]) {
		c.Query.Variables = append(c.Query.Variables, rates.Variables[0])
	}
}

// question writes what a found claim would ask of the data.
func question(r prose.Reading, q stat.Query) string {
	verb, when := "is", ""
	if r.Span != (stat.Span{}) {
		verb, when = "was", " "+r.Span.Words()
	}
	measure := r.Measure
	if len(q.Variables) > 0 && q.Denominator == nil {
		measure = q.Variables[0].Name
	}
	measure = "“" + measure + "”"
	switch {
	case r.Kind == stat.KindRank:
		return fmt.Sprintf("What %s the rank%s by %s%s%s?", verb, where("of", r.Place), measure, where("in", r.Other), when)
	case r.Kind == stat.KindChange && !r.AsRate:
		return fmt.Sprintf("How did %s change%s%s?", measure, where("in", r.Place), when)
	}
	return fmt.Sprintf("What %s the figure for %s%s%s%s?", verb, measure, where("in", r.Place), where("against", r.Other), when)
}

// where puts a place after a preposition, and leaves out one that is missing or unknown.
func where(preposition string, p *prose.Place) string {
	if p == nil || p.Place.Name == "" {
		return ""
	}
	return " " + preposition + " " + stat.WithArticle(p.Place.Name)
}
