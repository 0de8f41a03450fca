package prose

import (
	"slices"
	"strings"

	"rigor/internal/quantity"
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

// owner returns the subject that "and a literacy rate of" shares with "women have a life expectancy of".
func (m measure) owner() pieces {
	return m.head[:m.head.lastIndex(func(p piece) bool { return p.is(roleHave, roleVerb) && len(p.tokens) > 0 })+1]
}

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
	if len(s.scope) > 0 && !m.head.any(func(p piece) bool { return p.start == s.scope.last().start }) && !m.all().any(piece.isGroup) {
		m.head = join(s.scope, m.head)
	}
	if outer := s.scene.caption().words; s.scene.listed || !now.Own.Place {
		if !s.scene.listed {
			outer = outer.only(piece.isGroup)
		}
		if all := m.all(); all.any(piece.names) && !all.namesOnly("groups", "stand-ins") && !(all.namesOnly("people") && !all.mentions("populace")) {
			outer = under(outer, pieces{literal("measure")})
			outer = outer[:len(outer)-1]
		}
		m.head = join(outer, m.head)
	}
	now.name, now.Measure, now.Base = m, m.phrase(now.figure), m.base(now.figure)
	for _, p := range m.all().only(piece.isGroup) {
		now.Groups = append(now.Groups, p.text)
	}
	now.Plain = m.isPlain(now.figure)
	if why != "" {
		return why
	}
	return m.fault(now)
}

// withoutDenial drops the negation that denies the figure, and keeps one that is part of the measure.
func withoutDenial(head pieces) pieces {
	if at := denial(head); at >= 0 {
		return join(head[:at], head[at+1:])
	}
	return head
}

// unitWords returns the part of a figure's phrase that says what it is divided by, or in what prices it is.
func (r *reader) unitWords(f *figure) pieces {
	after := strings.TrimSpace(r.text[min(f.End, f.PhraseEnd):f.PhraseEnd])
	var words pieces
	if unit := quantity.StatedUnit(f.Stated); !f.Fraction && (unit.Per != 0 || strings.Contains(after, " of ")) {
		// The unit's own name is no part of the measure's.
		if name, rest, _ := strings.Cut(strings.TrimPrefix(after, "metric "), " "); unit.Symbol != "" && name != "per" && name != "a" {
			after = rest
		}
		words = append(words, literal(after))
	}
	if unit := quantity.StatedUnit(f.Stated); unit.Dimension == quantity.Area && unit.Per == 0 {
		words = append(words, literal("(sq km)"))
	}
	if prices, ok := priceWords[string(f.Stated.Prices)]; ok {
		words = append(words, literal(prices))
	}
	return words
}

var priceWords = map[string]string{"ppp": "PPP", "constant": "constant prices"}

// completed fills in the parts of a measure that a statement leaves to the one before it.
func (s *sentence) completed(now *said, own measure) (measure, string) {
	words := own.all()
	standsIn := words.any(func(p piece) bool { return p.says("it", "that") || p.in("stand-ins") })
	before := s.before
	if now.links.last().says("which") && !own.head.any(piece.names) && !own.head.any(piece.locates) && now.Kind == stat.KindLevel && (before == nil || before.tail.any(piece.names)) {
		return own, whyPointer
	}
	if before == nil && (standsIn || s.scene.listed) && !own.head.has(roleHave) {
		before = s.scene.last
	}
	if before == nil || len(now.earlier) > 0 && !standsIn || before.name.all().index(piece.names) < 0 {
		now.Own.Measure = true
		return own, ""
	}
	m, earlier := own, before.name
	why := ""
	if before.Why == whyPointer || before.Why == whyPart || before.Why == whyDifference && now.Stated.Unit == before.Reading.Stated.Unit {
		why = before.Why
	}
	freshNoun := own.noun.solid().at(0).names() && !own.noun.namesOnly("people", "units")
	switch {
	case own.head.any(piece.names) && !own.head.namesOnly("stand-ins", "groups", "dependents"), own.head.has(roleThere),
		own.head.any(piece.names) && !own.head.namesOnly("stand-ins", "groups") && !takesDependents(now, before):
		if now.Own.Measure = true; !own.head.any(piece.isVerb) && !own.head.any(piece.locates) || own.head.solid().at(0).isVerb() && !own.head.solid().at(0).is(roleBe) {
			m.head = join(earlier.owner(), own.head)
			return m, why
		}
		return m, ""
	case own.predicate.any(piece.names) || own.predicate.any(piece.locates) && own.noun.any(piece.names):
		if now.Own.Measure = own.noun.any(piece.names); !now.Own.Measure && (now.isCount() || before.isPercentage()) {
			m.noun = earlier.noun
			return m, why
		}
		return m, ""
	case freshNoun && now.isCount() && !earlier.predicate.any(piece.names) && !before.isPercentage() && s.before != nil && !own.head.any(piece.isGroup):
		if now.links.has(roleWith) && !earlier.all().namesOnly("people") {
			return m, whyPart
		}
		m.head, now.Own.Measure = join(earlier.owner(), own.head), true
		return m, ""
	case own.head.has(roleHave) && own.noun.any(piece.names) && (own.head.any(piece.locates) || earlier.head.any(piece.names) && now.Stated.Unit != before.Reading.Stated.Unit):
		now.Own.Measure = true
		return m, ""
	}
	if now.Kind == stat.KindLevel && now.isPercentage() && before.isCount() && !words.any(piece.names) {
		why = whyPointer // "700,000 veterans (6%)": of whom?
	}
	if before.AsRate && now.isPercentage() && !words.any(piece.names) {
		return measure{head: pieces{literal(before.Measure), {role: roleBe}}}, why // "Grew 5%, up from 4%".
	}
	return inherited(now, own, before), why
}

// takesDependents reports whether "a growth rate" or "per capita" is said of the measure before.
func takesDependents(now, before *said) bool {
	return before.name.all().namesOnly("people") || now.links.has(roleWith, roleOr) || !now.head.any(func(p piece) bool { return p.says("growth") })
}

func inherited(now *said, own measure, before *said) measure {
	groups := own.all().only(piece.isGroup)
	whole := now.words().any(func(p piece) bool { return p.says("overall", "nationally", "total") })
	keep := func(ps pieces) pieces {
		var kept pieces
		for i, p := range ps {
			replaced := p.isGroup() && (whole || len(groups) > 0 && (ps[:i].solid().last().role == rolePrep || groups.any(p.isRivalOf)))
			if !replaced && !p.is(roleDate, roleNot, roleFuture) && (!p.locates() || p.isNationals()) {
				kept = append(kept, p)
			}
		}
		return kept
	}
	added := func(ps pieces) pieces {
		return ps.only(func(p piece) bool { return !p.in("stand-ins") && !p.says("that") && (!p.isVerb() || p.names()) })
	}
	earlier := before.name
	m := measure{head: join(keep(earlier.head), added(own.head)), noun: own.noun, predicate: keep(earlier.predicate), unit: own.unit}
	switch {
	case !own.noun.any(piece.names):
		m.noun = keep(earlier.noun)
	case now.isPercentage() && before.isCount():
		// "2 million unemployed, or 4% of the labour force".
		m.head = join(m.head, keep(earlier.noun).only(func(p piece) bool { return !p.in("people") && !p.isNationals() }))
	case own.noun.solid().at(0).says("for", "among", "in"):
		m.noun = join(keep(earlier.noun), own.noun)
	}
	if len(own.unit) == 0 && (now.Stated.Unit == "" || now.Stated.Unit == before.Reading.Stated.Unit) {
		m.unit = earlier.unit
	}
	return m
}

func (p piece) isRivalOf(other piece) bool {
	a, _ := p.meaning("groups")
	b, _ := other.meaning("groups")
	return a == b
}

// fault returns why the words are not the name of a place's measure, or "".
func (m measure) fault(now *said) string {
	all := m.all()
	subject := m.head[:max(0, m.head.index(piece.isVerb))]
	switch {
	case !all.any(piece.names) && len(m.unit) == 0 || all.namesOnly("stand-ins"):
		return whyNoMeasure
	case pointsBack(m.head) || pointsBack(join(m.noun, m.predicate)), subject.solid().last().says("that") && !subject.any(piece.names) && now.Own.Measure:
		return whyPointer
	case m.head.solid().at(0).in("localities") && m.head.at(0).says("a", "an"), m.head.at(0).says("a", "an") && typeNamed(m.head.at(1)) != "":
		return whyPart // "A town in Ohio".
	case now.Kind != stat.KindLevel:
	case now.isPercentage() && !m.head.any(piece.names) && !m.predicate.any(piece.names) && m.noun.solid().at(0).says("of") && m.noun.namesOnly("people", "groups", "bases"),
		now.isPercentage() && all.namesOnly("people"):
		return whyNoMeasure
	case now.isPercentage() && !m.head.any(piece.names) && !m.noun.any(piece.names):
		return whyPointer // "41% are on welfare": of whom?
	case now.isCount() && m.noun.any(piece.names) && !m.head.any(piece.names) && !m.saysWhere() && now.Own.Measure:
		return whyNoMeasure
	}
	return ""
}

// pointsBack reports whether some words lean on a thing named elsewhere. "Women who own their home" does not.
func pointsBack(ps pieces) bool {
	for i, p := range ps {
		owns := p.says("their", "his", "her") && ps[:i].any(piece.names)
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
	return all.has(roleHave, roleLive, roleThere) || m.predicate.any(piece.names) || m.noun.mentions("populace") ||
		!all.any(piece.isVerb) && all.any(piece.locates) || m.head.any(piece.isPlace) && m.head.any(func(p piece) bool { return p.says(":") })
}

// isPlain reports whether the statement has the shape of a statistic: "X is 5%", "5% of people are X".
func (m measure) isPlain(f *figure) bool {
	const longestName = 14
	names := m.all().only(piece.names)
	verbs := m.head.only(piece.isVerb)
	switch {
	case len(names) > longestName || names.hasProperName() || names.any(func(p piece) bool { return p.in("localities") }) && !m.all().any(piece.isPlace), m.head.any(piece.names) && m.predicate.any(piece.names), m.noun.any(func(p piece) bool { return p.says("to") }):
		return false
	case m.head.any(piece.names):
		return len(verbs) > 0 && verbs.last().role != roleVerb || m.head.solid().last().says("at") || f.isPercentage() && m.head.last().says("of")
	}
	return m.head.has(roleHave, roleThere) || f.isPercentage() && m.noun.any(piece.names) || m.predicate.has(roleBe, roleHave, roleLive)
}

// phrase writes the measure as the variable search takes it.
func (m measure) phrase(f *figure) string {
	head, noun, predicate := m.head, m.noun, m.predicate
	if f.isPercentage() && f.Stated.Direction == "" && f.kind == "" && noun.any(piece.names) && (noun.solid().at(0).says("of") || f.Fraction) {
		// "Spent 5% of GDP on schools" is spending on schools, as a share of GDP.
		if on := noun.index(func(p piece) bool { return p.says("on") }); on > 0 && head.any(piece.names) {
			head, noun = join(head, noun[on:]), noun[:on]
		}
		for head.solid().last().role == rolePrep {
			head = head[:len(head)-1]
		}
		noun = join(pieces{literal("percent of")}, noun[max(0, noun.index(piece.names)):])
	}
	if has := predicate.index(func(p piece) bool { return p.role == roleHave }); has >= 0 && !predicate.has(roleNot) {
		predicate = slices.Replace(slices.Clone(predicate), has, has+1, literal("with"))
	}
	words := join(head, noun, predicate)
	inYears := quantity.StatedUnit(f.Stated).Dimension == quantity.Duration
	if inYears && words.namesOnly("typical person") && words.any(func(p piece) bool { return p.says("typical", "median") }) && !words.has(roleLive) {
		return "median age"
	}
	if words.any(expectsToLive) || inYears && head.solid().last().role == roleLive && words.any(func(p piece) bool { return p.says("average") }) {
		words = join(pieces{literal("life expectancy")}, words.only(func(p piece) bool {
			return !expectsToLive(p) && p.role != roleLive && !p.in("newborn") && !p.isNationals()
		}))
	}
	name := spell(words)
	if plain, ok := literal(name).meaning("plain names"); ok {
		name = plain
	}
	if m.isFertility(name, f) {
		name = "fertility rate"
	}
	return strings.TrimSpace(name + " " + spell(m.unit))
}

func expectsToLive(p piece) bool { return p.role == roleVerb && strings.HasSuffix(p.text, "to live") }

// isFertility reports whether the figure is a number of children a woman, which news copy also calls the birth rate.
func (m measure) isFertility(name string, f *figure) bool {
	const leastBirthRate, mostChildren = 4, 9
	if f.Stated.Value == nil || f.Stated.Unit != "" {
		return false
	}
	mothers := m.head.any(func(p piece) bool { return p.says("woman", "women") }) && m.noun.any(piece.names)
	return literal(name).in("birth rate") && *f.Stated.Value < leastBirthRate ||
		mothers && m.all().namesOnly("childbearing") && *f.Stated.Value < mostChildren
}

// base returns what a percentage is said to be of, where that is no group of people: "percent of GDP".
func (m measure) base(f *figure) string {
	noun := m.noun
	if end := noun.index(func(p piece) bool { return p.says("on") || p.isLink() }); end >= 0 {
		noun = noun[:end]
	}
	if !f.isPercentage() || !noun.solid().at(0).says("of") || !noun.any(piece.names) || noun.any(piece.isGroup) || noun.namesOnly("people") {
		return ""
	}
	return "percent of " + spell(noun)
}

// spell writes the words that name something, with the small words between them.
func spell(ps pieces) string {
	var b strings.Builder
	var pending pieces
	end := -1
	write := func(p piece, text string) {
		if b.Len() > 0 && (p.start != end || p.start == 0) && text != ")" {
			b.WriteByte(' ')
		}
		b.WriteString(text)
		end = p.end
	}
	for i, p := range ps {
		text := p.text
		switch {
		case p.isNationals():
			text = "people"
		case p.role == roleLive && ps[i+1:].any(piece.names):
			text = "living"
		case p.role == roleNot && !ps[i+1:].any(piece.names):
			continue
		case p.role == roleNot, p.in("denials") && ps[i+1:].any(piece.names) && ps[:i].any(piece.names):
			text = "not"
		case p.names(), p.role == roleWord:
		case p.role == rolePrep && !p.says("that", "than") || p.isLink():
			pending = append(pending[:0], p)
			continue
		case p.is(roleFiller, roleSource) || p.possessive && !p.isDate():
			continue
		default:
			pending = pending[:0]
			continue
		}
		if len(pending) > 0 && b.Len() > 0 {
			write(pending[0], pending[0].text)
		}
		pending = pending[:0]
		write(p, text)
	}
	return strings.TrimSpace(strings.ReplaceAll(b.String(), "()", ""))
}
