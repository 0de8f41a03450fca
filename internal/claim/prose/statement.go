package prose

import "slices"

// A statement is one figure with all of the words that bear on it.
type statement struct {
	*figure
	// phrase is the figure's own piece.
	phrase piece
	// links lead to the figure's chunk, and head and tail stand before and after the figure.
	links, head, tail pieces
	// earlier holds the whole clauses before it that have no figure, and remarks the subordinate ones.
	earlier, remarks pieces
	// later holds what follows it and was left out.
	later  pieces
	credit pieces
	// aside is set on a figure in brackets.
	aside bool
	// unpaired is set on a figure of a list whose items could not be matched up.
	unpaired bool
}

func (s *statement) words() pieces { return join(s.head, s.tail) }

func (s *statement) hasVerb() bool { return s.head.hasVerb() || s.tail.hasVerb() }

// lead is the word that brings the figure in: the "to" of "rose to 5%".
func (s *statement) lead() piece {
	return s.head.only(func(p piece) bool { return !p.is(roleFiller, roleSource) && (!p.isDate() || !s.aside) }).last()
}

// statementsOf groups a sentence's chunks round its figures, in the order of the text.
func statementsOf(chunks []chunk) []*statement {
	var anchors []int
	for i, c := range chunks {
		if c.anchor() >= 0 {
			anchors = append(anchors, i)
		}
	}
	var all []*statement
	from := 0
	for n, at := range anchors {
		end := len(chunks)
		if n+1 < len(anchors) {
			end = boundary(chunks, from, at, anchors[n+1])
		}
		all = append(all, statementOf(chunks[from:at], chunks[at], chunks[at+1:end]))
		from = end
	}
	all = pairLists(all)
	for _, c := range chunks {
		for _, b := range c.asides {
			all = append(all, b.statements()...)
		}
	}
	slices.SortStableFunc(all, func(a, b *statement) int { return a.Start - b.Start })
	return all
}

// boundary returns the first chunk after the anchor at a that belongs with the anchor at b.
func boundary(chunks []chunk, from, a, b int) int {
	dated := slices.ContainsFunc(chunks[from:a+1], func(c chunk) bool { return c.body.any(piece.isDate) })
	for at := a + 1; at < b; at++ {
		c := chunks[at]
		switch {
		case c.links.has(roleBreak), c.links.has(roleAnd) && c.links.has(roleComma):
			return at
		case c.onlyDates() && dated && !c.links.has(roleVersus):
			return at
		case c.links.has(roleAside, rolePart, roleVersus), len(c.body) == 0, c.onlyDates():
		case c.links.has(roleAnd) && !c.continuesNoun(chunks[at-1]),
			!c.links.has(roleAnd) && !c.restricts() && !c.opener().isVerb() && !c.opener().isDeterminer():
			return at
		case c.opener().isDeterminer() && !chunks[b].links.has(roleAnd, roleBreak, roleVersus, roleWith) && chunks[b].opener().isVerb():
			return at
		}
	}
	return b
}

func (c chunk) onlyDates() bool {
	return c.body.any(piece.isDate) && !c.body.any(func(p piece) bool { return p.names() || p.locates() || p.isVerb() })
}

func (c chunk) onlyPlaces() bool {
	return c.body.located() && !c.body.any(func(p piece) bool { return p.names() && !p.isPlace() || p.isVerb() })
}

// restricts reports whether a chunk may narrow the figure before it: "among women", "excluding food".
func (c chunk) restricts() bool {
	const shortPhrase = 3
	opener := c.opener()
	switch {
	case c.links.has(roleAside, rolePart, roleVersus, roleWith), c.links.has(roleBreak) && c.hasVerb():
		return false
	case opener.role == rolePrep, opener.in("restrictors"), opener.role == roleBe && opener.in("participles"):
		return !c.hasVerb() || !c.body.has(roleIt, roleThere)
	}
	return opener.role == roleWord && !c.hasVerb() && len(c.body.only(piece.names)) <= shortPhrase && !c.body.located() &&
		!c.body.mentions("comparatives") && !c.body.mentions("superlatives")
}

// continuesNoun reports whether an "and" joins two words of one name: "goods and services".
func (c chunk) continuesNoun(before chunk) bool {
	last := before.body.last()
	return !c.links.has(roleComma) && (last.names() && c.opener().names() || last.isPlace() && c.onlyPlaces() && !c.body.at(0).possessive)
}

func statementOf(lead []chunk, own chunk, trail []chunk) *statement {
	at := own.anchor()
	s := &statement{figure: own.body[at].figure, phrase: own.body[at], links: own.links, tail: slices.Clip(own.body[at+1:])}
	s.takeLead(lead, own)
	s.head = join(s.head, own.body[:at])
	s.takeTrail(own, trail)
	for _, c := range slices.Concat(lead, []chunk{own}, trail) {
		s.credit = append(s.credit, c.credit...)
	}
	return s
}

// takeLead keeps every chunk before the figure's, unless it is plainly a clause or a remark of its own.
func (s *statement) takeLead(lead []chunk, own chunk) {
	var subject pieces
	var verb piece
	remarking := false
	for i, c := range lead {
		next := own
		if i+1 < len(lead) {
			next = lead[i+1]
		}
		remarking = remarking && !c.links.has(roleComma) || s.opensRemark(c, slices.Concat(lead[i+1:], []chunk{own}))
		switch {
		case len(c.body) == 0:
		case remarking:
			s.remarks = append(s.remarks, c.pieces()...)
		case next.links.has(roleColon) && !c.hasVerb() && own.namesItsMeasure():
			s.head = join(s.head, c.body).only(func(p piece) bool { return !p.names() || p.isGroup() || p.isPlace() || p.in("localities") })
		case c.endsClause(next) && (c.body.only(piece.isVerb).last().role != roleHave || !own.endsName(next)):
			clause := join(s.head, c.body)
			if before := clause[:max(0, clause.index(piece.isVerb))]; before.named() || before.located() {
				subject = before
			}
			verb = clause.only(piece.isVerb).last()
			s.earlier = append(s.earlier, clause...)
			s.head = s.head.only(piece.isDate)
		default:
			s.head = join(s.head, s.linking(c), c.body)
		}
	}
	if len(lead) > 0 && len(s.earlier) == 0 && len(s.remarks) == 0 {
		s.links = lead[0].links
	}
	switch {
	case s.head.named() || s.head.located():
	case own.opener().isVerb():
		s.head = join(s.head, subject)
	case own.opener().says("to", "from") && verb.isMove(): // "Fell for a second year in 2023, to".
		setting := s.earlier.only(func(p piece) bool { return p.start > verb.start && (p.is(roleDate, rolePlace) || p.isGroup()) })
		s.head = join(s.head, subject, pieces{verb}, setting)
	}
	s.head = join(s.head, s.linking(own))
	if own.links.has(roleWith) {
		s.head = append(s.head, piece{role: roleHave})
	}
}

// namesItsMeasure reports whether a chunk is a whole clause, so that a label before it only gives its subject.
func (c chunk) namesItsMeasure() bool {
	named := c.body.only(func(p piece) bool {
		return !p.nested && !p.in("stand-ins") && !p.isGroup() && (!p.in("people") || p.in("populace"))
	})
	return c.body.any(isVerbWord) && named.named()
}

// linking returns the links that join a chunk to the head as part of one name.
func (s *statement) linking(c chunk) pieces {
	if len(s.head) == 0 && (!c.onlyDates() || c.anchor() >= 0) {
		return nil
	}
	return c.links
}

func (c chunk) endsClause(next chunk) bool {
	return c.hasVerb() && next.startsClause() && (!c.body.has(roleAmong) || !next.opener().says("at")) ||
		next.isWhenClause() && isAbsolute(c.body.last())
}

// endsName reports whether the chunks from next to this one, which has the figure, only finish the
// name of what a place has: "recorded unemployment, female of 6%".
func (c chunk) endsName(next chunk) bool {
	words := c.body[:c.anchor()]
	return len(next.links) == 1 && next.links.has(roleComma) && (next.opener().role == roleWord || next.opener().in("participles")) &&
		words.last().says("of") && !words.located() && !words.any(func(p piece) bool { return p.isVerb() && !p.in("participles") })
}

func (c chunk) startsClause() bool {
	opener := c.opener()
	return c.links.has(roleComma, roleColon, roleBreak, roleAside, roleAccording) || opener.isDeterminer() || opener.locates() ||
		opener.isVerb() || opener.role == roleThere || opener.isFigure() || len(c.links) == 0 || c.links.has(roleWith)
}

// opensRemark reports whether a chunk before the figure's starts "despite the war," or ", a country in Africa,".
// A remark runs to the next comma.
func (s *statement) opensRemark(c chunk, rest []chunk) bool {
	end := slices.IndexFunc(rest, func(c chunk) bool { return c.links.has(roleComma) })
	if end < 0 || c.onlyDates() || c.body.any(piece.isGroup) && !c.hasVerb() {
		return false
	}
	if c.links.has(roleAside, rolePart, roleVersus, roleWith) && (c.links.has(roleComma) || !s.head.named()) {
		return true
	}
	afterPlace := s.head.last().isPlace() && !s.head.named() && !s.head.has(rolePrep)
	narrowing := c.opener().role == rolePrep || c.opener().in("restrictors")
	return afterPlace && c.links.has(roleComma) && rest[end].opener().isVerb() && !narrowing && !c.onlyPlaces() && !c.onlyDates()
}

// takeTrail keeps the chunks after the figure's for as long as they may narrow it.
func (s *statement) takeTrail(own chunk, trail []chunk) {
	// "At 3.5%, Ohio's jobless rate was".
	if len(trail) > 0 && len(s.links) == 0 && len(s.head.solid()) == 1 && s.head.at(0).says("at") && trail[0].hasVerb() {
		body := trail[0].body
		verb := body.index(piece.isVerb)
		s.head = join(body[:verb], body[verb:].only(piece.isDate), pieces{{role: roleBe, tokens: body[verb].tokens}})
		return
	}
	before := own
	for _, c := range trail {
		switch {
		case len(c.body.solid()) == 0:
			s.tail = join(s.tail, c.body)
			continue
		case s.needs(c), len(s.later) == 0 && s.runsInto(before, c):
			s.tail = join(s.tail, c.links, c.body)
		default:
			s.later = append(s.later, c.pieces()...)
		}
		before = c
	}
}

// counts reports whether the words after the figure say what it counts: "5 million people who".
func (s *statement) counts() bool {
	return s.kind == "" && !s.head.named() && s.tail.named()
}

// needs reports whether a chunk belongs to the statement however far off it is: it says how the figure
// was counted, or holds the verb that the figure is the subject of.
func (s *statement) needs(c chunk) bool {
	remark := c.links.has(rolePart, roleBreak) || c.links.has(roleAside) && c.isSetOff()
	return c.body.mentions("qualifiers") && !c.links.has(roleBreak, roleVersus) || s.counts() && !s.hasVerb() && !remark
}

// runsInto reports whether a chunk carries on from the one before it.
func (s *statement) runsInto(before, c chunk) bool {
	switch {
	case c.onlyDates(), c.continuesNoun(before), c.restricts() && !c.links.has(roleAnd):
		return true
	case c.links.has(roleVersus, rolePart):
		return false
	case c.onlyPlaces() && (before.body.last().isPlace() || !c.isSetOff()):
		return true
	}
	newSubject := c.links.has(roleAnd) && (c.opener().isDeterminer() || c.opener().locates())
	return s.counts() && !c.isSetOff() && !newSubject
}

func (c chunk) isSetOff() bool { return c.links.has(roleComma, roleBreak, roleColon) }
