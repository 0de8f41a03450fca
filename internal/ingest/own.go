package ingest

import (
	"cmp"
	"slices"
	"strings"

	"rigor/stat"
)

// isNew reports whether a name is that of an entity which the loaded data cannot be expected to know.
func (l *locator) isNew(t tier, s *spot, real bool) (bool, error) {
	written := t.written(s)
	switch {
	case written == "":
		return false, nil
	case !real:
		return true, nil
	case len(s.choices) > 0:
		return len(s.choices) == 1 && s.choices[0].DCID == "", nil
	case l.keepsIDs:
		return !strings.Contains(written, " ") && !isWord(written), nil
	case s.place.DCID == "" || t.level == rolePlace || t.level == roleCountry:
		return false, nil
	}
	// Kenya's counties are new where the loaded data has none of them.
	for _, dcid := range slices.Concat([]string{s.place.DCID}, s.place.Parents) {
		if strings.HasPrefix(dcid, "country/") {
			return l.lacksPlaces(dcid, typesOf[t.level][0])
		}
	}
	return false, nil
}

func (l *locator) lacksPlaces(country, placeType string) (bool, error) {
	key := [2]string{country, placeType}
	if _, asked := l.lacking[key]; !asked {
		all, err := l.known.set.Children(country, placeType)
		if err != nil {
			return false, err
		}
		l.lacking[key] = !slices.ContainsFunc(all, func(p stat.Place) bool { return !isOwn(p) })
	}
	return l.lacking[key], nil
}

// isWord is true of "Kenya" and "KEN", but not of "europe" or "WesternEurope", which are spelt as DCIDs are.
func isWord(cell string) bool {
	rest := cell[1:]
	return cell[:1] == strings.ToUpper(cell[:1]) && !strings.ContainsAny(cell, "0123456789_:/") && (rest == strings.ToLower(rest) || len(cell) <= len("KEN"))
}

func isOwn(p stat.Place) bool { return strings.HasPrefix(p.DCID, ownPrefix) }

// addOwn makes entities. A DCID follows from the name alone, so that the next file's rows join, unless
// the sheet has namesakes in different places.
func (l *locator) addOwn(t tier, spots []*spot) error {
	homes, namesakes := map[string]string{}, map[string]bool{}
	for _, s := range spots {
		name, home := slug(t.written(s)), s.place.DCID+" "+s.get(t.code)
		homes[name] = cmp.Or(homes[name], home)
		namesakes[name] = namesakes[name] || homes[name] != home
	}
	for _, s := range spots {
		p := t.ownPlace(s, namesakes[slug(t.written(s))])
		if written := t.written(s); l.keepsIDs && len(s.choices) == 0 && !strings.Contains(written, " ") || isSurelyDCID(written) && t.name == absent {
			p = stat.Place{DCID: bare(written)}
		}
		if s.place = p; p.Name == "" {
			continue
		}
		if err := l.w.AddPlace(p); err != nil {
			return err
		}
	}
	return nil
}

func (t tier) ownPlace(s *spot, hasNamesakes bool) stat.Place {
	kind := t.kind()
	p := stat.Place{Name: t.written(s), Types: []string{kind}}
	if s.place.DCID != "" {
		p.Parents = append([]string{s.place.DCID}, s.place.Parents...)
	}
	if isDigits(p.Name) {
		p.Name = kind + " " + p.Name
	} else if t.level == roleOwn && !strings.Contains(strings.ToLower(p.Name), strings.ToLower(kind)) {
		p.Aliases = []string{p.Name + " " + strings.ToLower(kind)} // It tells the Riverside store from Riverside.
	}
	id := []string{p.Name}
	if len(s.choices) == 1 && s.choices[0].DCID == "" { // A real place, for which no DCID is known.
		real := s.choices[0]
		p.Name, p.Population = real.Name, real.Population
		if len(p.Parents) == 0 {
			p.Parents = real.Parents
		}
		// With such a type, the entity takes the place of the name that the gazetteer would decline.
		switch id = []string{real.Name}; kind {
		case "Region":
			p.Types = append(p.Types, "AdministrativeArea1")
		case "Place":
			p.Types = []string{"City"}
		}
	}
	country := slices.IndexFunc(p.Parents, func(dcid string) bool { return strings.HasPrefix(dcid, "country/") })
	if country >= 0 && t.level != roleOwn {
		id = append(id, strings.TrimPrefix(p.Parents[country], "country/"))
	}
	if hasNamesakes {
		id = append(id, s.place.Name, s.get(t.code))
	}
	p.DCID = ownPrefix + slug(p.Types[0]) + "/" + slug(strings.Join(id, " "))
	return p
}

// kind is the type of a tier's new entities: "Store" under the heading "Store name".
func (t tier) kind() string {
	if types := typesOf[t.level]; types != nil {
		return types[0]
	}
	word, _, _ := strings.Cut(slug(t.title), "_")
	word = strings.TrimSuffix(strings.TrimSuffix(word, "name"), "id")
	switch {
	case word == "province":
		return "AdministrativeArea1"
	case word == "" || !isLetter(word[0]) || !isOneOf(word, "region district") && roleOfHeading()[word].isPlace() && roleOfHeading()[word] != roleOwn:
		return "Place"
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
