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

// withHolder moves a place that has no data for the measure to its one namesake that has. Only a
// user's own data counts: a gap in public data does not show which Springfield was meant.
func (m *Mapper) withHolder(ctx context.Context, p Parts, i int, found measure) (Parts, measure, error) {
	mention := p.Places[i]
	if len(mention.Namesakes) == 0 || p.ChildType != "" {
		return p, found, nil
	}
	if covered, err := m.coversLocally(found.variables[0].DCID, []string{mention.Place.DCID}); covered || err != nil {
		return p, found, err
	}
	moved, held, holders := p, found, 0
	for _, other := range mention.Namesakes {
		if !stat.IsOwn(found.variables[0].DCID) && !stat.IsOwn(other.DCID) && !gazetteer.IsEntity(other) {
			continue
		}
		trial := p
		trial.Places = slices.Clone(p.Places)
		trial.Places[i] = gazetteer.Mention{Place: other}
		there, err := m.measure(ctx, trial)
		if err != nil || !there.Found {
			return p, found, err
		}
		dcid := there.variables[0].DCID
		covered, err := m.coversLocally(dcid, []string{other.DCID})
		if err != nil {
			return p, found, err
		}
		if covered && (stat.IsOwn(dcid) || !mention.Overwhelming) {
			moved, held, holders = trial, there, holders+1
		}
	}
	if holders != 1 {
		return p, found, nil
	}
	return moved, held, nil
}
