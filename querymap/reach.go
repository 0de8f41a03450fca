package querymap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rigor/index/gazetteer"
	"rigor/index/varsearch"
	"rigor/stat"
)

// mostSentWords keeps a clause that was taken for a measure from leaving the machine.
const mostSentWords = 16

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
	placed := slices.ContainsFunc(p.Places, func(p gazetteer.Mention) bool { return p.Reason != stat.ReasonNoPlace || p.Pending })
	if len(q.Variables) == 0 && placed {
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

// search finds a variable. Among equals the service is asked which has data, unless the local data settles it.
func (m *Mapper) search(ctx context.Context, r varsearch.Request) (varsearch.Match, error) {
	if m.remote == nil {
		return m.variables.Search(ctx, r)
	}
	key := searchKey{r.Phrase, r.Unit, m.sent}
	s, known := m.searches[key]
	if !known {
		s.list, s.err = m.variables.Shortlist(ctx, r.Phrase, r.Unit, m.outside)
		m.searches[key] = s
	}
	local, err := m.variables.Choose(s.list, r, func(stat.Key) bool { return false })
	if err = cmp.Or(s.err, err); err != nil || len(s.list.Equals) < 2 {
		return local, err
	}
	if covered, err := m.coversLocally(local.Variable.DCID, r.Places); covered || err != nil {
		return local, err
	}
	var failure error
	match, err := m.variables.Choose(s.list, r, func(key stat.Key) bool {
		exists, err := m.remote.Exists(key)
		failure = cmp.Or(failure, err)
		return exists
	})
	return match, cmp.Or(err, failure)
}

// variable returns the entry for a DCID, which may be one of the service's candidates.
func (m *Mapper) variable(dcid string) (stat.Variable, bool, error) {
	v, found, err := m.set.Variable(dcid)
	if at := slices.IndexFunc(m.outside, func(v stat.Variable) bool { return v.DCID == dcid }); at >= 0 && v.Name == "" {
		return m.outside[at], true, err
	}
	return v, found, err
}

// covers reports whether a variable has data for one of the places. It only picks between ways to
// give the same figure, so where the service fails, the local data decides.
func (m *Mapper) covers(variable string, places []string) (bool, error) {
	covered, err := m.coversLocally(variable, places)
	if covered || err != nil || m.remote == nil {
		return covered, err
	}
	for _, place := range places {
		exists, _ := m.remote.Exists(stat.Key{Variable: variable, Place: place})
		covered = covered || exists
	}
	return covered, nil
}

func (m *Mapper) coversLocally(variable string, places []string) (bool, error) {
	for _, place := range places {
		if _, found, err := m.set.Coverage(stat.Key{Variable: variable, Place: place}); found || err != nil {
			return found, err
		}
	}
	return false, nil
}
