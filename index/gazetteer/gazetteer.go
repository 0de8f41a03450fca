// Package gazetteer finds the places that a text names. Where a name has several bearers and the
// text does not choose, or the place is one that rigor has no DCID for, it says so.
package gazetteer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/maypok86/otter/v2"

	"rigor/internal/dataset"
	"rigor/internal/lex"
	"rigor/stat"
)

const cachedNames = 20_000

// An Index finds the places of a set of datasets. It is safe for concurrent use.
type Index struct {
	set    *dataset.Set
	shards []*shard
	names  *otter.Cache[string, entries]
	remote Remote // Nil where only local data is used.
}

// A Context is what the caller knows beyond the text.
type Context struct {
	// Places are already in play, as those of earlier sentences are. They settle namesakes.
	Places []stat.Place
	// ChildType is the type of place asked for within the one named: "counties in Georgia".
	ChildType string
	// Question says that the text is a short request, typed in any case, that should name a place.
	// A doubtful name then counts if there is no other.
	Question bool
	// Measure reports whether a word belongs to some measure's name. It may be nil.
	Measure func(word string) bool
}

// A Mention is a stretch of text that names a place.
type Mention struct {
	// Start and End are byte offsets. They take in a container: "Portland, Maine".
	Start, End int
	// Place is zero if the mention is declined.
	Place stat.Place
	// Reason is ambiguous for namesakes in doubt, and no_place for a place without a DCID.
	Reason      stat.Reason
	Explanation string
	// Candidates are the places that a declined mention might mean, the likeliest first.
	Candidates []stat.Candidate
	// Namesakes are the name's other bearers, among which data may yet choose.
	// Overwhelming says that the likeliest is a state, a country or a great city.
	Namesakes    []stat.Place
	Overwhelming bool
	// Twin is the very same territory under another DCID, which may be the one with data. It may be nil.
	Twin *stat.Place
	// Lookups are what a service could be asked about the name, and Pending says that it has not been.
	Lookups []string
	Pending bool

	// Demonym marks "Kenyan" and "Texans".
	Demonym bool
	// Doubtful marks words that may well belong to the measure instead: "born in Mexico", "in Narnia".
	Doubtful bool
}

// Open opens each dataset's index of places, building any that is missing.
func Open(ctx context.Context, set *dataset.Set, progress stat.ProgressFunc) (*Index, error) {
	x := &Index{set: set, names: otter.Must(&otter.Options[string, entries]{MaximumSize: cachedNames})}
	for _, d := range set.Datasets() {
		s, err := openShard(ctx, d, progress)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("index the places of %s: %w", d.Info().Name, err), x.Close())
		}
		x.shards = append(x.shards, s)
	}
	return x, nil
}

// Close releases the files. No search may be running.
func (x *Index) Close() error {
	var errs []error
	for _, s := range x.shards {
		errs = append(errs, s.close())
	}
	return errors.Join(errs...)
}

// Find returns the places that text names, in order. It fails only if the data cannot be read.
func (x *Index) Find(text string, c Context) ([]Mention, error) {
	f := &finder{Index: x, Context: c, Tokens: lex.Split(text), text: text}
	spans := f.choose(f.join(f.scan()))
	f.settle(spans)
	mentions := make([]Mention, len(spans))
	for i, s := range spans {
		mentions[i] = f.mention(s)
	}
	return mentions, f.err
}

// A finder reads one text. Its lookups keep their first error, and find nothing when they fail.
type finder struct {
	*Index
	Context
	lex.Tokens
	text     string
	mendings int
	err      error
}

func (f *finder) check(err error) bool {
	if f.err == nil {
		f.err = err
	}
	return err == nil
}

// has asks the term dictionaries, which turn most words away in well under a microsecond.
func (f *finder) has(field string, key []byte) bool {
	return slices.ContainsFunc(f.shards, func(s *shard) bool {
		found, err := s.terms[field].Contains(key)
		return f.check(err) && found
	})
}

func (f *finder) place(dcid string) (stat.Place, bool) {
	place, found, err := f.set.Place(dcid)
	return place, f.check(err) && found
}

// bearers returns the places with a name, merged by DCID. The result is shared.
func (f *finder) bearers(key string) entries {
	if found, ok := f.names.GetIfPresent(key); ok {
		return found
	}
	found := f.withStyledTwins(f.everyBearer(key).ranked(), key)
	if f.err == nil {
		f.names.Set(key, found)
	}
	return found
}

// everyBearer keeps all the entries for one territory, such as a city and the county that it fills.
func (f *finder) everyBearer(key string) entries {
	var found entries
	for _, id := range f.filed(nameField, key) {
		if place, ok := parseUnresolved(id); ok {
			country, _ := f.place(place.Parents[0])
			place.Parents = append(place.Parents, country.Parents...)
			found = append(found, entry{Place: place, role: asName})
		} else if place, ok := f.place(id); ok {
			found = append(found, entry{Place: place, role: roleOf(place, key)})
		}
	}
	return found
}

// filed lists the IDs of the documents that have a key in a field, in order.
func (f *finder) filed(field, key string) (ids []string) {
	for _, s := range f.shards {
		more, err := s.filed(field, key)
		f.check(err)
		ids = append(ids, more...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
