package gazetteer

import (
	"cmp"
	"slices"

	"rigor/index/gazetteer/english"
	"rigor/stat"
)

// A Remote holds what a service has said of names that the index lacks. It never waits.
type Remote interface {
	// Places returns what a name, a "name, container" or a DCID may mean. Pending says that the
	// service has not been asked, and still may be.
	Places(description string) (places []stat.Place, pending bool, err error)
}

// Reaching returns an index that also knows the remote's places. It shares x's files.
func (x *Index) Reaching(remote Remote) *Index {
	reaching := *x
	reaching.remote = remote
	return &reaching
}

// An inquiry is what a span needs from the service.
type inquiry struct {
	lookups []string
	pending bool
	failure error
}

// open holds while the service might yet know the place.
func (q inquiry) open() bool { return q.pending || q.failure != nil }

func (es entries) lacking() bool { return len(es) == 0 || es[0].DCID == "" }

// inquire returns the service's places that pass a test, since it guesses, and notes the asking in q.
func (f *finder) inquire(q *inquiry, description string, fits func(entry) bool) (found entries) {
	if f.remote == nil {
		return nil
	}
	places, pending, err := f.remote.Places(description)
	q.lookups, q.pending = append(slices.Clip(q.lookups), description), q.pending || pending
	if err != nil {
		q.failure = err
	}
	for _, place := range places {
		e := entry{Place: place}
		if local, known := f.place(place.DCID); known {
			e.Aliases, e.Population = append(slices.Clip(local.Aliases), local.Name), cmp.Or(e.Population, local.Population)
		}
		if fits(e) {
			found = append(found, e)
		}
	}
	return found
}

func bearing(key string) func(entry) bool {
	return func(e entry) bool { return roleOf(e.Place, key) == asName }
}

// joined ranks the service's bearers with the local ones. The service's entry for a place is the fuller.
func (es entries) joined(remote entries) entries {
	if len(remote) == 0 {
		return es
	}
	return slices.Concat(remote, es.where(func(e entry) bool {
		return !slices.ContainsFunc(remote, func(r entry) bool { return r.DCID == e.DCID })
	})).ranked()
}

// mayBeOutdone holds for a small town or a province whose better-known namesake the index may not list.
func (e entry) mayBeOutdone() bool {
	return e.namedAfterTown() || e.is("City") && e.role == asName && e.Population < notablePopulation && !e.own()
}

// reached adds the service's bearers of a name whose likeliest bearer the index may lack.
func (f *finder) reached(s span) span {
	if f.remote == nil || s.key == "" || !s.entries.lacking() && !s.lead().mayBeOutdone() {
		return s
	}
	// "Nice" is a town where it is written as a name, and "cash" never is.
	if english.IsWord(s.key) && (!f.At(s.first).Capitalised() || !s.lead().prominent() && f.opensSentence(s.first)) {
		return s
	}
	found := f.inquire(&s.inquiry, f.words(s), bearing(s.key))
	s.vouched = len(found) > 0 && s.entries.lacking()
	s.entries, s.guessed = s.entries.joined(found), s.guessed && len(found) == 0
	return s
}

// reachedWithin returns the bearers of s's name that lie in a container, the service's included.
func (f *finder) reachedWithin(q *inquiry, s span, containers entries) entries {
	local := s.entries.where(func(e entry) bool { return e.role != asDemonym }).within(containers)
	ordinary := english.IsWord(s.key) && !f.At(s.first).Capitalised()
	if f.remote == nil || !local.lacking() && !local[0].namedAfterTown() || s.key == "" || s.lead().national() || s.lead().role != asName || ordinary {
		return local
	}
	found := f.inquire(q, f.words(s)+", "+containers[0].Name, bearing(s.key))
	return local.joined(found.within(containers))
}

// mayBeRemote holds for an unknown name that stands where a place would, until the service disowns it.
func (f *finder) mayBeRemote(s span) bool { return s.guessed && s.open() && f.standsAsPlace(s) }

// standsAsPlace holds after "of", before "had" or "'s", and for the whole of a table's cell.
func (f *finder) standsAsPlace(s span) bool {
	return f.At(s.first).Capitalised() && !f.namesSomeoneElse(s) &&
		(f.cueOf(s) != noCue || words("cues after").Starts(f.Tokens, s.end) || s.end-s.first == len(f.Tokens))
}
