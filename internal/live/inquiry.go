package live

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"rigor/stat"
)

// The most that one text may ask. What lies past a limit gets an error of the class stat.ErrTooLarge.
const (
	maxNames    = 200
	maxMeasures = 100
	maxKeys     = 2000
)

// An Inquiry gathers one text's needs, so that they travel together. The text is read with the
// answers so far, which notes what is wanted; Fetch asks for all of that; and the text is read again.
// It is not safe for concurrent use.
type Inquiry struct {
	service *Service
	// prefetch has existence learnt from the series themselves, which will be needed next.
	prefetch bool
	// guessed says that a reading leant on an answer to come, sober that none may, and ended that
	// nothing more will be asked.
	guessed, sober, ended bool

	places    ledger[string, []stat.Place]
	variables ledger[string, []stat.Variable]
	existence ledger[stat.Key, bool]
}

// A ledger holds one kind of question.
type ledger[K comparable, V any] struct {
	limit   int
	wanted  map[K]bool
	answers map[K]result[V]
}

func newLedger[K comparable, V any](limit int) ledger[K, V] {
	return ledger[K, V]{limit, map[K]bool{}, map[K]result[V]{}}
}

// Inquire starts an inquiry. Prefetch says that the series of what it finds will be read.
func (s *Service) Inquire(prefetch bool) *Inquiry {
	return &Inquiry{
		service: s, prefetch: prefetch,
		places:    newLedger[string, []stat.Place](maxNames),
		variables: newLedger[string, []stat.Variable](maxMeasures),
		existence: newLedger[stat.Key, bool](maxKeys),
	}
}

func (l *ledger[K, V]) want(key K, ended bool) (V, error) {
	r, answered := l.answers[key]
	switch {
	case answered, l.wanted[key]:
	case ended || len(l.wanted)+len(l.answers) >= l.limit:
		r.err = stat.Errorf(stat.ErrTooLarge, "the text needs more lookups than Data Commons is sent at once; check it in parts")
		l.answers[key] = r
	default:
		l.wanted[key] = true
	}
	return r.value, r.err
}

// fetch asks for each wanted key by itself, so that each has its own error. The service batches them.
func (l *ledger[K, V]) fetch(all *sync.WaitGroup, get func(K) (V, error)) {
	var mu sync.Mutex
	for _, key := range slices.Collect(maps.Keys(l.wanted)) {
		all.Go(func() {
			value, err := get(key)
			mu.Lock()
			defer mu.Unlock()
			l.answers[key] = result[V]{value, err}
		})
	}
	clear(l.wanted)
}

// Places returns the answer for a name or a DCID, if there is one. It asks nothing: see WantPlaces.
func (q *Inquiry) Places(description string) (places []stat.Place, pending bool, err error) {
	r, answered := q.places.answers[description]
	pending = !answered && !q.sober
	q.guessed = q.guessed || pending
	return r.value, pending, r.err
}

// WantPlaces notes that a claim depends on the answer for a name or a DCID.
func (q *Inquiry) WantPlaces(description string) error {
	_, err := q.places.want(description, q.ended)
	return err
}

// Variables returns the candidates for a measure or a DCID: none, until they have been fetched.
func (q *Inquiry) Variables(measure string) ([]stat.Variable, error) {
	return q.variables.want(measure, q.ended)
}

// Exists reports whether the service has data for the key: false, until that has been fetched.
func (q *Inquiry) Exists(key stat.Key) (bool, error) {
	if isOwn(key) {
		return false, nil
	}
	return q.existence.want(key, q.ended)
}

// Wants reports whether the last reading noted something to fetch.
func (q *Inquiry) Wants() bool {
	return len(q.places.wanted)+len(q.variables.wanted)+len(q.existence.wanted) > 0
}

// StopGuessing makes names that nobody has wanted unknown, and no longer pending. It reports whether the
// last reading met one, and so has to be made again.
func (q *Inquiry) StopGuessing() (guessed bool) {
	guessed, q.guessed, q.sober = q.guessed, false, true
	return guessed
}

// End refuses further wants.
func (q *Inquiry) End() { q.sober, q.ended = true, true }

// Fetch asks for all that is wanted, at the same time.
func (q *Inquiry) Fetch(ctx context.Context) {
	s := q.service
	var all sync.WaitGroup
	q.places.fetch(&all, func(description string) ([]stat.Place, error) { return s.placesFor(ctx, description) })
	q.variables.fetch(&all, func(measure string) ([]stat.Variable, error) { return s.variablesFor(ctx, measure) })
	prefetch := q.prefetch && len(q.existence.wanted) <= maxPrefetched
	q.existence.fetch(&all, func(key stat.Key) (bool, error) { return s.exists(ctx, key, prefetch) })
	all.Wait()
	q.guessed = false
}

func mayBeDCID(text string) bool {
	return strings.ContainsAny(text, "/_") && !strings.Contains(text, " ")
}
