package querymap

import (
	"cmp"
	"context"
	"slices"

	"rigor/index/varsearch"
	"rigor/stat"
)

// search finds a variable. An imported one always answers to its exact name: at once if it is the
// user's own figure for the place, and otherwise where nothing else fits.
func (m *Mapper) search(ctx context.Context, r varsearch.Request) (varsearch.Match, error) {
	if !m.hasImports() {
		return m.fitting(ctx, r)
	}
	called, err := m.variables.Called(r.Phrase)
	if err != nil {
		return called, err
	}
	if stat.IsOwn(called.Variable.DCID) {
		if covered, err := m.coversLocally(called.Variable.DCID, r.Places); covered || err != nil {
			return called, err
		}
	}
	match, err := m.fitting(ctx, r)
	if !match.Found && called.Found && ctx.Err() == nil {
		return called, nil
	}
	return match, err
}

func (m *Mapper) hasImports() bool { return len(m.set.Datasets()) > 1 }

// fitting finds the variable that fits best. Among equals the service is asked which has data, unless the local data settles it.
func (m *Mapper) fitting(ctx context.Context, r varsearch.Request) (varsearch.Match, error) {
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
