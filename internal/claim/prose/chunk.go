package prose

import (
	"slices"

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

// A bracket is "(39 million)", with the pieces of its chunk that come before it.
type bracket struct{ host, inside pieces }

func (c chunk) anchor() int { return c.body.index(piece.isFigure) }

func (c chunk) hasVerb() bool { return c.body.any(piece.isVerb) }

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
	return append(chunks, c.split()...)
}

// closing returns the index of the bracket that closes the one at open, or the end.
func closing(ps pieces, open int) int {
	depth := 0
	for i, p := range ps[open:] {
		if p.role == roleOpen {
			depth++
		} else if p.role == roleClose {
			if depth--; depth == 0 {
				return open + i
			}
		}
	}
	return len(ps)
}

// holdsFigure tells "(up from 4%)" from "(% of children under 5)".
func holdsFigure(inside pieces) bool {
	at := inside.index(piece.isFigure)
	if at < 0 {
		return markWorded(slices.Clone(inside)).at(0).isFigure() || inside.at(0).says("the") && inside.any(func(p piece) bool { return p.in("superlatives") })
	}
	marked := inside.any(func(p piece) bool { return p.isFigure() && p.figure.mark >= 0 })
	lead := inside[:at]
	return marked || !inside.any(func(p piece) bool { return p.says("=") }) && (!lead.any(piece.names) || lead.namesOnly("populace") && lead.at(0).names() && len(lead) == 1 && !inside[at].figure.isSmallNumber() || lead.any(isVerbWord))
}

// nested returns a bracket as part of a measure's name, or only its dates and places where it names nothing.
func nested(open piece, inside pieces) pieces {
	scale := inside.any(func(p piece) bool { return p.says("=") })
	if at := inside.index(func(p piece) bool { return p.is(roleAccording, roleSay, roleSource) }); at >= 0 && !inside[:at].any(piece.names) ||
		!scale && !inside.any(piece.names) && !inside.at(0).says("+", "-") && !inside.at(0).tokens.At(0).Upper() && !inside.any(piece.isFigure) || inside.at(0).role == roleAside {
		return inside.only(func(p piece) bool {
			return p.isDate() || p.role == roleFuture || p.isPlace() && len(inside) == 1 && !p.tokens[0].Upper()
		})
	}
	open.role = roleWord
	out := pieces{open}
	for _, p := range inside {
		if p.nested = true; scale || !p.is(roleDate, roleFiller) {
			p.role = roleWord
		}
		out = append(out, p)
	}
	return append(out, literal(")"))
}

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
	return c.body[:at].any(piece.names) && (!c.body[at+1:].any(piece.names) || c.body[at+1:].namesOnly("people"))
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
	inSubject := before.any(piece.names) && (gap.any(piece.isVerb) && !before.any(piece.isVerb) || gap.only(piece.isVerb).last().role == roleBe && turn < 0)
	switch {
	case gap.at(turn).says("than") && before.last().says("of") && !gap[turn:].any(piece.names):
		return first + 1 + turn
	case inSubject && a.figure.mark < 0:
		a.role = roleWord
	case turn >= 0 && !gap[turn:].any(piece.names) && (!gap.any(piece.names) || gap.namesOnly("people") || before.any(piece.isMove)):
		return first + 1 + turn
	case !gap.any(piece.names) && !gap.any(piece.isVerb) && !gap.at(0).says("of"), b.figure.mark >= 0 && a.figure.mark >= 0:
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
	if end == len(c.body) && !said.any(piece.isVerb) && (len(said.solid()) == 0 || said[0].is(rolePrep, roleDate) && !said[0].says("that")) { // "The office said on Tuesday".
		c.credit, c.body = c.body, nil
		return
	}
	if speaker.any(piece.locates) && !speaker.any(piece.names) && !speaker.has(roleSource) && !said.any(piece.isVerb) {
		c.body[say].role = roleHave
		return
	}
	if said.at(0).says("that") {
		said = said[1:]
	}
	c.credit, c.body = c.body[:say+1], said
}

// withWordedFigure takes a word that ranks or compares for the figure of a chunk that has no other.
func (c chunk) withWordedFigure() []chunk {
	at := c.anchor()
	if at < 0 {
		c.body = markWorded(c.body)
		return []chunk{c}
	}
	// "The highest rate in Europe at 12%", and "its rate of 5% is the lowest in the state".
	cut := at - 1
	if verb := c.body[at:].index(piece.isVerb); c.body.at(cut).says("of") && verb > 0 && !c.body[:at].any(piece.isVerb) {
		c.body[cut].role, c.body[cut].tokens = roleBe, c.body[at+verb].tokens
		rest := chunk{links: pieces{{role: roleComma}}, body: markWorded(c.body[at+verb:])}
		c.body = c.body[:at+verb]
		return []chunk{c, rest}
	}
	if cut > 0 && c.body[cut].says("at") && !c.body[:cut].solid().last().isVerb() {
		if ranked := markWorded(slices.Clone(c.body[:cut])); ranked.any(piece.isFigure) {
			return []chunk{{c.links, ranked, c.credit, nil}, {body: c.body[cut:], asides: c.asides}}
		}
	}
	return []chunk{c}
}

// markWorded makes a figure of "third largest" or of the "higher" in "higher than".
func markWorded(body pieces) pieces {
	for i, p := range body {
		if p.role != roleWord || p.nested {
			continue
		}
		if order, ok := p.meaning("comparatives"); ok && comparesAt(body, i) {
			body[i].role, body[i].figure = roleFigure, wordedFigure(p, p, stat.KindComparison, order)
			return body
		}
		if order, ok := p.meaning("superlatives"); ok {
			return markRank(body, i, order)
		}
	}
	return body
}

func comparesAt(body pieces, i int) bool {
	return body[i].says("above", "below") && body[i+1:].any(piece.locates) && !body[i+1:].any(piece.names) ||
		!body[i].says("above", "below") && body[i+1:].any(func(p piece) bool { return p.says("than") })
}

func markRank(body pieces, superlative int, order string) pieces {
	from, rank := superlative, 1.0
	for _, at := range []int{superlative - 1, superlative - 2} {
		if f := body.at(at).figure; f != nil && f.Ordinal && f.Stated.Value != nil && !body[at+1:superlative].any(piece.names) {
			from, rank = at, *f.Stated.Value
		}
	}
	if before := body.at(from - 1); !before.says("the") && !before.possessive && (from > 0 || from == superlative) || body.at(from-2).says("among", "of") || body[:from].has(roleAmong) {
		return body
	}
	p := piece{role: roleFigure, start: body[from].start, end: body[superlative].end}
	p.figure = wordedFigure(body[from], body[superlative], stat.KindRank, order)
	p.figure.Stated = stat.Stated{Value: &rank, Unit: "rank", Step: 1}
	if ordinal := body[from].figure; ordinal != nil {
		p.figure.worded, p.figure.ordinal = false, ordinal
	}
	return join(body[:from], pieces{p}, body[superlative+1:])
}

func wordedFigure(first, last piece, kind stat.Kind, order string) *figure {
	f := &figure{mark: -1, worded: true, kind: kind, order: stat.Order(order)}
	f.Start, f.End, f.PhraseStart, f.PhraseEnd = first.start, last.end, first.start, last.end
	return f
}
