package prose

import "rigor/stat"

// antecedent returns the statement that may supply the words which this one leaves out, or nil.
func (s *sentence) antecedent(now *said, own measure) *said {
	words := own.all()
	standsIn := words.says("it", "that") || words.anyIn("stand-ins")
	before := s.before
	if before == nil && ((standsIn || s.scene.listed) && own.head.only(piece.isVerb).last().role != roleHave || s.echoes(now, own)) {
		before = s.scene.last
	}
	if before == nil || before.isInterjected() && now.hasOwnVerb() && now.Kind != stat.KindLevel || len(now.earlier) > 0 && !standsIn || !before.name.all().named() {
		return nil
	}
	return before
}

// echoes holds for "Peru's was $5 billion" and "Peru had 5 million", after a sentence of the same shape and unit.
func (s *sentence) echoes(now *said, own measure) bool {
	last := s.scene.last
	if last == nil || !s.scene.oneMeasure || own.all().named() || last.Stated.Unit != now.Stated.Unit || last.Kind != now.Kind {
		return false
	}
	if own.head.has(roleHave) {
		return own.head.located() && last.name.head.has(roleHave) && last.name.noun.named()
	}
	return own.head.any(func(p piece) bool { return p.isPlace() && p.possessive }) && last.name.head.named()
}

// isInterjected holds for the figure of "Italy, with 59 million people, saw".
func (s *statement) isInterjected() bool { return s.head.has(roleWith) && !s.hasOwnVerb() }

// completed fills in the parts of a measure that a statement leaves to the one before it. A doubt
// about that one passes to this with its words.
func (s *sentence) completed(now *said, own measure) (m measure, why string) {
	before := s.antecedent(now, own)
	bare := !own.head.named() && !own.head.located()
	if now.links.last().says("which") && bare && now.Kind == stat.KindLevel && (s.before == nil || s.before.tail.named()) {
		return own, whyPointer
	}
	if now.Own.Measure = true; before == nil {
		return own, ""
	}
	sameUnit := now.Stated.Unit == before.Stated.Unit
	if before.Why == whyPointer || before.Why == whyPart || before.Why == whyDifference && sameUnit {
		why = before.Why
	}
	switch {
	case own.hasOwnHead(now, before):
		if !own.lacksSubject() {
			return own, ""
		}
		own.head = join(before.name.owner(), own.head)
		return own, why
	case own.hasOwnPredicate():
		if now.Own.Measure = own.noun.named(); now.Own.Measure || !now.isCount() && !before.isPercentage() {
			return own, ""
		}
		own.noun = before.name.noun // "40% of adults are Hispanic, and 35% are white".
		return own, why
	case s.before != nil && own.countsAnotherThing(now, before):
		if now.links.has(roleWith) && !before.name.all().namesOnly("people") {
			return own, whyPart // "2 million unemployed, with 1 million women".
		}
		own.head = join(before.name.owner(), own.head)
		return own, ""
	case own.head.has(roleHave) && own.noun.named() && (own.head.located() || before.name.head.named() && !sameUnit):
		return own, ""
	}
	now.Own.Measure = false
	switch unnamed := now.isPercentage() && !own.all().named(); {
	case unnamed && before.AsRate: // "Grew 5%, up from 4%".
		return measure{head: pieces{literal(before.Measure), {role: roleBe}}}, why
	case unnamed && before.isCount() && now.Kind == stat.KindLevel:
		why = whyPointer // "700,000 veterans (6%)": of whom?
	}
	return inherited(now, own, before), why
}

// hasOwnHead reports whether the words before the figure name a new measure, rather than vary the last.
func (m measure) hasOwnHead(now, before *said) bool {
	if !m.head.named() || m.head.namesOnly("stand-ins", "groups") {
		return m.head.has(roleThere)
	}
	return !m.head.namesOnly("stand-ins", "groups", "dependents") || !takesDependents(now, before)
}

// lacksSubject holds for "and a literacy rate of" and "and has a literacy rate of".
func (m measure) lacksSubject() bool {
	opener := m.head.solid().at(0)
	return !m.head.hasVerb() && !m.head.located() || opener.isVerb() && opener.role != roleBe
}

func (m measure) hasOwnPredicate() bool {
	return m.predicate.named() || m.predicate.located() && m.noun.named()
}

// countsAnotherThing holds for the second figure of "has 5 million people and 2 million households".
func (m measure) countsAnotherThing(now, before *said) bool {
	fresh := m.noun.solid().at(0).names() && !m.noun.namesOnly("people", "units") && !m.head.any(piece.isGroup)
	return fresh && now.isCount() && !before.isPercentage() && !before.name.predicate.named()
}

// takesDependents reports whether "a growth rate" or "per capita" is said of the measure before.
func takesDependents(now, before *said) bool {
	return before.name.all().namesOnly("people") || now.links.has(roleWith, roleOr) || !now.head.says("growth")
}

func inherited(now *said, own measure, before *said) measure {
	groups := own.all().only(piece.isGroup)
	whole := now.words().says("overall", "nationally", "total")
	keep := func(ps pieces) pieces {
		var kept pieces
		for i, p := range ps {
			replaced := p.isGroup() && (whole || len(groups) > 0 && (ps[:i].solid().last().role == rolePrep || groups.any(p.isRivalOf)))
			if !replaced && !p.is(roleDate, roleFuture) && (!p.locates() || p.isNationals()) {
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
	case !own.noun.named():
		m.noun = keep(earlier.noun)
	case now.isPercentage() && before.isCount():
		// "2 million unemployed, or 4% of the labour force".
		m.head = join(m.head, keep(earlier.noun).only(func(p piece) bool { return !p.in("people") && !p.isNationals() }))
	case own.noun.solid().at(0).says("for", "among", "in"):
		m.noun = join(keep(earlier.noun), own.noun)
	}
	if len(own.unit) == 0 && (now.Stated.Unit == "" || now.Stated.Unit == before.Stated.Unit) {
		m.unit = earlier.unit
	}
	return m
}

func (p piece) isRivalOf(other piece) bool {
	a, _ := p.meaning("groups")
	b, _ := other.meaning("groups")
	return a == b
}

// owner returns the subject that "and a literacy rate of" shares with "women have a life expectancy of".
func (m measure) owner() pieces {
	return m.head[:m.head.lastIndex(func(p piece) bool { return p.is(roleHave, roleVerb) && len(p.tokens) > 0 })+1]
}
