// Package live makes Data Commons a source of statistics, and a catalogue of what the local index
// lacks. Lookups are batched, shared while in flight and cached on disk; failures never are cached.
package live

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"rigor/datacommons"
	"rigor/stat"
)

const (
	defaultMaxAge   = 24 * time.Hour
	defaultMaxBytes = 256 << 20
	namesPerRequest = 50
	placesPerCount  = 400
)

// Options say where and for how long replies are kept.
type Options struct {
	// CacheDir may be shared by processes and by services.
	CacheDir string
	// MaxAge defaults to a day, and MaxBytes to 256 MiB.
	MaxAge   time.Duration
	MaxBytes int64
}

// A Service is one Data Commons, as a stat.Source and as a catalogue. It is safe for concurrent
// use. What it returns is shared: treat it as read-only.
type Service struct {
	client *datacommons.Client
	disk   *disk
	// life governs requests, because each may serve several callers.
	life context.Context
	end  context.CancelFunc

	series     *lookup[stat.Key, []stat.Series]
	existence  *lookup[stat.Key, bool]
	headcounts *lookup[string, int64]
	variables  *lookup[string, stat.Variable]
	places     *lookup[string, stat.Place]
	names      *lookup[string, []datacommons.Candidate]
	indicators *lookup[string, []datacommons.Candidate]
	children   *lookup[family, []stat.Place]
}

// New does no I/O.
func New(client *datacommons.Client, opts Options) *Service {
	s := &Service{client: client, disk: &disk{
		path:   filepath.Join(opts.CacheDir, cacheFile),
		maxAge: cmp.Or(opts.MaxAge, defaultMaxAge), maxBytes: cmp.Or(opts.MaxBytes, defaultMaxBytes),
	}}
	s.life, s.end = context.WithCancel(context.Background())
	s.series = newLookup(s, "series", client.Series, datacommons.Batches)
	s.existence = newLookup(s, "exists", client.Exists, datacommons.Batches)
	s.series.divide, s.existence.divide = byVariable, byVariable
	s.headcounts = newLookup(s, "population", client.Populations, chunksOf[string](placesPerCount))
	s.variables = newLookup(s, "variable", client.Variables, chunksOf[string](datacommons.VariablesPerPage))
	s.places = newLookup(s, "place", client.Places, chunksOf[string](datacommons.PlacesPerPage))
	s.names = newLookup(s, "name", client.PlacesCalled, chunksOf[string](namesPerRequest))
	s.indicators = newLookup(s, "indicator", client.Indicators, chunksOf[string](namesPerRequest))
	s.children = newLookup(s, "children", s.fetchChildren, chunksOf[family](1))
	return s
}

func newLookup[K comparable, V any](s *Service, kind string, fetch func(context.Context, []K) (map[K]V, error), batches func([]K) [][]K) *lookup[K, V] {
	return &lookup[K, V]{service: s, kind: kind, fetch: fetch, batches: batches}
}

func chunksOf[K any](size int) func([]K) [][]K {
	return func(keys []K) [][]K { return slices.Collect(slices.Chunk(keys, size)) }
}

func byVariable(keys []stat.Key) [][]stat.Key {
	groups := map[string][]stat.Key{}
	for _, key := range keys {
		groups[key.Variable] = append(groups[key.Variable], key)
	}
	return slices.Collect(maps.Values(groups))
}

// Close ends the requests under way, and releases the cache.
func (s *Service) Close() error {
	s.end()
	return s.disk.close()
}

// Observe implements stat.Source. The series are whole, and named by their DCIDs.
func (s *Service) Observe(ctx context.Context, keys []stat.Key) []stat.Found {
	found := make([]stat.Found, len(keys))
	for i, r := range s.series.get(ctx, keys) {
		found[i] = stat.Found{Series: slices.Clone(r.value), Err: r.err}
	}
	return found
}

type freshKey struct{}

// Afresh makes the lookups under ctx pass over what is cached, as a replay needs.
func Afresh(ctx context.Context) context.Context { return context.WithValue(ctx, freshKey{}, true) }

func wantsFresh(ctx context.Context) bool { return ctx.Value(freshKey{}) != nil }
