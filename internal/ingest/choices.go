package ingest

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"rigor/stat"
)

// typesOf lists the types that a heading admits, the one for new entities first.
var typesOf = map[role][]string{
	roleCountry: {"Country"},
	roleState:   {"State", "AdministrativeArea1", "Province", "EurostatNUTS1", "EurostatNUTS2"},
	roleCounty:  {"County", "AdministrativeArea2", "EurostatNUTS3"},
	roleCity:    {"City", "Town", "Village", "Borough"},
}

// countyEndings are what tables leave off a county's name, the likeliest first.
var countyEndings = []string{" County", " Parish", " Borough", " Census Area", " Municipio", " city", " City and Borough", " Municipality"}

// notablePopulation is the size from which a town's name is taken for the town without a heading to say so.
const notablePopulation = 100_000

func isOfLevel(p stat.Place, level role) bool {
	if p.DCID == "" { // A town or a province abroad.
		return level == roleCity || level == roleState
	}
	return slices.ContainsFunc(p.Types, func(t string) bool { return slices.Contains(typesOf[level], t) })
}

func isWiderThanCountry(p stat.Place) bool {
	return p.DCID == earth || slices.Contains(p.Types, "Continent") || slices.Contains(p.Types, "GeoRegion")
}

func isMajor(p stat.Place) bool {
	return p.DCID != "" && (isWiderThanCountry(p) || isOfLevel(p, roleCountry) || isOfLevel(p, roleState))
}

func where(places []stat.Place, keep func(stat.Place) bool) []stat.Place {
	return slices.DeleteFunc(slices.Clone(places), func(p stat.Place) bool { return !keep(p) })
}

// preferring keeps the places that pass, if any does.
func preferring(places []stat.Place, keep func(stat.Place) bool) []stat.Place {
	if kept := where(places, keep); len(kept) > 0 {
		return kept
	}
	return places
}

func sameAs(p stat.Place) func(stat.Place) bool {
	return func(other stat.Place) bool { return other.DCID == p.DCID }
}

// findChoices lists the places that a row's name and code may mean, inside the wider places of the row.
func (l *locator) findChoices(ctx context.Context, t tier, s *spot) error {
	if s.choices = nil; t.level == roleOwn {
		return nil
	}
	name, code := withoutMark(s.get(t.name)), s.get(t.code)
	byName, err := l.lookUp(ctx, t.level, name, s.place)
	if err != nil {
		return err
	}
	codeLevel := t.level
	if t.level == rolePlace && !t.loose || t.name == absent && len(code) > len("999") {
		codeLevel = roleID
	}
	byCode, err := l.lookUp(ctx, codeLevel, code, s.place)
	if err != nil {
		return err
	}
	byCode = preferring(byCode, func(p stat.Place) bool { return isOfLevel(p, t.level) })
	agreed := where(byCode, func(p stat.Place) bool { return slices.ContainsFunc(byName, sameAs(p)) })
	// A table's own numbers and initials are easily some state's code.
	doubtful := t.loose && name != "" && (isDigits(code) || len(code) < len("KEN"))
	switch {
	case len(agreed) > 0:
		s.choices = agreed
	case len(byCode) == 0 || doubtful:
		s.choices = byName
	case slices.ContainsFunc(byName, func(p stat.Place) bool { return isMajor(p) || isOfLevel(p, t.level) }) && !liesInAny(byCode[0], byName):
		s.err = invalid("the code %s is that of %s, not of %s", quoted(code), byCode[0].Ref().Name, quoted(name))
	default:
		s.choices = byCode
	}
	return nil
}

func liesInAny(p stat.Place, wider []stat.Place) bool {
	return slices.ContainsFunc(wider, func(w stat.Place) bool { return slices.Contains(p.Parents, w.DCID) })
}

// lookUp lists the places inside scope with a DCID, a code or a name. One that only repeats scope gives scope.
func (l *locator) lookUp(ctx context.Context, level role, cell string, scope stat.Place) ([]stat.Place, error) {
	if cell == "" {
		return nil, nil
	}
	if p, found, err := l.known.set.Place(bare(cell)); found || err != nil {
		return []stat.Place{p}, err
	}
	if dcid := bare(cell); strings.Contains(dcid, "/") && hasPlacePrefix(dcid) {
		return []stat.Place{{DCID: dcid, Types: typesOf[level]}}, nil
	}
	all, err := l.bearers(ctx, level, cell)
	if err != nil {
		return nil, err
	}
	for _, dcid := range codedPlaces(level, cell, scope.DCID) {
		p, found, err := l.known.set.Place(dcid)
		if err != nil {
			return nil, err
		}
		if found && !slices.ContainsFunc(all, sameAs(p)) {
			all = append(all, p)
		}
	}
	if scope.DCID == "" {
		return all, nil
	}
	inside := where(all, func(p stat.Place) bool { return liesIn(p, scope) })
	if level != roleCounty && level != roleCity && (slices.ContainsFunc(all, sameAs(scope)) || liesInAny(scope, all)) {
		inside = append(inside, scope)
	}
	return inside, nil
}

// liesIn also holds for a place abroad, of which only the country is known.
func liesIn(p, scope stat.Place) bool {
	return slices.Contains(p.Parents, scope.DCID) || p.DCID == "" && isOwn(scope) && slices.Contains(scope.Parents, p.Parents[0])
}

// bearers lists the real places with a name, which may be followed by a wider one: "Austin, TX".
func (l *locator) bearers(ctx context.Context, level role, name string) ([]stat.Place, error) {
	spellings := []string{name}
	switch level {
	case roleCounty:
		for _, ending := range countyEndings {
			spellings = append(spellings, name+ending)
		}
	case roleCity, rolePlace:
		if i := strings.LastIndex(name, " "); i > 0 && slices.Contains([]string{"city", "town", "village", "borough", "CDP"}, name[i+1:]) {
			spellings = append(spellings, name[:i])
		}
	}
	var all []stat.Place
	for _, spelling := range spellings {
		found, err := l.known.named(ctx, spelling)
		if err != nil {
			return nil, err
		}
		all = append(all, where(found, func(p stat.Place) bool { return !isOwn(p) && (p.DCID == "" || !slices.ContainsFunc(all, sameAs(p))) })...)
	}
	comma := strings.LastIndex(name, ",")
	if len(all) > 0 || comma < 0 || strings.Count(name, ",") > len(typesOf) {
		return all, nil
	}
	wider, err := l.lookUp(ctx, rolePlace, strings.TrimSpace(name[comma+1:]), stat.Place{})
	if err != nil {
		return nil, err
	}
	all, err = l.bearers(ctx, level, name[:comma])
	return where(all, func(p stat.Place) bool { return liesInAny(p, wider) }), err
}

// codedPlaces gives the DCIDs that a cell would have as an ISO 3166 or a FIPS code.
func codedPlaces(level role, cell, scope string) []string {
	cell = strings.TrimSuffix(cell, ".0")
	if _, fips, isGeoID := strings.Cut(cell, "00US"); isGeoID && isDigits(cell[:1]) { // The Census Bureau's 0500000US06037.
		level, cell = roleID, fips
	}
	switch {
	case !isDigits(cell) && (len(cell) == len("KE") || len(cell) == len("KEN")), level == roleCountry && isDigits(cell):
		return countryCoded(cell)
	case !isDigits(cell), level == rolePlace:
		return nil
	}
	padded := func(width int) string { return strings.Repeat("0", max(width-len(cell), 0)) + cell }
	const state, county, city = 2, 5, 7
	inState := len(scope) == len("geoId/")+state && strings.HasPrefix(scope, "geoId/")
	switch {
	case level == roleCounty && inState && len(cell) <= county-state:
		return []string{scope + padded(county-state)}
	case len(cell) <= state:
		return []string{"geoId/" + padded(state)}
	case len(cell) <= county:
		return []string{"geoId/" + strings.TrimSuffix(padded(county), "000")} // A county table gives its state as county 000.
	}
	return []string{"geoId/" + padded(city)}
}

func countryCoded(code string) []string {
	if isDigits(code) {
		code = strings.Repeat("0", max(len("004")-len(code), 0)) + code
	}
	if region, err := language.ParseRegion(code); err == nil && (isDigits(code) || len(code) == len("KE")) {
		code = region.ISO3()
	}
	if code = strings.ToUpper(code); code == "ATA" {
		return []string{"antarctica"}
	}
	return []string{countryDCID(code)}
}
