package gazetteer

import (
	"cmp"
	"slices"
	"strings"

	"rigor/internal/lex"
	"rigor/stat"
)

// Populations that decide how readily a name is taken for its place.
const (
	prominentPopulation = 250_000
	largePopulation     = 100_000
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
	// twin is the place's other node, where a US city is its own county.
	twin *stat.Place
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
	switch {
	case e.Population == 0 && e.major():
		return prominentPopulation
	case e.DCID == "":
		// The figure may be a whole region's, and English text means such a place less often.
		return max(e.Population/2, assumedPopulation)
	}
	return cmp.Or(e.Population, assumedPopulation)
}

// fits reports whether a word such as "county" or "province" can be said of the place.
func (e entry) fits(kind string) bool {
	switch {
	case e.DCID == "":
		return kind != "Country" && kind != "County"
	case kind == "State":
		return e.is("State", "AdministrativeArea1", "EurostatNUTS1", "EurostatNUTS2", "EurostatNUTS3") || e.namedAfterTown()
	case kind == "Any":
		return !e.national() && !e.is("City") && e.country() != "country/USA"
	}
	return e.is(kind)
}

// namedAfterTown holds for a province that probably shares its name with a town, known or not.
func (e entry) namedAfterTown() bool {
	if !e.is("EurostatNUTS3", "AdministrativeArea2") || e.is("City") || e.major() || e.own() {
		return false
	}
	list := "towns of AdministrativeArea2"
	if e.is("EurostatNUTS3") {
		list = "towns of EurostatNUTS3"
	}
	return words(list).Has(strings.ToLower(strings.TrimPrefix(e.country(), "country/")))
}

// withoutProvinces leaves a bare name to the town that a province is named after.
func (es entries) withoutProvinces() entries {
	return es.where(func(e entry) bool {
		return !e.namedAfterTown() || !slices.ContainsFunc(es, func(town entry) bool { return town.is("City") && town.country() == e.country() })
	})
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

// ranked sorts the bearers, and keeps one of any two that are the same place.
func (es entries) ranked() entries {
	tier := func(e entry) int {
		switch {
		case e.major() && e.Population > 0:
			return 2
		case e.major():
			return 1
		}
		return 0
	}
	for _, lacking := range es.where(func(e entry) bool { return e.DCID == "" }) {
		if at := slices.IndexFunc(es, func(e entry) bool { return e.DCID != "" && e.standsFor(lacking) }); at >= 0 {
			es[at].Population = cmp.Or(es[at].Population, lacking.Population)
		}
	}
	slices.SortStableFunc(es, func(a, b entry) int {
		return cmp.Or(tier(b)-tier(a), cmp.Compare(b.size(), a.size()), strings.Compare(a.DCID, b.DCID))
	})
	var kept entries
	for _, e := range es {
		repeated := e.DCID == "" && slices.ContainsFunc(kept, func(k entry) bool { return k.DCID == "" && k.country() == e.country() })
		if !repeated && !slices.ContainsFunc(es, func(other entry) bool { return other.supersedes(e) }) {
			if at := slices.IndexFunc(es, e.isTwin); at >= 0 {
				e.twin, e.Population = &es[at].Place, cmp.Or(e.Population, es[at].Population)
			}
			kept = append(kept, e)
		}
	}
	return kept
}

// supersedes reports whether e is the better of two entries for one territory: one with a DCID, a
// city that is its own county, or Puerto Rico as a country.
func (e entry) supersedes(other entry) bool {
	if other.DCID == "" {
		return e.DCID != "" && e.standsFor(other)
	}
	if e.isTwin(other) {
		return e.is("County") == (e.Name == other.Name && strings.HasSuffix(e.Name, " County"))
	}
	alike := max(e.size(), other.size()) < min(e.size(), other.size())*5/4
	return alike && (e.is("Country") && other.is("State") && !other.is("Country") || e.is("City") && e.inside(other) && other.is("County"))
}

// standsFor reports whether e is the place that the snapshot knows only by name. An area that is
// named after its chief city is not, and must not answer for it.
func (e entry) standsFor(lacking entry) bool {
	if len(e.Parents) == 0 {
		return e.is("City") && e.Population > lacking.Population/2 && e.Population < lacking.Population*2
	}
	// Germany's second-level regions are all named after cities.
	firstLevel := e.major() || e.is("EurostatNUTS1") || e.is("EurostatNUTS2") && e.country() != "country/DEU"
	name := lex.Split(lacking.Name)
	return e.country() == lacking.country() && (e.is("City") || firstLevel && words("seats").Len(name, 0) < len(name))
}
