package prose

import (
	"cmp"
	"slices"

	"rigor/stat"
)

// A sentence reads its statements in order, each with what the one before it said.
type sentence struct {
	*reader
	all        pieces
	statements []*statement
	// before is the statement that the next may lean on.
	before *said
	// scope holds the words before the first clause that bear on every figure: "Among veterans,".
	scope pieces
}

// said is a statement as it was understood.
type said struct {
	*statement
	Reading
	name measure
	// when is the date that holds in its clause, which its own figure may come before.
	when   stat.Span
	past   bool
	future bool
}

func (s *sentence) read() {
	chunks, about := chunksOf(s.all), s.scene.about
	s.statements = statementsOf(chunks)
	var places []*Place
	compared := false
	for _, st := range s.statements {
		now := s.understand(st)
		s.add(now.Reading)
		if !st.aside || s.before == nil || s.before.aside {
			s.before = now
		}
		compared = st.links.has(roleVersus) || compared && !st.hasOwnVerb()
		if now.Place != nil && now.Why != whyNoMeasure && now.Why != whyPointer && now.Why != WhyPlaces && !compared && !slices.ContainsFunc(places, func(p *Place) bool { return samePlace(p, now.Place) }) {
			places = append(places, now.Place)
		}
	}
	s.moveOn(chunks, places, about)
}

// moveOn leaves the scene for the next sentence. The text was about a place, or none, before this one.
func (s *sentence) moveOn(chunks []chunk, places []*Place, about *Place) {
	var clause pieces
	for _, c := range chunks {
		clause = join(clause, c.pieces())
	}
	s.scene.remember(clause)
	defer s.scene.turnTo(about)
	switch {
	case clause.startsWith("glances") && about != nil:
		s.scene.about, s.scene.subject, s.scene.former = about, nil, cmp.Or(placesIn(clause)...)
	case len(places) == 0:
		s.scene.note(clause)
	default:
		if len(places) == 1 && s.before.Own.Place && samePlace(places[0], about) {
			s.scene.former = nil
		}
		s.scene.recent, s.scene.about, s.scene.subject = places, nil, nil
		if lost := !s.before.Own.Place && s.before.head.hasProperName() || s.before.Why == whySample || s.before.Why == whyPart || len(s.scope) > 0; len(places) == 1 && !lost {
			s.scene.about, s.scene.subject = places[0], places[0]
		}
	}
	s.scene.last = s.before
	s.scene.dated = s.leadingDate(clause)
	s.scene.lastDated = firstSpan(s.scene.dated, s.scene.lastDated)
}

// leadingDate returns the one date that a sentence is set in, leaving out where its changes began.
func (s *sentence) leadingDate(clause pieces) stat.Span {
	var span stat.Span
	if dates := clause.only(isDated); len(s.statements) == 0 && len(dates) == 1 && dates[0].start == clause.solid().at(0).start {
		return dates[0].date.Span
	}
	for _, st := range s.statements {
		switch {
		case st.startsFrom(), st.links.has(roleVersus), st.aside:
		case span != stat.Span{} && st.dated != span:
			return stat.Span{}
		default:
			span = st.dated
		}
	}
	return span
}

func (s *sentence) understand(st *statement) *said {
	now := &said{statement: st, Reading: st.reading()}
	if len(st.earlier) > 0 {
		s.scene.note(st.earlier)
	}
	if s.before == nil {
		s.scope = frontedScope(st.head)
	}
	st.head = withNamesakesAsWords(st.head)
	s.readStance(now)
	var why string
	switch {
	case st.kind == stat.KindRank:
		why = s.readRank(now)
	case st.kind == stat.KindComparison, st.isRelative():
		why = s.readComparison(now)
	case st.isChange():
		why = s.readChange(now)
	default:
		why = s.readLevel(now)
	}
	now.Why = cmp.Or(s.unasserted(now), why)
	st.dated = now.when
	return now
}

// withNamesakesAsWords gives back to the measure a word that also names a town or abbreviates a state,
// where the words have a surer place: the "Grants" of "In Mongolia, Grants were".
func withNamesakesAsWords(head pieces) pieces {
	sure := func(i int) bool {
		p := head[i]
		return isOfType(p.place, "Country") || p.possessive || head[:i].solid().last().is(rolePrep, roleAnd) || !isOfType(p.place, "City") && p.place.Reason == "" && !p.tokens[0].Upper()
	}
	if len(placesIn(head)) < 2 {
		return head
	}
	words := slices.Clone(head)
	for i, p := range head {
		if p.isPlace() && !sure(i) && head.at(i+1).role != roleAnd {
			words[i].role = roleWord
		}
	}
	return words
}

// frontedScope returns a phrase such as "In rural areas," from the start of a sentence.
func frontedScope(head pieces) pieces {
	comma := head.lastIndex(func(p piece) bool { return p.role == roleComma && !p.nested })
	if front := head[:max(0, comma)]; front.only(func(p piece) bool { return !p.is(roleFiller, roleDate, roleComma) }).at(0).role == rolePrep {
		if words := front.only(func(p piece) bool { return !p.locates() && !p.isDate() }); words.any(piece.names) {
			return words
		}
	}
	return nil
}

func (s *sentence) readLevel(now *said) string {
	head, tail := now.levelWords()
	whyPlace := s.readPlace(now, join(head, tail))
	whyName := s.readMeasure(now, head, tail)
	whyDate := s.readDate(now)
	// "Emissions (kt) were 75,000" gives the unit as a table's header would.
	if unit, _ := unitOf(head.only(func(p piece) bool { return p.nested || p.says("(", ")") })); needsConverting(unit) {
		now.Reading.Stated = withUnit(now.Reading.Stated, now.phrase.text, unit)
	}
	if now.isCount() && !now.name.all().namesOnly("people") {
		now.Caveats = append(now.Caveats, stat.CaveatPart)
	}
	if now.head.mentions("peaks") {
		now.Caveats = append(now.Caveats, stat.CaveatPeak)
	}
	if now.isDifference() {
		return whyDifference
	}
	return cmp.Or(whyName, whyDate, whyPlace)
}

// levelWords returns the head and tail of a level, without the words that only relate it to another.
func (s *statement) levelWords() (head, tail pieces) {
	head, tail = s.head, s.tail
	// "Well above the state figure of".
	if at := head.index(piece.names); head.at(at).in("comparatives") && !head[:at].any(piece.locates) && head[at:].any(piece.locates) {
		head = head[at+1:]
	}
	// "Has one of the highest rates in the world, at".
	if at := head.index(func(p piece) bool { return p.role == roleAmong }); at >= 0 && head[:at].any(piece.locates) {
		head = join(head[:at], head[at:].only(func(p piece) bool { return !p.locates() && !p.in("superlatives") && !p.in("comparatives") }))
	}
	// "At independence in 1960 Nigeria had".
	if at := head.index(isDated); head.at(0).says("at", "during") && head.at(at+1).locates() && !narrows(head[:max(0, at)]) && at > 0 {
		head = head[at:]
	}
	// "Peru's 33 million people are mostly urban".
	if verb := tail.index(piece.isVerb); head.last().possessive && !head.any(piece.names) && verb > 0 && tail[:verb].namesOnly("people") && !tail[verb].in("participles") {
		head, tail = join(head, pieces{{role: roleHave}}), tail[:verb]
	}
	// "The nation of 55 million has".
	if kind := head.at(len(head) - 2); head.last().says("of") && typeNamed(kind) != "" && kind.is(roleWord, roleThePlace) && s.isCount() {
		named := head.only(func(p piece) bool { return p.isPlace() && !p.place.Demonym && p.place.Reason == "" })
		if kind.role = roleThePlace; len(named) == 0 {
			named = pieces{kind}
		}
		if verb := tail.index(piece.isVerb); verb >= 0 {
			tail = tail[:verb]
		}
		head = join(named, pieces{{role: roleHave}, literal("population")})
	}
	return head, tail
}

// isDifference tells "5% more" and "5 points above" from "5% below the poverty line".
func (s *statement) isDifference() bool {
	next := s.tail.only(func(p piece) bool { return p.role != roleFiller && !p.says("points", "point") }).at(0)
	if next.says("below", "above", "older", "younger") {
		return s.head.any(piece.names)
	}
	return s.Multiple || next.in("comparatives") || s.lead().says("than") || s.lead().says("by") && !s.head.has(roleLive)
}

// readPlace finds the one place that some words of a statement are about.
func (s *sentence) readPlace(now *said, words pieces) string {
	places := placesIn(words)
	if len(places) == 2 && slices.Contains(places[0].Place.Parents, places[1].Place.DCID) && !words.has(roleAnd) && !now.isPercentage() {
		places = places[:1]
	} else if len(places) == 2 && slices.Contains(places[1].Place.Parents, places[0].Place.DCID) && words.solid().at(0).says("in") {
		places = places[1:]
	}
	switch at := words.index(piece.isPlace); {
	case len(places) > 1:
		return WhyPlaces
	case len(places) == 1:
		now.Place, now.Own.Place = places[0], true
		return s.doubtOf(now, words, at)
	}
	if now.Place = s.carriedPlace(now, words); now.Place == nil {
		return WhyNoPlace
	}
	// "Its" follows the sentence before closely enough. Nothing else does.
	if s.scene.former != nil && !s.all.any(piece.isPlace) && !(s.all.solid().at(0).role == roleIt && s.scene.subject != nil) {
		now.Caveats = append(now.Caveats, stat.CaveatPlace)
	}
	return ""
}

// doubtOf returns why a named place may not be where the figure is measured.
func (s *sentence) doubtOf(now *said, words pieces, at int) string {
	place, before := words[at].place, words[:at].solid().last()
	origin := before.says("from", "to") && words[:at].any(piece.names) || place.Doubtful && !place.Demonym && place.Reason == ""
	if origin && !words[:at].solid().endsWith("own flows") {
		return WhyPlaces
	}
	// "The Mexican population", in a text on Texas.
	if about := s.scene.about; place.Demonym && place.Doubtful && about != nil && about.Place.DCID != "" &&
		!isOfType(about, "Country") && !samePlace(about, place) && !slices.Contains(about.Place.Parents, place.Place.DCID) {
		return WhyPlaces
	}
	// "8% of the nation's population", said of a state.
	if the := words.index(func(p piece) bool { return p.role == roleThePlace }); the >= 0 && now.kind == "" {
		if placeType := typeNamed(words[the]); placeType != "" && place.Reason == "" && !isOfType(place, placeType) {
			return WhyPlaces
		}
	}
	return ""
}

func (s *sentence) carriedPlace(now *said, words pieces) *Place {
	var beside *Place
	if s.before != nil && len(placesIn(now.earlier)) == 0 {
		beside = s.before.Place
		if beside == nil && s.before.Why == WhyPlaces || !s.before.Own.Place && s.before.head.hasProperName() {
			return nil
		}
	}
	// "Unlike Spain, where", and "when Kenya became independent, its".
	if named := placesIn(now.remarks); len(named) == 1 && beside == nil &&
		(now.links.last().says("where") || words.has(roleIt) && now.remarks.at(0).says("when", "after", "before", "since", "as") && now.remarks.at(1).isPlace()) {
		return named[0]
	}
	if the := words.index(func(p piece) bool { return p.role == roleThePlace }); the >= 0 {
		return s.thePlace(words[the], beside)
	}
	switch opener := now.later.only(func(p piece) bool { return !p.is(roleFiller, roleComma) }).at(0); {
	case beside != nil:
		return beside
	case opener.isPlace() && !opener.possessive && s.before == nil && !s.all.at(0).isFigure() && !now.head.has(roleBe, roleThere):
		return opener.place // "With 51 million people, Kenya is"
	case words.any(func(p piece) bool { return p.role == roleIt && p.possessive }):
		return cmp.Or(s.scene.subject, s.scene.about)
	case words.has(roleIt) && s.scene.subject != nil:
		return s.scene.subject
	case s.scene.about != nil && !narrows(now.remarks):
		return s.scene.about
	}
	if speakers := now.credit.only(func(p piece) bool { return p.isPlace() && p.possessive }); len(speakers) == 1 {
		return speakers[0].place // "Kenya's statistics office said"
	}
	if places := s.scene.caption().places; len(places) == 1 && s.scene.listed {
		return places[0]
	}
	// A list that gives its place last: "inflation was 5% and unemployment 7% in Kenya".
	if last := s.statements[len(s.statements)-1]; last.links.has(roleAnd) && !last.head.any(piece.locates) && len(placesIn(s.all)) == 1 && last.tail.any(piece.isPlace) {
		return placesIn(last.tail)[0]
	}
	return nil
}
