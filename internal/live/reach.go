package live

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"rigor/datacommons"
	"rigor/index/gazetteer"
	"rigor/stat"
)

const (
	maxCandidates = 20
	// maxPhraseBytes keeps whole passages of a user's text from being sent as a name.
	maxPhraseBytes = 300
	// maxPrefetched is the most keys whose existence is learnt by fetching their series.
	maxPrefetched = 100
)

// placesFor returns the places that a name or a DCID may mean, in the service's order, with their
// names, types and ancestors, and with populations where there are several. The service may guess:
// a caller must check that a candidate fits. It takes two round trips, as does variablesFor.
func (s *Service) placesFor(ctx context.Context, description string) ([]stat.Place, error) {
	if mayBeDCID(description) {
		return s.places.all(ctx, description)
	}
	candidates, err := resolve(ctx, s.names, description)
	if err != nil {
		return nil, err
	}
	var dcids []string
	for _, c := range candidates[:min(len(candidates), maxCandidates)] {
		dcids = append(dcids, c.DCID)
	}
	var counting sync.WaitGroup
	var countErr error
	populations := make([]int64, len(dcids))
	if len(dcids) > 1 {
		counting.Go(func() { populations, countErr = s.headcounts.all(ctx, dcids...) })
	}
	places, err := s.places.all(ctx, dcids...)
	if counting.Wait(); err != nil || countErr != nil {
		return nil, cmp.Or(err, countErr)
	}
	for i := range places {
		places[i].DCID, places[i].Population = dcids[i], populations[i]
	}
	return places, nil
}

// variablesFor returns the variables nearest in meaning to a measure, which should name no place or
// date. They come in the service's order with their definitions, and need not have data.
func (s *Service) variablesFor(ctx context.Context, measure string) ([]stat.Variable, error) {
	if mayBeDCID(measure) {
		defined, err := s.variables.all(ctx, measure)
		return slices.DeleteFunc(defined, func(v stat.Variable) bool { return v.MeasuredProperty == "" && v.Name == "" }), err
	}
	resolved, err := resolve(ctx, s.indicators, measure)
	if err != nil {
		return nil, err
	}
	var dcids []string
	matched := map[string]datacommons.Candidate{}
	for _, c := range resolved {
		if _, seen := matched[c.DCID]; !seen && !isTopic(c) && len(dcids) < maxCandidates {
			dcids, matched[c.DCID] = append(dcids, c.DCID), c
		}
	}
	variables, err := s.variables.all(ctx, dcids...)
	for i := range variables {
		v, c := &variables[i], matched[dcids[i]]
		v.DCID, v.Name = c.DCID, cmp.Or(v.Name, c.Name)
		if sentence := c.Metadata["sentence"]; sentence != "" {
			v.Sentences = []string{sentence}
		}
	}
	return variables, err
}

func isTopic(c datacommons.Candidate) bool {
	return slices.Contains(c.TypeOf, "Topic") || strings.HasPrefix(c.DCID, "dc/topic/")
}

func resolve(ctx context.Context, l *lookup[string, []datacommons.Candidate], phrase string) ([]datacommons.Candidate, error) {
	// A reply names its phrase, and would not repeat bytes that JSON cannot carry.
	tidy := strings.Join(strings.Fields(strings.ToValidUTF8(phrase, " ")), " ")
	if tidy == "" || len(tidy) > maxPhraseBytes {
		return nil, nil
	}
	r := l.get(ctx, []string{tidy})[0]
	return r.value, r.err
}

// exists says whether a key has data. With prefetch it fetches the series, which costs the same round
// trip and spares the next.
func (s *Service) exists(ctx context.Context, key stat.Key, prefetch bool) (bool, error) {
	if prefetch {
		r := s.series.get(ctx, []stat.Key{key})[0]
		return len(r.value) > 0, r.err
	}
	r := s.existence.get(ctx, []stat.Key{key})[0]
	return r.value, r.err
}

type family struct{ parent, childType string }

// A Gazetteer lists the places of a type that lie anywhere inside parent, in order of DCID.
type Gazetteer interface {
	Children(ctx context.Context, parent, childType string) ([]stat.Place, error)
}

// Beside returns a gazetteer that adds the service's places to those of a local one.
func (s *Service) Beside(local Gazetteer) Gazetteer { return beside{local, s} }

type beside struct {
	local   Gazetteer
	service *Service
}

// Children fails where the service does, since a ranking of some of the places would be wrong.
func (b beside) Children(ctx context.Context, parent, childType string) ([]stat.Place, error) {
	children, err := b.local.Children(ctx, parent, childType)
	if err != nil || stat.IsOwn(parent) || isWhole(children, childType) {
		return children, err
	}
	r := b.service.children.get(ctx, []family{{parent, childType}})[0]
	if r.err != nil {
		return nil, r.err
	}
	children = slices.Concat(children, r.value)
	slices.SortStableFunc(children, func(a, b stat.Place) int { return strings.Compare(a.DCID, b.DCID) })
	return slices.CompactFunc(children, func(a, b stat.Place) bool { return a.DCID == b.DCID }), nil
}

// isWhole holds for the lists that the built-in data has in full, and for a type that an import made up.
func isWhole(children []stat.Place, childType string) bool {
	if len(children) == 0 {
		return false
	}
	all := func(prefix string) bool {
		return !slices.ContainsFunc(children, func(p stat.Place) bool { return !strings.HasPrefix(p.DCID, prefix) })
	}
	switch childType {
	case "Continent", "Country":
		return true
	case "State", "County":
		return all("geoId/")
	}
	return all(stat.OwnPrefix) && gazetteer.IsEntity(children[0])
}

func (s *Service) fetchChildren(ctx context.Context, one []family) (map[family][]stat.Place, error) {
	children, err := s.client.Children(ctx, one[0].parent, one[0].childType)
	return map[family][]stat.Place{one[0]: children}, err
}
