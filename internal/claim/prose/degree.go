package prose

import (
	"slices"

	"rigor/stat"
)

// withWordedFigure takes a word that ranks or compares for the figure of a chunk that has no other.
func (c chunk) withWordedFigure() []chunk {
	at := c.anchor()
	if at < 0 {
		c.body = markWorded(c.body)
		return []chunk{c}
	}
	// "The highest rate in Europe at 12%", and "its rate of 5% is the lowest in the state".
	cut := at - 1
	if verb := c.body[at:].index(piece.isVerb); c.body.at(cut).says("of") && typeNamed(c.body.at(cut-1)) == "" && verb > 0 && !c.body[:at].hasVerb() {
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
	return body[i].says("above", "below") && body[i+1:].located() && !body[i+1:].named() ||
		!body[i].says("above", "below") && body[i+1:].says("than")
}

func markRank(body pieces, superlative int, order string) pieces {
	from, rank := superlative, 1.0
	for _, at := range []int{superlative - 1, superlative - 2} {
		if f := body.at(at).figure; f != nil && f.Ordinal && f.Stated.Value != nil && !body[at+1:superlative].named() {
			from, rank = at, *f.Stated.Value
		}
	}
	definite := body.at(from-1).says("the") || body.at(from-1).possessive || from == 0 && from < superlative
	if oneOfSeveral := body.at(from-2).says("among", "of") || body[:from].has(roleAmong); !definite || oneOfSeveral {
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
