package live

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rigor/datacommons"
	"rigor/stat"
)

const (
	maxCandidates = 20
	// maxPhraseBytes keeps whole passages of a user's text from being sent as a name.
	maxPhraseBytes = 300
	// maxPrefetched is the most keys whose existence is learnt by fetching their series.
	maxPrefetched = 20
)

// Places returns for each name the places that it may mean, in the service's order, with their
// names, types and ancestors. The service may guess: a caller must check that a candidate fits.
// It takes two round trips, as does Variables, so call the two at the same time.
func (s *Service) Places(ctx context.Context, names []string) ([][]stat.Place, error) {
	resolved, err := resolve(ctx, s.names, names...)
	if err != nil {
		return nil, err
	}
	var dcids []string
	var owners []int
	for i, candidates := range resolved {
		for _, c := range candidates[:min(len(candidates), maxCandidates)] {
			dcids, owners = append(dcids, c.DCID), append(owners, i)
		}
	}
	places, err := s.places.all(ctx, dcids...)
	if err != nil {
		return nil, err
	}
	byName := make([][]stat.Place, len(names))
	for i, place := range places {
		place.DCID = dcids[i] // A namesake that the graph lacks still makes a name ambiguous.
		byName[owners[i]] = append(byName[owners[i]], place)
	}
	return byName, nil
}

// Variables returns the variables nearest in meaning to a measure, which should name no place or
// date. They come in the service's order with their definitions, and need not have data.
func (s *Service) Variables(ctx context.Context, measure string) ([]stat.Variable, error) {
	resolved, err := resolve(ctx, s.indicators, measure)
	if err != nil {
		return nil, err
	}
	var dcids []string
	matched := map[string]datacommons.Candidate{}
	for _, c := range resolved[0] {
		if _, seen := matched[c.DCID]; !seen && !isTopic(c) && len(dcids) < maxCandidates {
			dcids, matched[c.DCID] = append(dcids, c.DCID), c
		}
	}
	variables, err := s.Define(ctx, dcids)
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

func resolve(ctx context.Context, l *lookup[string, []datacommons.Candidate], phrases ...string) ([][]datacommons.Candidate, error) {
	tidy := make([]string, len(phrases))
	for i, phrase := range phrases {
		// A reply names its phrase, and would not repeat bytes that JSON cannot carry.
		tidy[i] = strings.Join(strings.Fields(strings.ToValidUTF8(phrase, " ")), " ")
		if tidy[i] == "" || len(tidy[i]) > maxPhraseBytes {
			return nil, stat.Errorf(stat.ErrInvalid, "a name to look up must have from 1 to %d bytes", maxPhraseBytes)
		}
	}
	return l.all(ctx, tidy...)
}

// Define returns each DCID's definition, or a zero Variable where the service has none.
func (s *Service) Define(ctx context.Context, dcids []string) ([]stat.Variable, error) {
	return s.variables.all(ctx, dcids...)
}

// Exists says of each key whether it has data. For a few keys it fetches the series themselves,
// which costs the same round trip and spares the next.
func (s *Service) Exists(ctx context.Context, keys []stat.Key) ([]bool, error) {
	if len(keys) > maxPrefetched {
		return s.existence.all(ctx, keys...)
	}
	all, err := s.series.all(ctx, keys...)
	var exists []bool
	for _, series := range all {
		exists = append(exists, len(series) > 0)
	}
	return exists, err
}

type family struct{ parent, childType string }

// Children lists the places of a type that lie anywhere inside parent, in order of DCID.
func (s *Service) Children(ctx context.Context, parent, childType string) ([]stat.Place, error) {
	r := s.children.get(ctx, []family{{parent, childType}})[0]
	return slices.Clone(r.value), r.err
}

func (s *Service) fetchChildren(ctx context.Context, one []family) (map[family][]stat.Place, error) {
	children, err := s.client.Children(ctx, one[0].parent, one[0].childType)
	return map[family][]stat.Place{one[0]: children}, err
}
