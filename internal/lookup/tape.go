// Package lookup makes a report's lookups, as typed tools, and keeps what they found for a replay.
package lookup

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/s2"

	"rigor/stat"
	"rigor/templates"
)

// A Tape is a source that asks another for each key once, and remembers the answer. Keys are DCIDs,
// so all wordings of a question share an entry, also while it is in flight. It is safe for concurrent use.
type Tape struct {
	// source and places are nil on a tape that is only played.
	source stat.Source
	places templates.Gazetteer

	mu       sync.Mutex
	entries  map[stat.Key]*entry
	children map[family][]stat.Place
}

type family struct{ Parent, ChildType string }

// An entry may be read once ready is closed.
type entry struct {
	ready chan struct{}
	stat.Found
}

// stored is a tape as it is kept.
type stored struct {
	Series   map[stat.Key][]stat.Series
	Failures map[stat.Key]string
	Children map[family][]stat.Place
}

var errNotOnTape = errors.New("the report holds no rows for it")

// NewTape returns an empty tape that records what it asks of source and places.
func NewTape(source stat.Source, places templates.Gazetteer) *Tape {
	return &Tape{source: source, places: places, entries: map[stat.Key]*entry{}, children: map[family][]stat.Place{}}
}

// Play returns a tape that answers from data alone, failures included.
func Play(data []byte) (*Tape, error) {
	t := NewTape(nil, nil)
	return t, t.Load(data)
}

// Load adds what Bytes wrote. A tape that records leaves the failures out, to try them again.
func (t *Tape) Load(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	var s stored
	if err := gob.NewDecoder(s2.NewReader(bytes.NewReader(data))).Decode(&s); err != nil {
		return fmt.Errorf("read the report's stored rows: %w", err)
	}
	ready := make(chan struct{})
	close(ready)
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, series := range s.Series {
		if failure, failed := s.Failures[key]; !failed {
			t.entries[key] = &entry{ready, stat.Found{Series: series}}
		} else if t.source == nil {
			t.entries[key] = &entry{ready, stat.Found{Series: series, Err: errors.New(failure)}}
		}
	}
	for f, children := range s.Children {
		t.children[f] = children
	}
	return nil
}

// Bytes returns the answers that have come in, compressed.
func (t *Tape) Bytes() ([]byte, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := stored{Series: map[stat.Key][]stat.Series{}, Failures: map[stat.Key]string{}, Children: t.children}
	for key, e := range t.entries {
		select {
		case <-e.ready:
			if s.Series[key] = e.Series; e.Err != nil {
				s.Failures[key] = e.Err.Error()
			}
		default:
		}
	}
	var data bytes.Buffer
	packed := s2.NewWriter(&data, s2.WriterConcurrency(1), s2.WriterBetterCompression(), s2.WriterBlockSize(64<<10))
	err := errors.Join(gob.NewEncoder(packed).Encode(s), packed.Close())
	return data.Bytes(), err
}

// Observe implements stat.Source. Callers that share a tape must share ctx, since one waits for another's request.
func (t *Tape) Observe(ctx context.Context, keys []stat.Key) []stat.Found {
	entries := make([]*entry, len(keys))
	var missing []stat.Key
	var claimed []*entry
	t.mu.Lock()
	for i, key := range keys {
		if t.entries[key] == nil {
			t.entries[key] = &entry{make(chan struct{}), stat.Found{Err: errNotOnTape}}
			missing, claimed = append(missing, key), append(claimed, t.entries[key])
		}
		entries[i] = t.entries[key]
	}
	t.mu.Unlock()

	if len(missing) > 0 && t.source != nil {
		for i, found := range t.source.Observe(ctx, missing) {
			claimed[i].Found = found
		}
	}
	for _, e := range claimed {
		close(e.ready)
	}
	found := make([]stat.Found, len(keys))
	for i, e := range entries {
		<-e.ready
		found[i] = e.Found
	}
	return found
}

// Children implements templates.Gazetteer.
func (t *Tape) Children(ctx context.Context, parent, childType string) ([]stat.Place, error) {
	f := family{parent, childType}
	t.mu.Lock()
	children, known := t.children[f]
	t.mu.Unlock()
	if known {
		return children, nil
	}
	if t.places == nil {
		return nil, errNotOnTape
	}
	whole, err := t.places.Children(ctx, parent, childType)
	if err != nil {
		return nil, err
	}
	for _, child := range whole {
		children = append(children, stat.Place{DCID: child.DCID, Name: child.Name})
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.children[f] = children
	return children, nil
}

// Runner runs queries against the tape.
func (t *Tape) Runner() *templates.Runner { return templates.New(t, t) }
