// Package varsearch finds the variable or topic that some words name, or declines.
// Vectors and bleve propose candidates, and package rerank decides.
package varsearch

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rigor/index/varsearch/meaning"
	"rigor/internal/dataset"
	"rigor/internal/encoder"
	"rigor/stat"
)

// An Encoder turns text into unit vectors, as encoder.Encoder does. It is safe for concurrent use.
type Encoder interface {
	Encode(ctx context.Context, text string) ([]float32, error)
	EncodeTokens(ctx context.Context, text string) ([]float32, []encoder.Word, error)
}

// An Index searches the variables and topics of a set of datasets. It is safe for concurrent use.
type Index struct {
	set               *dataset.Set
	variables, topics *catalogue
}

// UnitCount is the Request.Unit for a figure that is a plain count.
const UnitCount = "count"

// MaxPhrase is the length in bytes past which a phrase is refused.
const MaxPhrase = 2000

// A Request names a measure.
type Request struct {
	Phrase string
	// Places (DCIDs) and Date choose among variables that fit equally well: the one with data wins.
	Places []string
	Date   stat.Span
	// Unit is the stated figure's, as stat.Stated spells it, or UnitCount. It chooses between a count
	// and a rate where the phrase leaves that open.
	Unit string
}

// An Outcome is how a search went.
type Outcome struct {
	Found bool
	// Confidence is the estimated chance that the first candidate is what was asked for.
	Confidence float64
	// Candidates are best first, also when the search declines.
	Candidates []stat.Candidate
	// Reason and Explanation say why the search declined.
	Reason      stat.Reason
	Explanation string
}

// A Match holds a variable only if it was found.
type Match struct {
	Variable stat.Variable
	Outcome
}

// A TopicMatch holds a topic only if it was found.
type TopicMatch struct {
	Topic stat.Topic
	Outcome
}

// Open opens the datasets' word indexes, building any that is missing. It does not use the encoder.
func Open(ctx context.Context, set *dataset.Set, enc Encoder, progress stat.ProgressFunc) (*Index, error) {
	variables, err := openCatalogue(ctx, set, variableKind(set), enc, progress)
	if err != nil {
		return nil, err
	}
	topics, err := openCatalogue(ctx, set, topicKind(set), enc, progress)
	if err != nil {
		return nil, err
	}
	return &Index{set: set, variables: variables, topics: topics}, nil
}

// Prepare builds and opens all that a search may need, so that none has to wait for it.
func (x *Index) Prepare(ctx context.Context) error {
	if err := x.variables.prepare(ctx); err != nil {
		return err
	}
	return x.topics.prepare(ctx)
}

// Close releases the files. No search may be running.
func (x *Index) Close() error {
	return errors.Join(x.variables.close(), x.topics.close())
}

// Knows reports whether the word, in some form, is part of the name of a measure or a trait of people, such as "Hindu".
func (x *Index) Knows(word string) bool {
	terms := meaning.Read(word, nil).Terms
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(t meaning.Term) bool { return !t.Who && x.variables.frequency(t.Key) == 0 })
}

// Search finds the variable that the phrase names. An error means that the search could not be made.
func (x *Index) Search(ctx context.Context, r Request) (Match, error) {
	v, outcome, err := x.variables.search(ctx, r, func(dcid string) (int, error) { return x.preference(dcid, r) })
	return Match{v, outcome}, err
}

// SearchTopic finds the broad subject, or the family of variables, that the phrase names.
func (x *Index) SearchTopic(ctx context.Context, phrase string) (TopicMatch, error) {
	v, outcome, err := x.topics.search(ctx, Request{Phrase: phrase}, x.topicPreference)
	if err != nil || !outcome.Found {
		return TopicMatch{Outcome: outcome}, err
	}
	topic, _, err := x.set.Topic(v.DCID)
	return TopicMatch{topic, outcome}, err
}

// The grounds for a preference. Each outweighs all before it.
const schema, anywhere, unlimited, perPlace = 1, 2, 4, 8

// preference orders variables that mean the same: by data for the date and for the places, by having no
// limit that only the DCID tells, by data for any place, and last by being the schema's own rather than a copy.
func (x *Index) preference(dcid string, r Request) (int, error) {
	rank := 0
	if !strings.HasPrefix(dcid, "worldBank/") {
		rank += schema
	}
	if !meaning.Describe(stat.Variable{DCID: dcid}).Spelled.Any(isLimit) {
		rank += unlimited
	}
	if len(r.Places) == 0 {
		return rank, nil
	}
	for _, place := range r.Places {
		covered, found, err := x.set.Coverage(stat.Key{Variable: dcid, Place: place})
		if err != nil {
			return 0, err
		}
		if found {
			rank += perPlace
			if overlaps(covered, r.Date) {
				rank += perPlace
			}
		}
	}
	observed, err := x.set.HasData(dcid)
	if observed {
		rank += anywhere
	}
	return rank, err
}

// isLimit reports whether the term narrows a measure in a way that its sentences often pass over.
func isLimit(t meaning.Term) bool { return t.Universe() && t.Bounded() || t.Key == "quarterly" }

// topicPreference puts a topic that lists its members before one that is only a name.
func (x *Index) topicPreference(dcid string) (int, error) {
	topic, _, err := x.set.Topic(dcid)
	return min(len(topic.Members), 1), err
}

func overlaps(covered, asked stat.Span) bool {
	return (asked.From == "" || stat.FirstDay(asked.From) <= stat.LastDay(covered.To)) &&
		(asked.To == "" || stat.LastDay(asked.To) >= stat.FirstDay(covered.From))
}

// formOf is the form of figure that a unit points to.
func formOf(unit string) meaning.Form {
	switch {
	case unit == UnitCount:
		return meaning.Count
	case unit == "%":
		return meaning.Share
	case strings.HasSuffix(unit, " per person"):
		return meaning.PerHead
	case strings.HasPrefix(unit, "per "):
		return meaning.Rate
	}
	return meaning.Open
}

// looksLikeDCID matches one word that has an underscore, or a namespace such as "dc/".
var looksLikeDCID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\S*_\S*|dc/\S+|[a-z]+[A-Z]\w*/\S+)$`) })
