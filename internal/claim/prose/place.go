package prose

import (
	"cmp"
	"slices"
	"strings"

	"rigor/stat"
)

// readPlace finds the one place that some words of a statement are about.
func (s *sentence) readPlace(now *said, words pieces) string {
	places := placesIn(words)
	switch {
	case len(places) != 2:
	case contains(places[1], places[0]) && !words.has(roleAnd) && !now.isPercentage(): // "Austin in Texas".
		places = places[:1]
	case contains(places[0], places[1]) && words.solid().at(0).says("in"): // "In Texas, Austin".
		places = places[1:]
	}
	if len(places) > 1 {
		return WhyPlaces
	}
	if len(places) == 1 {
		if now.Place, now.Own.Place = places[0], true; s.isElsewhere(now, words) {
			return WhyPlaces
		}
		return ""
	}
	if now.Place = s.carriedPlace(now, words); now.Place == nil {
		return WhyNoPlace
	}
	// "Its" follows the sentence before closely enough. Nothing else does.
	follows := s.all.solid().at(0).role == roleIt && s.scene.subject != nil
	// "Against 3% in Germany and 26% in 2013" goes back to the first place.
	beside := s.before != nil && s.before.tail.any(piece.isPlace) && !s.before.Own.Date && now.tail.any(isDated) && !now.words().named()
	if beside || s.scene.former != nil && !s.all.any(piece.isPlace) && !follows {
		now.Caveats = append(now.Caveats, stat.CaveatPlace)
	}
	return ""
}

// isElsewhere reports whether the figure may be measured somewhere other than the one place that it names.
func (s *sentence) isElsewhere(now *said, words pieces) bool {
	at := words.index(piece.isPlace)
	place, before, about := words[at].place, words[:at].solid(), s.scene.about
	origin := before.last().says("from", "to") && before.named() || place.Doubtful && !place.Demonym && place.Reason == ""
	if origin && !before.endsWith("own flows") {
		return true
	}
	// "The Mexican population", in a text on Texas.
	local := about != nil && about.Reason == "" && !isOfType(about, "Country")
	if place.Demonym && place.Doubtful && local && !samePlace(about, place) && !contains(place, about) {
		return true
	}
	// "8% of the nation's population", said of a state.
	placeType := typeNamed(words.at(words.find(roleThePlace)))
	return now.kind == "" && placeType != "" && place.Reason == "" && !isOfType(place, placeType)
}

// carriedPlace returns the place of a statement that names none: from its sentence, else from the text before.
func (s *sentence) carriedPlace(now *said, words pieces) *Place {
	var beside *Place
	if s.before != nil && !now.earlier.any(piece.isPlace) {
		if beside = s.before.Place; beside == nil && s.before.Why == WhyPlaces || s.before.namesAnother() {
			return nil
		}
	}
	if beside == nil {
		beside = now.placeOfRemark()
	}
	if the := words.find(roleThePlace); the >= 0 {
		return s.thePlace(words[the], beside)
	}
	return cmp.Or(beside, s.placeAfter(now), s.scenePlace(now, words), s.placeInPassing(now))
}

// placeOfRemark reads "unlike Spain, where" and "when Kenya became independent, its".
func (s *statement) placeOfRemark() *Place {
	named := placesIn(s.remarks)
	subject := s.remarks.at(0).says("when", "after", "before", "since", "as") && s.remarks.at(1).isPlace()
	if len(named) == 1 && (s.links.last().says("where") || subject && s.head.has(roleIt)) {
		return named[0]
	}
	return nil
}

// placeAfter reads "with 51 million people, Kenya is".
func (s *sentence) placeAfter(now *said) *Place {
	subject := now.later.without(roleFiller, roleComma).at(0)
	if subject.isPlace() && !subject.possessive && s.before == nil && !s.all.at(0).isFigure() && !now.head.has(roleBe, roleThere) {
		return subject.place
	}
	return nil
}

func (s *sentence) scenePlace(now *said, words pieces) *Place {
	switch {
	case words.has(roleIt) && s.scene.subject != nil:
		return s.scene.subject
	case narrows(now.remarks):
		return nil
	}
	return s.scene.about
}

// placeInPassing is the last resort: a speaker's place, a list's caption, or a place that closes the sentence.
func (s *sentence) placeInPassing(now *said) *Place {
	if speakers := now.credit.only(func(p piece) bool { return p.isPlace() && p.possessive }); len(speakers) == 1 {
		return speakers[0].place // "Kenya's statistics office said".
	}
	if places := s.scene.caption().places; len(places) == 1 && s.scene.listed {
		return places[0]
	}
	last := s.statements[len(s.statements)-1]
	if closing := placesIn(last.tail); last.links.has(roleAnd) && !last.head.located() && len(closing) == 1 && len(placesIn(s.all)) == 1 {
		return closing[0] // "Inflation was 5% and unemployment 7% in Kenya".
	}
	return nil
}

// withNamesakesAsWords gives back to the measure a word that also names a town or abbreviates a state,
// where the words have a surer place: the "Grants" of "In Mongolia, Grants were".
func withNamesakesAsWords(head pieces) pieces {
	if len(placesIn(head)) < 2 {
		return head
	}
	words := slices.Clone(head)
	for i, p := range head {
		if !p.isPlace() || isOfType(p.place, "Country") {
			continue
		}
		cued := p.possessive || head[:i].solid().last().is(rolePrep, roleAnd) || head.at(i+1).role == roleAnd
		if minor := isOfType(p.place, "City") || p.place.Reason != "" || p.tokens[0].Upper(); minor && !cued {
			words[i].role = roleWord
		}
	}
	return words
}

// thePlace returns what "the country" or "the state" means beside a place, which may be nil.
func (r *reader) thePlace(p piece, beside *Place) *Place {
	placeType := typeNamed(p)
	candidates := slices.Clone(r.scene.recent)
	for _, only := range []*Place{r.scene.about, r.scene.subject, beside} {
		if only != nil && only.Reason == "" {
			candidates = []*Place{only}
		}
	}
	if len(candidates) == 0 {
		candidates = r.scene.caption().places
	}
	several := slices.ContainsFunc(candidates, func(c *Place) bool { return isOfType(c, placeType) })
	if found := r.onlyOfType(candidates, placeType); found != nil || several {
		return found
	}
	// The text has moved on to a town or a group, but has named only one country.
	candidates = nil
	for _, known := range r.scene.known {
		if placeType != "" && slices.Contains(known.Types, placeType) {
			candidates = append(candidates, &Place{Place: known})
		}
	}
	return r.onlyOfType(candidates, placeType)
}

// onlyOfType returns the one place of a type that all of the candidates are, or lie in.
func (r *reader) onlyOfType(candidates []*Place, placeType string) *Place {
	var found *Place
	for _, c := range candidates {
		if placeType != "" {
			c = r.enclosing(c, placeType)
		}
		if c != nil && found != nil && !samePlace(c, found) {
			return nil
		} else if c != nil {
			found = c
		}
	}
	return found
}

// enclosing returns the place itself if it is of the type, else the one of that type that holds it.
func (r *reader) enclosing(p *Place, placeType string) *Place {
	if isOfType(p, placeType) {
		return p
	}
	for _, parent := range p.Place.Parents {
		if !strings.Contains(parent, "/") {
			continue
		}
		if found := r.atlas(parent, nil); len(found) == 1 && isOfType(&found[0], placeType) {
			return &found[0]
		}
	}
	return nil
}
