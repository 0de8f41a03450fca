package prose

import (
	"cmp"

	"rigor/stat"
)

// A measure is the words of a statement that name what is measured, in the parts that a later
// statement may leave out: "[Kenya's exports] were 5% [of GDP]", "5 million [adults] [are obese]".
type measure struct {
	head, noun, predicate pieces
	// unit holds the words of the figure's own phrase that narrow it: "per 1,000 births".
	unit pieces
}

func (m measure) all() pieces { return join(m.head, m.noun, m.predicate) }

func measureOf(head, tail pieces) measure {
	verb := tail.index(piece.isVerb)
	if verb < 0 {
		verb = len(tail)
	}
	return measure{head: head, noun: tail[:verb:verb], predicate: tail[verb:]}
}

// readMeasure names what a statement measures, from its own words and those that it leaves out.
func (s *sentence) readMeasure(now *said, head, tail pieces) string {
	own := measureOf(withoutDenial(head), tail)
	own.unit = s.unitWords(now.figure)
	m, why := s.completed(now, own)
	if s.inScope(own, m) {
		m.head = join(s.scope, m.head)
	}
	m.head = join(s.captionWords(now, m.all()), m.head)
	now.name, now.Measure, now.Base, now.Plain = m, m.phrase(now.figure), m.base(now.figure), m.isPlain(now.figure)
	for _, p := range m.all().only(piece.isGroup) {
		now.Groups = append(now.Groups, p.text)
	}
	if s.opensOnOthers(now) {
		return whyPointer
	}
	return cmp.Or(why, m.fault(now))
}

// opensOnOthers holds in "With a population of 3 million in Peru, they are…": the figure is theirs, not the place's.
func (s *sentence) opensOnOthers(now *said) bool {
	subject := s.all.index(func(p piece) bool { return p.says("they", "we") })
	return subject > 0 && s.all.at(0).says("with") && !s.all[:subject].hasVerb() && now.phrase.start < s.all[subject].start
}

// inScope reports whether the sentence's opening "among veterans" bears on a later figure that lacks it.
func (s *sentence) inScope(own, completed measure) bool {
	if s.before == nil || len(s.scope) == 0 {
		return false
	}
	narrowing := s.scope.only(piece.names).last()
	replaced := own.all().any(func(p piece) bool { return p.isGroup() && s.scope.only(piece.isGroup).any(p.isRivalOf) })
	return !replaced && !completed.head.any(func(p piece) bool { return p.start == narrowing.start })
}

// captionWords returns what the headings in force add to a measure. They name it only in a list, and
// there only where the item does not.
func (s *sentence) captionWords(now *said, own pieces) pieces {
	outer := s.scene.caption().words
	switch unnamed := own.namesOnly("people") && !own.mentions("populace"); {
	case !s.scene.listed && now.Own.Place, !s.scene.listed && outer.hasVerb() && !leansOnCaption(own) && !own.sharesNameWith(outer):
		return nil
	case !s.scene.listed:
		return outer.only(piece.isGroup)
	case unnamed || leansOnCaption(own):
		return outer
	}
	return outer.only(narrowsCaption)
}

// sharesNameWith tells a figure that a headline is about from one that merely stands under it.
func (ps pieces) sharesNameWith(other pieces) bool {
	return ps.any(func(p piece) bool { return p.names() && other.says(p.word()) })
}

// fault returns why the words are not the name of a place's measure, or "".
func (m measure) fault(now *said) string {
	all := m.all()
	subject := m.head[:max(0, m.head.index(piece.isVerb))]
	thatIs := subject.solid().last().says("that") && !subject.named() && now.Own.Measure
	switch {
	case !all.named() && len(m.unit) == 0, all.namesOnly("stand-ins"):
		return whyNoMeasure
	case all.without(rolePlace).mentions("partners"):
		return WhyPlaces
	case thatIs, pointsBack(m.head), pointsBack(join(m.noun, m.predicate)):
		return whyPointer
	case m.head.at(0).says("a", "an") && (m.head.at(1).in("localities") || typeNamed(m.head.at(1)) != ""):
		return whyPart // "A town in Ohio".
	case now.Kind != stat.KindLevel:
	case now.isPercentage() && all.namesOnly("people"):
		return whyNoMeasure
	case m.head.named():
	case now.isPercentage() && !m.noun.named():
		return whyPointer // "41% are on welfare": of whom?
	case now.isPercentage() && !m.predicate.named() && m.noun.solid().at(0).says("of") && m.noun.namesOnly("people", "groups", "bases"):
		return whyNoMeasure // "22% of adults", with nothing said of them.
	case now.isCount() && m.noun.named() && now.Own.Measure && !m.saysWhere():
		return whyNoMeasure
	}
	return ""
}

// isPlain reports whether the statement has the shape of a statistic: "X is 5%", "5% of people are X".
func (m measure) isPlain(f *figure) bool {
	const longestName = 14
	names := m.all().only(piece.names)
	verb := m.head.only(piece.isVerb).last()
	switch {
	case len(names) > longestName, names.hasProperName(), names.anyIn("localities") && !m.all().any(piece.isPlace), m.noun.says("to"):
		return false
	case m.head.named():
		linked := verb.isVerb() && verb.role != roleVerb || m.head.solid().last().says("at") || f.isPercentage() && m.head.last().says("of")
		return linked && !m.predicate.named()
	}
	return m.head.has(roleHave, roleThere) || f.isPercentage() && m.noun.named() || m.predicate.has(roleBe, roleHave, roleLive)
}

// withoutDenial drops the negation that denies the figure, and keeps one that is part of the measure.
func withoutDenial(head pieces) pieces {
	if at := denial(head); at >= 0 {
		return join(head[:at], head[at+1:])
	}
	return head
}

// pointsBack reports whether some words lean on a thing named elsewhere. "Women who own their home" does not.
func pointsBack(ps pieces) bool {
	for i, p := range ps {
		owns := p.says("their", "his", "her") && ps[:i].named()
		defined := p.says("those") && ps.at(i+1).names()
		if p.role == roleWord && !p.nested && p.in("pointers") && !p.tokens[0].Upper() && !owns && !defined {
			return true
		}
	}
	return false
}

// saysWhere reports whether a count with no other measure is said to be in a place, or of it:
// "Kenya has", "there are", "live in". "It reached 5 million people" is not.
func (m measure) saysWhere() bool {
	all := m.all()
	return all.has(roleHave, roleLive, roleThere) || m.predicate.named() || m.noun.mentions("populace") ||
		!all.hasVerb() && all.located() || m.head.any(piece.isPlace) && m.head.says(":")
}
