package live

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"github.com/maypok86/otter/v2"

	"rigor/datacommons"
)

const (
	// gathering is how long a key waits for others to share its request.
	gathering = 2 * time.Millisecond
	// memoryBytes bounds each kind of reply in memory, as it would be written on disk.
	memoryBytes = 16 << 20
	// maxSingled is the largest refused batch whose keys are then tried one by one.
	maxSingled = 16
)

// A lookup answers one kind of question by key: from memory, from disk, by waiting for a request
// that is under way, or else by a request that it shares with whoever asks at about the same time.
type lookup[K comparable, V any] struct {
	service *Service
	kind    string
	// fetch leaves out the keys of which the service knows nothing. That, too, is remembered.
	fetch   func(context.Context, []K) (map[K]V, error)
	batches func([]K) [][]K
	// divide parts a large batch that the service refused. It may be nil.
	divide func([]K) [][]K

	mu      sync.Mutex
	memory  *otter.Cache[K, *answer[V]]
	pending map[K]*answer[V]
	queue   []K
}

// An answer may be read once ready is closed.
type answer[V any] struct {
	ready   chan struct{}
	value   V
	err     error
	fetched time.Time
	bytes   int
}

// A result is what one caller gets for one key. Its value is shared with others.
type result[V any] struct {
	value V
	err   error
}

// get returns a result for each key, in order. A caller that gives up leaves the request to the others.
func (l *lookup[K, V]) get(ctx context.Context, keys []K) []result[V] {
	afresh := wantsFresh(ctx)
	results := make([]result[V], len(keys))
	if err := ctx.Err(); err != nil {
		for i := range results {
			results[i].err = err
		}
		return results
	}
	answers, claimed := l.claim(keys, afresh)
	if len(claimed) > 0 && !afresh {
		claimed = l.recall(claimed)
	}
	l.enqueue(claimed)
	for i, a := range answers {
		select {
		case <-a.ready:
			results[i] = result[V]{a.value, a.err}
		case <-ctx.Done():
			results[i].err = ctx.Err()
		}
	}
	return results
}

// all is get for callers that can do nothing with some of the values.
func (l *lookup[K, V]) all(ctx context.Context, keys ...K) ([]V, error) {
	values := make([]V, len(keys))
	for i, r := range l.get(ctx, keys) {
		if r.err != nil {
			return nil, r.err
		}
		values[i] = r.value
	}
	return values, nil
}

// claim returns each key's answer, and the keys that nobody else is working on.
func (l *lookup[K, V]) claim(keys []K, afresh bool) (answers []*answer[V], claimed []K) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.memory == nil {
		l.pending = map[K]*answer[V]{}
		l.memory = otter.Must(&otter.Options[K, *answer[V]]{MaximumWeight: memoryBytes, Weigher: func(_ K, a *answer[V]) uint32 {
			const overhead = 300
			return uint32(overhead + a.bytes)
		}})
	}
	for _, key := range keys {
		a, known := l.memory.GetIfPresent(key)
		if !known || afresh || !l.service.disk.young(a.fetched) {
			if a = l.pending[key]; a == nil {
				a = &answer[V]{ready: make(chan struct{})}
				l.pending[key], claimed = a, append(claimed, key)
			}
		}
		answers = append(answers, a)
	}
	return answers, claimed
}

// recall settles the keys that are on disk, and returns the others.
func (l *lookup[K, V]) recall(keys []K) (missing []K) {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = l.diskKey(key)
	}
	records := l.service.disk.read(names)
	for i, key := range keys {
		var value V
		if r, found := records[names[i]]; found && json.Unmarshal(r.doc, &value) == nil {
			l.settle(key, value, r, nil)
		} else {
			missing = append(missing, key)
		}
	}
	return missing
}

func (l *lookup[K, V]) diskKey(key K) string {
	return fmt.Sprintf("%s %s %q", l.service.client.URL(), l.kind, any(key))
}

func (l *lookup[K, V]) enqueue(keys []K) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queue) == 0 && len(keys) > 0 {
		time.AfterFunc(gathering, l.flush)
	}
	l.queue = append(l.queue, keys...)
}

func (l *lookup[K, V]) flush() {
	l.mu.Lock()
	keys := l.queue
	l.queue = nil
	l.mu.Unlock()
	for _, batch := range l.batches(keys) {
		go l.request(batch)
	}
}

// request settles a batch. Where the service refuses it, its parts are tried, so that one bad key
// does not fail its neighbours.
func (l *lookup[K, V]) request(batch []K) {
	values, err := l.fetch(l.service.life, batch)
	if parts := l.parts(batch); len(parts) > 1 && datacommons.Refused(err) {
		for _, part := range parts {
			go l.request(part)
		}
		return
	}
	records := map[string]record{}
	if err == nil {
		now := time.Now()
		for _, key := range batch {
			doc, _ := json.Marshal(values[key]) // What was read from JSON can be written as JSON.
			records[l.diskKey(key)] = record{now, doc}
		}
		l.service.disk.write(records) // First, since a process may end as soon as it has its answers.
	}
	for _, key := range batch {
		l.settle(key, values[key], records[l.diskKey(key)], err)
	}
}

func (l *lookup[K, V]) parts(batch []K) [][]K {
	switch {
	case len(batch) <= maxSingled:
		return chunksOf[K](1)(batch)
	case l.divide != nil:
		return l.divide(batch)
	}
	return nil
}

func (l *lookup[K, V]) settle(key K, value V, r record, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.pending[key]
	delete(l.pending, key)
	if a.err = err; err == nil {
		a.value, a.fetched, a.bytes = value, r.fetched, len(r.doc)
		l.memory.Set(key, a)
	}
	close(a.ready)
}
