package live

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"rigor/internal/dataset"
	"rigor/stat"
)

// Combined is the local data and the service as one stat.Source.
type Combined struct {
	local   *dataset.Set
	service *Service
}

// Over lays the service over local data. It is cheap, so each version of that data may have its own.
func (s *Service) Over(local *dataset.Set) Combined { return Combined{local, s} }

// Observe implements stat.Source. Live rows supersede the snapshot's for the same period, and a
// user's own come first. Where the service fails, the local series stand beside its error, so
// they can verify a claim but not contradict it.
func (c Combined) Observe(ctx context.Context, keys []stat.Key) []stat.Found {
	var remote []stat.Found
	var variables map[string]result[stat.Variable]
	var places map[string]result[stat.Place]
	var all sync.WaitGroup
	public := slices.DeleteFunc(slices.Clone(keys), isOwn)
	all.Go(func() { remote = c.service.Observe(ctx, public) })
	all.Go(func() {
		variables = describe(ctx, public, func(k stat.Key) string { return k.Variable }, c.local.Variable, c.service.variables)
	})
	all.Go(func() {
		places = describe(ctx, public, func(k stat.Key) string { return k.Place }, c.local.Place, c.service.places)
	})
	found := c.local.Observe(ctx, keys)
	all.Wait()
	for i, key := range keys {
		if isOwn(key) {
			continue
		}
		live := remote[0]
		remote, found[i].Err = remote[1:], cmp.Or(found[i].Err, live.Err)
		if len(live.Series) == 0 {
			continue
		}
		// A series' unit may be written only in its variable's name, so that is needed; a place's is not.
		variable := variables[key.Variable]
		if err := cmp.Or(variable.err, c.complete(live.Series, variable.value, places[key.Place].value)); err != nil {
			found[i].Err = cmp.Or(found[i].Err, err)
			continue
		}
		found[i].Series = ownFirst(dataset.Supersede(live.Series, found[i].Series))
	}
	return found
}

// isOwn keys are the user's business, and the service could not know them.
func isOwn(key stat.Key) bool { return stat.IsOwn(key.Variable) || stat.IsOwn(key.Place) }

// describe finds the entry of each key's variable or place: the local one, unless it has no name.
func describe[T interface{ Ref() stat.Ref }](
	ctx context.Context, keys []stat.Key, dcidOf func(stat.Key) string, local func(string) (T, bool, error), remote *lookup[string, T],
) map[string]result[T] {
	entries := map[string]result[T]{}
	var nameless []string
	for _, key := range keys {
		dcid := dcidOf(key)
		if _, seen := entries[dcid]; seen {
			continue
		}
		entry, _, err := local(dcid)
		if entries[dcid] = (result[T]{entry, err}); !isNamed(entry.Ref()) {
			nameless = append(nameless, dcid)
		}
	}
	for i, r := range remote.get(ctx, nameless) {
		if r.err != nil || isNamed(r.value.Ref()) {
			entries[nameless[i]] = r
		}
	}
	return entries
}

func isNamed(ref stat.Ref) bool { return ref.Name != ref.DCID }

// complete names live series and fills their facets' gaps, as local ones are.
func (c Combined) complete(all []stat.Series, variable stat.Variable, place stat.Place) (err error) {
	for i := range all {
		s := &all[i]
		s.Variable.Name, s.Place.Name = cmp.Or(variable.Ref().Name, s.Variable.Name), cmp.Or(place.Name, s.Place.Name)
		if s.Facet, err = c.local.CompleteFacet(s.Facet, variable.Unit); err != nil {
			return err
		}
	}
	return nil
}

func ownFirst(all []stat.Series) []stat.Series {
	own := func(s stat.Series) bool { return s.Facet.Origin == stat.OriginImport }
	others := slices.DeleteFunc(slices.Clone(all), own)
	return append(slices.DeleteFunc(all, func(s stat.Series) bool { return !own(s) }), others...)
}
