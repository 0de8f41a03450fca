// Package querymap reads a question as a stat.Query: variables, places, date and template.
// It fetches no observations. Where it is unsure it declines, and the query says why.
package querymap

import (
	"context"
	"slices"
	"strings"
	"time"

	"rigor/index/gazetteer"
	"rigor/index/varsearch"
	"rigor/internal/dataset"
	"rigor/stat"
)

// MaxQuestion is the length in bytes past which a question is refused.
const MaxQuestion = 1000

// A Mapper is safe for concurrent use.
type Mapper struct {
	set       *dataset.Set
	variables *varsearch.Index
	places    *gazetteer.Index
	reach
}

// New returns a mapper over indexes of the set.
func New(set *dataset.Set, variables *varsearch.Index, places *gazetteer.Index) *Mapper {
	return &Mapper{set: set, variables: variables, places: places}
}

// Places returns the index in which the mapper finds places.
func (m *Mapper) Places() *gazetteer.Index { return m.places }

// Knows reports whether a word belongs to some measure's name.
func (m *Mapper) Knows(word string) bool { return m.variables.Knows(word) }

// Hints are what is known of a question beyond its words.
type Hints struct {
	// AsOf is the day that relative dates count from. Zero means today.
	AsOf time.Time
	// Unit is that of the figure being checked, as in varsearch.Request.
	Unit string
}

// Parts are a question that has been taken apart.
type Parts struct {
	// Measure names one variable, perhaps with words such as "per capita" or "share of".
	Measure string
	// Places may be declined mentions. A caller that has only a place sets Mention.Place.
	Places    []gazetteer.Mention
	ChildType string
	Date      stat.Span
	Basis     stat.Basis
	// Unit is as in Hints.
	Unit string
	// Template may be left empty for a point, series, compare or contained query.
	Template stat.Template
	// Stray marks a measure that may not name a statistic at all. It is not sent to a service.
	Stray bool
}

// Map reads a question. A question that is not understood gives a query with a Reason; an error
// means that the question is empty or too long, or that a search could not be made.
func (m *Mapper) Map(ctx context.Context, question string, hints Hints) (stat.Query, error) {
	question = strings.TrimSpace(question)
	if question == "" {
		return stat.Query{}, stat.Errorf(stat.ErrInvalid, "the question is empty")
	}
	if len(question) > MaxQuestion {
		return stat.Query{}, stat.Errorf(stat.ErrTooLarge, "the question is longer than %d bytes", MaxQuestion)
	}
	if hints.AsOf.IsZero() {
		hints.AsOf = time.Now()
	}
	readings, err := m.read(question, hints)
	if err != nil {
		return stat.Query{}, err
	}
	main := readings[slices.IndexFunc(readings, func(r reading) bool { return r.main })]
	return m.reaching(main.Parts, main.sendable(), func(m *Mapper) (stat.Query, error) { return m.choose(ctx, readings) })
}

// Resolve finds the variable for a question's parts, and its denominator where it needs one.
// It never answers with a topic.
func (m *Mapper) Resolve(ctx context.Context, p Parts) (stat.Query, error) {
	var measures []string
	if p.placed() {
		measures = reading{Parts: p}.sendable()
	}
	return m.reaching(p, measures, func(m *Mapper) (stat.Query, error) { return m.resolve(ctx, p) })
}
