package ingest

import (
	"fmt"
	"slices"
	"strings"

	"rigor/stat"
)

// enoughToShow is how many rows it takes to show what a column's places have in common.
const enoughToShow = 3

// holdsRealPlaces tells a column of real places from one of the user's own, which may have a town's name.
func (l *locator) holdsRealPlaces(t tier, spots []*spot) bool {
	if t.level != rolePlace {
		return t.level != roleOwn
	}
	namesPlaces := t.name == absent || roleOf(t.title).isPlace() || l.keepsIDs
	real, votes := 0, 0
	for _, s := range spots {
		if t.written(s) == "" {
			continue
		}
		votes++
		qualified := s.place.DCID != "" && !isOfLevel(s.place, roleCountry) || strings.ContainsAny(t.written(s), ",/") || t.name == absent
		if slices.ContainsFunc(s.choices, func(p stat.Place) bool {
			return isMajor(p) || namesPlaces && p.DCID != "" && (qualified || p.Population >= notablePopulation || isOfLevel(p, roleCounty))
		}) {
			real++
		}
	}
	return l.sawReal || t.code != absent && !t.loose || real > 0 && 2*real >= votes
}

// narrow strikes out the choices that the heading and the column's other rows rule out.
func narrow(t tier, spots []*spot) {
	// A table of states may have a row for the nation.
	wider := map[string]bool{}
	for _, s := range spots {
		for _, p := range preferring(s.choices, func(p stat.Place) bool { return isOfLevel(p, t.level) || t.level == rolePlace && isMajor(p) }) {
			for _, parent := range p.Parents {
				wider[parent] = wider[parent] || t.level == rolePlace || isOfLevel(p, t.level)
			}
		}
	}
	for _, s := range spots {
		// A code that has settled a row needs no heading to admit it.
		if t.level != rolePlace && (t.code == absent || len(s.choices) > 1) {
			s.choices = preferring(where(s.choices, func(p stat.Place) bool {
				return isOfLevel(p, t.level) || wider[p.DCID] || isWiderThanCountry(p) || p.DCID == s.place.DCID
			}), func(p stat.Place) bool { return isOfLevel(p, t.level) })
		}
		switch {
		case t.level == roleCounty:
			s.choices = preferring(s.choices, func(p stat.Place) bool { return !isCityBesideCounty(p, s.choices) })
		case t.level == roleState, t.level == rolePlace && s.place.DCID == "" && slices.ContainsFunc(s.choices, isMajor):
			s.choices = preferring(s.choices, func(p stat.Place) bool { return isMajor(p) || p.DCID != "" && p.Population >= notablePopulation })
		}
	}
	likeTheOthers(spots, wider)
	amongLargeCities(spots)
}

// isCityBesideCounty is true of Baltimore city, since in a column of counties "Baltimore" is Baltimore County.
func isCityBesideCounty(p stat.Place, namesakes []stat.Place) bool {
	return strings.HasSuffix(p.Name, " city") &&
		slices.ContainsFunc(namesakes, func(other stat.Place) bool { return other.DCID != p.DCID && slices.Equal(other.Parents, p.Parents) })
}

// likeTheOthers prefers a namesake that is of a type which the settled rows have, and in the state that they all lie in.
func likeTheOthers(spots []*spot, wider map[string]bool) {
	types, states := map[string]bool{}, map[string]int{}
	settled := 0
	for _, s := range spots {
		if len(s.choices) != 1 || wider[s.choices[0].DCID] {
			continue
		}
		settled++
		types[mainType(s.choices[0])] = true
		for _, parent := range s.choices[0].Parents {
			if len(parent) == len("geoId/06") && strings.HasPrefix(parent, "geoId/") {
				states[parent]++
			}
		}
	}
	for _, s := range spots {
		s.choices = preferring(s.choices, func(p stat.Place) bool { return types[mainType(p)] || wider[p.DCID] && len(states) > 0 })
		s.choices = preferring(s.choices, func(p stat.Place) bool {
			return settled >= enoughToShow && slices.ContainsFunc(p.Parents, func(parent string) bool { return states[parent] == settled })
		})
	}
}

// amongLargeCities takes Houston for the one in Texas, where nearly all rows name a city that dwarfs its namesakes.
func amongLargeCities(spots []*spot) {
	const dwarfs = 10
	largest := map[*spot]stat.Place{}
	for _, s := range spots {
		for _, p := range s.choices {
			rivals := where(s.choices, func(other stat.Place) bool { return isMajor(other) || dwarfs*other.Population > p.Population })
			if p.Population >= notablePopulation && isOfLevel(p, roleCity) && len(rivals) == 1 {
				largest[s] = p
			}
		}
	}
	if len(largest) >= enoughToShow && 4*len(largest) >= 3*len(spots) {
		for s, p := range largest {
			s.choices = []stat.Place{p}
		}
	}
}

func mainType(p stat.Place) string {
	if len(p.Types) == 0 {
		return "City"
	}
	return p.Types[0]
}

// unsettled says why a row's place is not settled.
func (l *locator) unsettled(t tier, s *spot) error {
	written, what := t.written(s), string(t.level)
	switch {
	case written == "":
		return invalid("the %s is empty", strings.ToLower(t.kind()))
	case len(s.choices) > 1:
		return invalid("%s may be %s: add a column headed Country or State, or write the DCID", quoted(written), l.listed(s.choices))
	case s.place.DCID != "":
		return invalid("no %s in %s is called %s: check the spelling, or write its code or DCID", what, s.place.Ref().Name, quoted(written))
	case t.level == roleCountry:
		return invalid("no country is called %s: check the spelling, or write its ISO code", quoted(written))
	}
	return invalid("no known %s is called %s: check the spelling, or write its code or DCID. For a place outside the United States "+
		"add a Country column, and for entities of your own a heading such as Store or Site", what, quoted(written))
}

func (l *locator) listed(places []stat.Place) string {
	const most = 5
	var names []string
	for _, p := range places[:min(len(places), most)] {
		name := p.Ref().Name
		for _, dcid := range p.Parents {
			if parent, _, _ := l.known.set.Place(dcid); isMajor(parent) { // A failed read only shortens the message.
				name += " in " + parent.Ref().Name
				break
			}
		}
		if p.DCID != "" {
			name += " (" + p.DCID + ")"
		}
		names = append(names, name)
	}
	if len(places) > most {
		names = append(names, fmt.Sprintf("%d more", len(places)-most))
	}
	return strings.Join(names, " or ")
}
