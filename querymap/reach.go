package querymap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rigor/index/gazetteer"
	"rigor/index/varsearch"
	"rigor/stat"
)

// These keep a clause that was taken for a measure from leaving the machine. Where no place is named,
// less shows that the words are a measure at all.
const mostSentWords, mostUnplacedWords = 16, 6

// A Remote gives what a service has answered so far, and notes what else is wanted. It never waits:
// whoever made it fetches what was wanted, and maps again.
type Remote interface {
	gazetteer.Remote
	WantPlaces(description string) error
	Variables(measure string) ([]stat.Variable, error)
	Exists(stat.Key) (bool, error)
}

// reach is the part of a mapper that lasts for one text. It is zero where there is no service.
type reach struct {
	remote Remote
	// searches spares the encoder when the text is mapped again.
	searches map[searchKey]searched
	// outside are the service's candidates for the question in hand, and sent the words that they came for.
	outside []stat.Variable
	sent    string
}

type searchKey struct{ phrase, unit, sent string }

type searched struct {
	list varsearch.Shortlist
	err  error
}

// Reaching returns a mapper for one text that turns to the remote for what the indexes lack.
// It is not safe for concurrent use.
func (m *Mapper) Reaching(remote Remote) *Mapper {
	return &Mapper{m.set, m.variables, m.places.Reaching(remote), reach{remote: remote, searches: map[searchKey]searched{}}}
}

// Unmapped is the query for a measure whose lookup failed, or was past a limit and not made.
func Unmapped(measure string, err error) stat.Query {
	q := Parts{Measure: measure}.query()
	q.Reason, q.Explanation = "", ""
	declineFailed(&q, err)
	return q
}

// declineFailed overrides any other reason, since the answer might have removed that.
func declineFailed(q *stat.Query, err error) {
	q.Reason, q.Explanation = stat.ReasonSourceError, fmt.Sprintf("The lookup failed: %v.", err)
	if errors.Is(err, stat.ErrTooLarge) {
		q.Reason, q.Explanation = stat.ReasonBudget, fmt.Sprintf("The lookup was not made: %v.", err)
	}
}

// reaching maps from the indexes and, if that finds no variable, again with the service's candidates for the measures.
func (m *Mapper) reaching(p Parts, measures []string, run func(*Mapper) (stat.Query, error)) (stat.Query, error) {
	q, err := run(m)
	if m.remote == nil || p.Stray && len(q.Variables) == 0 {
		return q, err
	}
	failure := m.wantPlaces(p.Places)
	if len(q.Variables) == 0 {
		wider, unanswered := m.widened(measures)
		if failure = cmp.Or(failure, unanswered); len(wider.outside) > 0 {
			q, err = run(wider)
		}
	}
	if err == nil && failure != nil && q.Reason != "" {
		declineFailed(&q, failure)
	}
	return q, err
}

// placed reports whether a place is named that is known, or may yet be.
func (p Parts) placed() bool {
	return slices.ContainsFunc(p.Places, func(p gazetteer.Mention) bool { return p.Reason != stat.ReasonNoPlace || p.Pending })
}

// sendable returns the words for the reading's variables that a service may see.
func (r reading) sendable() []string {
	rest := newPhrase(r.Measure).rest()
	switch {
	case rest.has("personal"), !r.placed() && len(rest.Tokens) > mostUnplacedWords:
		return nil
	case len(r.pairs) > 0:
		return r.pairs[0][:]
	}
	return []string{rest.String(), askedQuotient(rest).numerator}
}

// Named finds the places in words that hold nothing else.
func (m *Mapper) Named(words string) ([]gazetteer.Mention, error) {
	mentions, err := m.places.Find(words, gazetteer.Context{Question: true})
	_ = m.wantPlaces(mentions) // A mention tells of its own failure.
	return mentions, err
}

func (m *Mapper) wantPlaces(mentions []gazetteer.Mention) (failure error) {
	for _, mention := range mentions {
		for _, description := range mention.Lookups {
			failure = cmp.Or(failure, m.remote.WantPlaces(description))
		}
	}
	return failure
}

func (m *Mapper) widened(measures []string) (_ *Mapper, failure error) {
	wider := *m
	for _, measure := range measures {
		if words := len(strings.Fields(measure)); words == 0 || words > mostSentWords {
			continue
		}
		found, err := m.remote.Variables(measure)
		failure = cmp.Or(failure, err)
		if len(found) > 0 {
			wider.outside, wider.sent = slices.Concat(wider.outside, found), wider.sent+"\n"+measure
		}
	}
	return &wider, failure
}
