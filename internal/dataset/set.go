package dataset

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/maypok86/otter/v2"

	"rigor/stat"
)

// The bounds of a Set's caches, which come to some tens of megabytes.
const (
	cachedEntries  = 50_000
	cachedPlaceIDs = 200_000
	cachedPoints   = 1_000_000
)

// A Set reads datasets as one catalogue and one stat.Source. It is immutable and safe for
// concurrent use. What it returns is shared: treat it as read-only.
type Set struct {
	datasets []*Dataset

	variables func(dcid string) (stat.Variable, error)
	places    func(dcid string) (stat.Place, error)
	topics    func(dcid string) (stat.Topic, error)
	children  func(familyKey) ([]stat.Place, error)
	observers func(variable string) ([]*Dataset, error)
	observed  func(variable string) (map[string]bool, error)
	facets    func(facetKey) (stat.Facet, error)
	series    func(stat.Key) ([]stat.Series, error)
}

// NewSet joins datasets: the snapshot first, then imports, oldest first. The caller closes them.
func NewSet(datasets ...*Dataset) *Set {
	s := &Set{datasets: slices.Clone(datasets)}
	s.variables = cached(cachedEntries, nil, merged(s.datasets, variableTable, mergeVariables))
	s.places = cached(cachedEntries, nil, merged(s.datasets, placeTable, mergePlaces))
	s.topics = cached(cachedEntries, nil, merged(s.datasets, topicTable, mergeTopics))
	s.children = cached(cachedEntries, func(places []stat.Place) int { return len(places) }, s.readChildren)
	s.observers = cached(cachedEntries, nil, s.readObservers)
	s.observed = cached(cachedPlaceIDs, func(places map[string]bool) int { return len(places) }, s.readObserved)
	s.facets = cached(cachedEntries, nil, s.readFacet)
	s.series = cached(cachedPoints, weighSeries, s.readSeries)
	return s
}

// cached remembers read's answers, up to a total weight. Without weigh, each counts as one.
func cached[K comparable, V any](limit uint64, weigh func(V) int, read func(K) (V, error)) func(K) (V, error) {
	cache := sync.OnceValue(func() *otter.Cache[K, V] {
		return otter.Must(&otter.Options[K, V]{MaximumWeight: limit, Weigher: func(_ K, value V) uint32 {
			if weigh == nil {
				return 1
			}
			return uint32(1 + weigh(value))
		}})
	})
	return func(key K) (V, error) {
		if value, ok := cache().GetIfPresent(key); ok {
			return value, nil
		}
		value, err := read(key)
		if err == nil {
			cache().Set(key, value)
		}
		return value, err
	}
}

// merged reads a key's documents from all datasets as one, which is zero where none has it.
func merged[T any](datasets []*Dataset, t table, merge func(T, T) T) func(key string) (T, error) {
	return func(key string) (all T, err error) {
		first := true
		for _, d := range datasets {
			switch doc, found, err := document[T](d, t, key); {
			case err != nil:
				return doc, err
			case found && first:
				all, first = doc, false
			case found:
				all = merge(all, doc)
			}
		}
		return all, nil
	}
}

// Datasets lists the members, in the order that NewSet was given.
func (s *Set) Datasets() []*Dataset { return slices.Clone(s.datasets) }

// Variable returns the merged entry, and whether there is one.
func (s *Set) Variable(dcid string) (stat.Variable, bool, error) {
	v, err := s.variables(dcid)
	return v, v.DCID != "", err
}

// Place returns the merged entry, and whether there is one.
func (s *Set) Place(dcid string) (stat.Place, bool, error) {
	p, err := s.places(dcid)
	return p, p.DCID != "", err
}

// Topic returns the merged entry, and whether there is one.
func (s *Set) Topic(dcid string) (stat.Topic, bool, error) {
	t, err := s.topics(dcid)
	return t, t.DCID != "", err
}

// Topics lists every topic once, merged, the first dataset's first.
func (s *Set) Topics() iter.Seq2[stat.Topic, error] {
	return func(yield func(stat.Topic, error) bool) {
		var order []string
		topics := map[string]stat.Topic{}
		for _, d := range s.datasets {
			for t, err := range d.Topics() {
				if err != nil {
					yield(t, err)
					return
				}
				if earlier, seen := topics[t.DCID]; seen {
					t = mergeTopics(earlier, t)
				} else {
					order = append(order, t.DCID)
				}
				topics[t.DCID] = t
			}
		}
		for _, dcid := range order {
			if !yield(topics[dcid], nil) {
				return
			}
		}
	}
}

type familyKey struct{ parent, childType string }

// Children lists the places of a type that lie anywhere inside parent, in order of DCID.
func (s *Set) Children(parent, childType string) ([]stat.Place, error) {
	places, err := s.children(familyKey{parent, childType})
	return slices.Clone(places), err
}

func (s *Set) readChildren(family familyKey) ([]stat.Place, error) {
	list := merged(s.datasets, childTable, func(a, b []string) []string { return unite(a, b) })
	typed, err := list(childKey(family.parent, family.childType))
	if err != nil {
		return nil, err
	}
	untyped, err := list(childKey(family.parent, ""))
	if err != nil {
		return nil, err
	}
	var children []stat.Place
	for _, dcid := range unite(typed, untyped) {
		place, err := s.places(dcid)
		if err != nil {
			return nil, err
		}
		if slices.Contains(place.Types, family.childType) {
			children = append(children, place)
		}
	}
	slices.SortFunc(children, func(a, b stat.Place) int { return strings.Compare(a.DCID, b.DCID) })
	return children, nil
}
