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
	var subjects []*Place
	compared, measures := false, map[string]bool{}
	for _, st := range s.statements {
		now := s.understand(st)
		s.add(now.Reading)
		measures[now.Measure] = true
		if !st.aside || s.before == nil || s.before.aside {
			s.before = now
		}
		compared = st.links.has(roleVersus) || compared && !st.hasOwnVerb()
		if now.Place != nil && !compared && !slices.Contains([]string{whyNoMeasure, whyPointer, WhyPlaces}, now.Why) {
			subjects = withPlace(subjects, now.Place)
		}
	}
	var clause pieces
	for _, c := range chunks {
		clause = append(clause, c.pieces()...)
	}
	s.movePlace(clause, subjects, about)
	s.scene.last, s.scene.dated, s.scene.oneMeasure = s.before, s.leadingDate(clause), len(measures) == 1
	s.scene.lastDated = firstSpan(s.scene.dated, s.scene.lastDated)
}

// movePlace sets the next sentence's place, from those that this one's figures were of and the one before it.
func (s *sentence) movePlace(clause pieces, subjects []*Place, former *Place) {
	scene := &s.scene
	scene.remember(clause)
	switch {
	case clause.startsWith("glances") && former != nil:
		scene.about, scene.subject, scene.former = former, nil, cmp.Or(placesIn(clause)...)
	case len(subjects) == 0:
		scene.note(clause)
	case len(subjects) > 1, s.before.namesAnother(), s.before.Why == whySample, s.before.Why == whyPart, len(s.scope) > 0:
		scene.recent, scene.about, scene.subject = subjects, nil, nil
	default:
		scene.recent, scene.about, scene.subject = subjects, subjects[0], subjects[0]
		if s.before.Own.Place {
			scene.former = nil
		}
	}
	scene.turnTo(former)
}

// namesAnother reports whether a statement is about some other thing than its place: one that it
// names, or one that it describes, such as "Africa's largest country".
func (s *said) namesAnother() bool {
	subject := s.head[:max(0, s.head.index(piece.isVerb))]
	described := subject.at(0).possessive && (subject.mentions("superlatives") || subject.last().names() && typeNamed(subject.last()) != "")
	return described || !s.Own.Place && s.head.hasProperName()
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
	if s.dateIsDoubtful(now) {
		now.Caveats = append(now.Caveats, stat.CaveatDate)
	}
	if st.mark < 0 && s.isBareRow() {
		if now.Caveats = append(now.Caveats, stat.CaveatRow); len(s.statements) > 1 {
			now.Why = whyRow
		}
	}
	st.dated = now.when
	return now
}

// isBareRow holds for "Kenya population 41.6 51.2": it has no verb, link or full stop, and no word leads to its figure.
func (s *sentence) isBareRow() bool {
	at := s.all.index(func(p piece) bool { return p.isFigure() && !p.figure.Words && p.figure.kind == "" })
	if at < 1 || s.scene.listed || s.all.hasVerb() || s.all.last().says(".") {
		return false
	}
	// A row's label may have a comma: "Population, total".
	linked := s.all[:at].without(roleComma).any(piece.isLink) || s.all[at-1:].any(piece.isLink)
	return !linked && !s.all[at-1].is(rolePrep, roleFiller, roleOpen)
}

// frontedScope returns a phrase such as "In rural areas," from the start of a sentence.
func frontedScope(head pieces) pieces {
	comma := head.lastIndex(func(p piece) bool { return p.role == roleComma && !p.nested })
	if front := head[:max(0, comma)]; front.without(roleFiller, roleDate, roleComma).at(0).role == rolePrep {
		if words := front.only(func(p piece) bool { return !p.locates() && !p.isDate() }); words.named() {
			return words
		}
	}
	return nil
}
