package claim

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"rigor/index/gazetteer"
	"rigor/internal/claim/prose"
	"rigor/internal/markup"
	"rigor/querymap"
	"rigor/stat"
)

// marked makes a claim of a call, with what its sentence adds.
func (s *search) marked(ctx context.Context, r prose.Reading, call markup.Call) stat.Claim {
	c := claimOf(r, stat.FromModel)
	c.Question, c.Kind = call.Question, stat.KindLevel
	// The call settles what is counted, and where.
	c.Caveats = slices.DeleteFunc(slices.Clone(c.Caveats), func(caveat stat.Caveat) bool {
		return caveat == stat.CaveatPart || caveat == stat.CaveatPlace
	})
	if call.Cut {
		c.Stated = stat.Stated{}
	}
	c.Query = s.withBase(ctx, s.asked(ctx, call.Question, r), r)
	if c.Query.Reason != "" {
		return c
	}
	if conflict := s.conflict(ctx, c, r); conflict != "" {
		c.Query.Reason, c.Query.Explanation = stat.ReasonAmbiguous, conflict
		return c
	}
	s.settleShape(ctx, &c, r)
	return c
}

// asked maps a call's question, in the sentence's place where it names none.
func (s *search) asked(ctx context.Context, question string, r prose.Reading) stat.Query {
	key := request{question: question, unit: unitHint(r.Stated)}
	if r.Kind != stat.KindLevel {
		key.unit = ""
	}
	q, known := s.resolved[key]
	if !known {
		var err error
		switch q, err = s.mapper.Map(ctx, question, querymap.Hints{AsOf: s.asOf, Unit: key.unit}); {
		case errors.Is(err, stat.ErrInvalid), errors.Is(err, stat.ErrTooLarge):
			q = querymap.Unmapped("", err)
			q.Reason, q.Explanation = stat.ReasonNoVariable, "The call's question is empty or too long."
		case err != nil:
			q = querymap.Unmapped("", err)
		}
		s.resolved[key] = q
	}
	if len(q.Places) > 0 || len(q.Variables) == 0 || r.Place == nil || q.ChildType != "" {
		return q
	}
	named, err := s.places.Find(question, gazetteer.Context{Question: true, Measure: s.isMeasureWord})
	settles := slices.ContainsFunc(q.PlaceCandidates, func(c stat.Candidate) bool { return c.DCID == r.Place.Place.DCID })
	if err != nil || !settles && slices.ContainsFunc(named, func(m gazetteer.Mention) bool { return !m.Doubtful || q.Measure == "" }) {
		return q
	}
	return s.resolve(ctx, querymap.Parts{
		Measure: q.Measure, Places: []prose.Place{*r.Place}, Date: stat.ParseSpan(q.Date), Basis: q.Basis, Unit: key.unit, Template: q.Template,
	})
}

// withBase adds to a call's measure the "of GDP" that follows its figure, where the catalogue has that.
func (s *search) withBase(ctx context.Context, q stat.Query, r prose.Reading) stat.Query {
	if r.Base == "" || len(q.Places) != 1 || q.Template != stat.TemplatePoint || says(q.Measure, r.Base) {
		return q
	}
	based := s.resolve(ctx, reworded(q, q.Measure+" "+r.Base, "%"))
	if len(based.Variables) == 0 {
		return q
	}
	return based
}

// reworded asks for another measure in a query's place and at its date.
func reworded(q stat.Query, measure, unit string) querymap.Parts {
	place := prose.Place{Place: stat.Place{DCID: q.Places[0].DCID, Name: q.Places[0].Name}}
	return querymap.Parts{Measure: measure, Places: []prose.Place{place}, Date: stat.ParseSpan(q.Date), Basis: q.Basis, Unit: unit, Stray: true}
}

// settleShape gives the query the sentence's date and kind, and declines a question that has no one figure for an answer.
func (s *search) settleShape(ctx context.Context, c *stat.Claim, r prose.Reading) {
	q := &c.Query
	asked := stat.ParseSpan(q.Date)
	finer := r.Span.Single() && asked.Contains(r.Span.From) && (r.Own.Date || !asked.Single())
	if asked == (stat.Span{}) || finer && r.Kind == stat.KindLevel {
		q.Date, q.Basis = r.Span.String(), cmp.Or(q.Basis, r.Basis)
	}
	if r.Kind != stat.KindLevel && r.Why == "" && q.Template != stat.TemplateChange {
		// "[12%] more people than in 2010", with a call for the population.
		if own, why := s.found(ctx, r); why == "" && len(own.Query.Variables) > 0 && own.Query.Variables[0] == q.Variables[0] && !r.AsRate {
			c.Kind, c.Query, c.Subject, c.Compounded = own.Kind, own.Query, own.Subject, own.Compounded
			return
		}
	}
	if r.Place != nil && q.Template == stat.TemplateCompare && r.Own.Place && slices.Contains(q.Places, r.Place.Place.Ref()) {
		q.Template, q.Places = stat.TemplatePoint, []stat.Ref{r.Place.Place.Ref()}
	}
	switch {
	case len(q.Places) > 1 || len(q.Variables) > 1 || q.ChildType != "" || q.Order != "" || q.Template == stat.TemplateTopic:
		q.Reason, q.Explanation = stat.ReasonAmbiguous, "The call's question is not answered by one figure for one place."
	case q.Template == stat.TemplateChange && (r.Kind == stat.KindChange || c.Stated.Unit == "%" || c.Stated.Unit == "pp"):
		if c.Kind = stat.KindChange; r.Growth != "" {
			s.addGrowth(ctx, c, r)
		}
	case q.Template == stat.TemplateChange && !r.Own.Date && q.Date != "":
		q.Reason, q.Explanation = stat.ReasonAmbiguous, "The call asks for a change, but the sentence gives a level."
	case q.Template == stat.TemplateChange:
		q.Template = stat.TemplatePoint
	case r.Kind == stat.KindChange:
		c.Kind = stat.KindChange
	}
	if q.Date == "" && r.Why == prose.WhyNoDate && c.Kind == stat.KindLevel {
		c.Caveats = append(c.Caveats, stat.CaveatPast)
	}
}
