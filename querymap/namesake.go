package querymap

import (
	"context"
	"slices"

	"rigor/index/gazetteer"
	"rigor/stat"
)

// resolve is Resolve from what is known now. Data may choose a place's namesake in its stead.
func (m *Mapper) resolve(ctx context.Context, p Parts) (stat.Query, error) {
	found, err := m.measure(ctx, p)
	for i := 0; i < len(p.Places) && err == nil && found.Found; i++ {
		p, found, err = m.withHolder(ctx, p, i, found)
	}
	if err != nil {
		return stat.Query{}, err
	}
	q := p.query()
	found.fill(&q)
	return q, nil
}

// withHolder moves a place that has no data for the measure to its twin, or its one namesake, that has.
// For a namesake only a user's own data counts: a gap in public data does not show which Springfield was meant.
func (m *Mapper) withHolder(ctx context.Context, p Parts, i int, found measure) (Parts, measure, error) {
	mention := p.Places[i]
	if len(mention.Namesakes) == 0 && mention.Twin == nil || p.ChildType != "" {
		return p, found, nil
	}
	if covered, err := m.coversLocally(found.variables[0].DCID, []string{mention.Place.DCID}); covered || err != nil {
		return p, found, err
	}
	if mention.Twin != nil {
		moved, held, covered, err := m.movedTo(ctx, p, i, *mention.Twin)
		if covered || err != nil {
			return moved, held, err
		}
	}
	moved, held, holders := p, found, 0
	for _, other := range mention.Namesakes {
		if !stat.IsOwn(found.variables[0].DCID) && !stat.IsOwn(other.DCID) && !gazetteer.IsEntity(other) {
			continue
		}
		trial, there, covered, err := m.movedTo(ctx, p, i, other)
		if err != nil || !there.Found {
			return p, found, err
		}
		if covered && (stat.IsOwn(there.variables[0].DCID) || !mention.Overwhelming) {
			moved, held, holders = trial, there, holders+1
		}
	}
	if holders != 1 {
		return p, found, nil
	}
	return moved, held, nil
}

// movedTo tries another place for the one at i, and reports whether the measure has data there.
func (m *Mapper) movedTo(ctx context.Context, p Parts, i int, other stat.Place) (Parts, measure, bool, error) {
	p.Places = slices.Clone(p.Places)
	p.Places[i] = gazetteer.Mention{Place: other}
	there, err := m.measure(ctx, p)
	if err != nil || !there.Found {
		return p, there, false, err
	}
	covered, err := m.coversLocally(there.variables[0].DCID, []string{other.DCID})
	return p, there, covered, err
}
