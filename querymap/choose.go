package querymap

import (
	"context"
	"slices"

	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

// choose answers with the first reading that finds its variable, or else declines the main one.
func (m *Mapper) choose(ctx context.Context, readings []reading) (stat.Query, error) {
	var declined, nearest, fallback stat.Query
	for _, r := range readings {
		q, err := m.query(ctx, r)
		if err != nil {
			return stat.Query{}, err
		}
		accounted, err := m.accountsFor(q, r.claims)
		if err != nil {
			return stat.Query{}, err
		}
		if r.needsData {
			if stands, err := m.hasData(ctx, q); err != nil || stands && accounted {
				return q, err
			}
			continue
		}
		if accounted {
			if asChange, err := m.betterAsChange(ctx, r, q); err != nil || !asChange {
				return q, err
			}
			fallback = q
		}
		if r.main {
			declined = q
		}
		if q.Confidence > nearest.Confidence && len(r.Places) > 0 || len(nearest.Candidates) == 0 {
			nearest = q
		}
	}
	if fallback.Template != "" {
		return fallback, nil
	}
	declined.Candidates = nearest.Candidates
	return declined, nil
}

// accountsFor reports whether the query has a variable, and that variable says the given words.
// A search passes over small words, and they must not be lost to the template that way.
func (m *Mapper) accountsFor(q stat.Query, claims string) (bool, error) {
	if len(q.Variables) == 0 || claims == "" || len(q.Places) == 0 {
		return len(q.Variables) > 0, nil
	}
	v, _, err := m.variable(q.Variables[0].DCID)
	profile := meaning.Describe(v)
	return slices.ContainsFunc(meaning.Read(claims, nil).Terms, func(claimed meaning.Term) bool {
		return slices.ContainsFunc(profile.Terms, func(t meaning.Term) bool {
			return t.Key == claimed.Key || t.Band != nil && claimed.Band != nil
		})
	}), err
}

// hasData reports whether any place of the query's child type has its variable.
func (m *Mapper) hasData(ctx context.Context, q stat.Query) (bool, error) {
	if len(q.Variables) == 0 {
		return false, nil
	}
	children, err := m.places.Children(ctx, earth, q.ChildType)
	for _, child := range children {
		if covered, err := m.coversLocally(q.Variables[0].DCID, []string{child.DCID}); covered || err != nil {
			return covered, err
		}
	}
	return false, err
}

// betterAsChange reports whether "population growth" is better worked out from the counts: over a
// span or in a ranking unless the yearly rate is asked for, and where no such rate is published.
func (m *Mapper) betterAsChange(ctx context.Context, r reading, q stat.Query) (bool, error) {
	if q.Variables[0].DCID != populationGrowth || r.claims == "" {
		return false, nil
	}
	if spanned := (r.Date != stat.Span{} && !r.Date.Single()); (spanned || r.order != "") && !r.left.has("rates") && !r.left.has("yearly") {
		return true, nil
	}
	if len(q.Places) == 0 || !r.Date.Single() && r.left.has("rates") {
		return false, nil
	}
	places, err := m.sample(ctx, q)
	if err != nil {
		return false, err
	}
	covered, err := m.covers(populationGrowth, places)
	return !covered, err
}

const populationGrowth = "GrowthRate_Count_Person"

// query looks for a reading's variables.
func (m *Mapper) query(ctx context.Context, r reading) (q stat.Query, err error) {
	if len(r.pairs) > 0 {
		q, err = m.correlation(ctx, r)
	} else {
		q, err = m.measureOrTopic(ctx, r)
	}
	order, settled := r.settledOrder()
	q.Order, q.Limit, q.Position, q.Threshold = order, r.limit, r.position, r.threshold
	if !settled {
		decline(&q, stat.ReasonAmbiguous, "rigor cannot tell whether a higher figure is better here: ask for the highest or the lowest.")
	}
	if r.doubt != nil {
		decline(&q, r.doubt.reason, r.doubt.explanation)
	}
	return q, err
}

// correlation takes the first split that names two variables. Failing that it declines, and
// keeps the first measure's candidates.
func (m *Mapper) correlation(ctx context.Context, r reading) (stat.Query, error) {
	var result measure
	for i, pair := range r.pairs {
		var both [2]measure
		for side, words := range pair {
			p := r.Parts
			p.Measure = words
			var err error
			if both[side], err = m.measure(ctx, p); err != nil {
				return stat.Query{}, err
			}
		}
		if joined := both[0].with(both[1]); i == 0 || joined.Found {
			if result = joined; joined.Found {
				break
			}
		}
	}
	q := r.query()
	result.fill(&q)
	return q, nil
}

func (m measure) with(second measure) measure {
	switch {
	case !m.Found:
	case !second.Found:
		m.Found, m.Reason, m.Explanation = false, second.Reason, "The second measure was not found. "+second.Explanation
	case second.denominator != nil && m.denominator == nil:
		// Only a correlation's first measure is divided.
		return second.with(m)
	case second.denominator != nil:
		m.Found, m.Reason, m.Explanation = false, stat.ReasonNoVariable, "Only one of two correlated measures can be a rate that rigor works out."
	default:
		m.variables, m.Confidence = append(m.variables, second.variables...), min(m.Confidence, second.Confidence)
		return m
	}
	return measure{Outcome: m.Outcome}
}
