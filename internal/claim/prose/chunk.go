package prose

import (
	"slices"

	"rigor/internal/period"
	"rigor/stat"
)

// A chunk is the pieces between two commas or conjunctions. It has at most one figure.
type chunk struct {
	// links are the punctuation and conjunctions before it.
	links, body pieces
	// credit is the attribution that was taken out of it: "the World Bank said".
	credit pieces
	// asides are its brackets that hold a figure of their own.
	asides []bracket
}

func (c chunk) anchor() int { return c.body.index(piece.isFigure) }

func (c chunk) hasVerb() bool { return c.body.hasVerb() }

// opener is the chunk's first piece, adverbs aside.
func (c chunk) opener() piece {
	return c.body.at(c.body.index(func(p piece) bool { return p.role != roleFiller || p.isDeterminer() }))
}

func (c chunk) pieces() pieces { return join(c.links, c.body) }

// chunksOf cuts a sentence at every link, and between any two figures.
func chunksOf(ps pieces) []chunk {
	var chunks []chunk
	var c chunk
	for i := 0; i < len(ps); i++ {
		p := ps[i]
		switch {
		case p.role == roleOpen:
			inside := ps[i+1 : closing(ps, i)]
			if holdsFigure(inside) {
				c.asides = append(c.asides, bracket{slices.Clip(c.body), inside})
			} else {
				c.body = append(c.body, nested(p, inside)...)
			}
			i += len(inside) + 1
		case p.role == roleClose:
		case p.isLink() && (p.role != roleWith || len(c.body) == 0 || withOpens(c, ps[i+1:])):
			if len(c.body) > 0 {
				chunks, c = append(chunks, c.split()...), chunk{}
			}
			c.links = append(c.links, p)
		default:
			c.body = append(c.body, p)
		}
	}
	return withWhenDated(append(chunks, c.split()...))
}

// withWhenDated gives the clause after "since 1990, when" that date.
func withWhenDated(chunks []chunk) []chunk {
	for i := 1; i < len(chunks); i++ {
		c, date := &chunks[i], chunks[i-1].body.last()
		if c.isWhenClause() && isAbsolute(date) && !c.body.any(isDated) && (date.date.Span.Single() || date.date.Span.To == "") {
			date.date = &period.Mention{Span: single(date.date.Span.From), Basis: date.date.Basis, Anchor: date.date.Anchor, Preposition: "in"}
			c.body = join(pieces{date}, c.body)
		}
	}
	return chunks
}

func (c chunk) isWhenClause() bool { return c.links.has(roleComma) && c.links.last().says("when") }

// withOpens tells "a population of 5 million with a density of 90" from "5,000 people with an income of $9,000".
func withOpens(c chunk, after pieces) bool {
	next := after.index(func(p piece) bool { return p.isFigure() || p.isLink() })
	if !after.at(next).isFigure() {
		return false
	}
	at := c.anchor()
	if at < 0 {
		return c.body.has(roleBe) && !c.body.last().isVerb() || c.body.mentions("superlatives") && typeNamed(c.body.last()) != ""
	}
	return c.body[:at].named() && (!c.body[at+1:].named() || c.body[at+1:].namesOnly("people"))
}

// split leaves one figure in each chunk: a second either starts another, or is part of a name.
func (c chunk) split() []chunk {
	c.takeCredit()
	var done []chunk
	for first := c.anchor(); first >= 0; first = c.anchor() {
		second := first + 1 + c.body[first+1:].index(piece.isFigure)
		if second == first {
			break
		}
		if c.takePopulation(second) {
			continue
		}
		cut := c.cutBetween(first, second)
		if cut < 0 {
			continue
		}
		done = append(done, chunk{c.links, c.body[:cut:cut], c.credit, c.asides}.withWordedFigure()...)
		c = chunk{body: c.body[cut:]}
	}
	return append(done, c.withWordedFigure()...)
}

// takePopulation sets aside the second figure of "half of Kenya's 51 million people".
func (c *chunk) takePopulation(at int) bool {
	owner, noun := c.body[at-1], c.body.at(at+1)
	if !owner.possessive || !owner.locates() || !c.body[:at-1].solid().last().says("of") || !noun.in("people") {
		return false
	}
	c.asides = append(slices.Clip(c.asides), bracket{pieces{owner, {role: roleHave}}, pieces{c.body[at], noun}})
	c.body = join(c.body[:at], c.body[at+1:])
	return true
}

// cutBetween returns where the second figure's chunk starts. It returns -1 once it has made a word of one figure.
func (c chunk) cutBetween(first, second int) int {
	before, gap := c.body[:first], c.body[first+1:second]
	a, b := &c.body[first], &c.body[second]
	turn := gap.lastIndex(func(p piece) bool { return p.says("to", "from", "than") })
	verb := gap.only(piece.isVerb).last()
	inSubject := before.named() && (verb.isVerb() && !before.hasVerb() || verb.role == roleBe && turn < 0)
	// "Had households earning between $10,000 and $20,000 of 5,000".
	bracketed := a.figure.Stated.Hedge == stat.HedgeRange && before.last().names() && len(gap) == 1 && gap[0].says("of") && b.figure.isCount()
	switch {
	case gap.at(turn).says("than") && before.last().says("of") && !gap[turn:].named():
		return first + 1 + turn
	case (inSubject || bracketed) && a.figure.mark < 0:
		a.role = roleWord
	case turn >= 0 && !gap[turn:].named() && (!gap.named() || gap.namesOnly("people") || before.any(piece.isMove)):
		return first + 1 + turn
	case !gap.named() && !gap.hasVerb() && !gap.at(0).says("of"), b.figure.mark >= 0 && a.figure.mark >= 0:
		return second
	case b.figure.mark >= 0:
		a.role = roleWord
	default:
		b.role = roleWord
	}
	return -1
}

// takeCredit moves "the bank said that" and "according to the census" out of the body.
func (c *chunk) takeCredit() {
	end := c.anchor()
	if end < 0 {
		end = len(c.body)
	}
	if c.links.has(roleAccording) {
		if end < len(c.body) {
			end = 1 + c.body[1:].index(func(p piece) bool { return p.isDeterminer() || p.locates() || p.isFigure() || p.role == roleThere })
		}
		c.credit, c.body = c.body[:end], c.body[end:]
		return
	}
	say := c.body[:end].lastIndex(func(p piece) bool { return p.role == roleSay })
	if say < 0 {
		return
	}
	speaker, said := c.body[:say], c.body[say+1:]
	circumstance := len(said.solid()) == 0 || said[0].is(rolePrep, roleDate) && !said[0].says("that")
	if end == len(c.body) && !said.hasVerb() && circumstance { // "The office said on Tuesday".
		c.credit, c.body = c.body, nil
		return
	}
	if speaker.located() && !speaker.named() && !speaker.has(roleSource) && !said.hasVerb() {
		c.body[say].role = roleHave
		return
	}
	if said.at(0).says("that") {
		said = said[1:]
	}
	c.credit, c.body = c.body[:say+1], said
}
