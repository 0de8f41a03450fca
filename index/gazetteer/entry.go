package gazetteer

import (
	"cmp"
	"slices"
	"strings"

	"rigor/stat"
)

// Populations that decide how readily a name is taken for its place.
const (
	prominentPopulation = 250_000
	notablePopulation   = 50_000
	// assumedPopulation stands in for a missing one; the gazetteer lacks those of small towns.
	assumedPopulation = 3_000
)

// A role is the way in which a key names a place.
type role int

const (
	asName role = iota
	asCode
	asDemonym
)

// An entry is a place that bears some name. It has no DCID if rigor knows only that it exists.
type entry struct {
	stat.Place
	role role
}

func roleOf(p stat.Place, key string) role {
	is := func(name string) bool { return keyOf(name) == key }
	switch {
	case slices.ContainsFunc(namesOf(p), is):
		return asName
	case slices.ContainsFunc(p.Abbreviations, is):
		return asCode
	}
	return asDemonym
}

func (e entry) is(types ...string) bool {
	return slices.ContainsFunc(e.Types, func(t string) bool { return slices.Contains(types, t) })
}

// national holds for a country and for anything larger.
func (e entry) national() bool { return e.DCID == "Earth" || e.is("Country", "Continent", "GeoRegion") }

// major holds for a state or province and for anything larger.
func (e entry) major() bool { return e.national() || e.is("State", "AdministrativeArea1") }

func (e entry) prominent() bool { return e.major() || e.Population >= prominentPopulation }

func (e entry) inside(other entry) bool { return slices.Contains(e.Parents, other.DCID) }

func (e entry) country() string {
	if at := slices.IndexFunc(e.Parents, func(p string) bool { return strings.HasPrefix(p, "country/") }); at >= 0 {
		return e.Parents[at]
	}
	return ""
}

func (e entry) size() int64 {
	if e.Population == 0 && e.major() {
		return prominentPopulation
	}
	return cmp.Or(e.Population, assumedPopulation)
}

// fits reports whether a word such as "county" or "province" can be said of the place.
func (e entry) fits(kind string) bool {
	switch {
	case e.DCID == "":
		return kind != "Country"
	case kind == "State":
		return e.is("State", "AdministrativeArea1", "EurostatNUTS1", "EurostatNUTS2", "EurostatNUTS3")
	case kind == "Any":
		return !e.national() && !e.is("City") && e.country() != "country/USA"
	}
	return e.is(kind)
}

// entries are the bearers of one name, the most prominent first.
type entries []entry

func (es entries) where(keep func(entry) bool) entries {
	var kept entries
	for _, e := range es {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (es entries) within(containers entries) entries {
	return es.where(func(e entry) bool { return slices.ContainsFunc(containers, e.inside) })
}

// ranked sorts the bearers, and drops one without a DCID where an import has supplied it.
func (es entries) ranked() entries {
	for _, lacking := range es.where(func(e entry) bool { return e.DCID == "" }) {
		at := slices.IndexFunc(es, func(e entry) bool { return e.DCID != "" && e.standsFor(lacking) })
		if at >= 0 {
			es[at].Population = cmp.Or(es[at].Population, lacking.Population)
			es = slices.DeleteFunc(es, func(e entry) bool { return e.DCID == "" && e.country() == lacking.country() })
		}
	}
	tier := func(e entry) int64 {
		if e.major() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(es, func(a, b entry) int {
		return cmp.Or(cmp.Compare(tier(b), tier(a)), cmp.Compare(b.size(), a.size()), strings.Compare(a.DCID, b.DCID))
	})
	return es
}

// standsFor reports whether e is the place that the snapshot knows only by name. A district is
// not: it is named after its chief city, and must not answer for it.
func (e entry) standsFor(lacking entry) bool {
	return e.country() == lacking.country() && (e.is("City") || e.is("State", "AdministrativeArea1", "EurostatNUTS1", "EurostatNUTS2"))
}
