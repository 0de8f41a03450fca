package prose

import "slices"

// A bracket is "(39 million)", with the pieces of its chunk that come before it.
type bracket struct{ host, inside pieces }

// closing returns the index of the bracket that closes the one at open, or the end.
func closing(ps pieces, open int) int {
	depth := 0
	for i, p := range ps[open:] {
		switch p.role {
		case roleOpen:
			depth++
		case roleClose:
			if depth--; depth == 0 {
				return open + i
			}
		}
	}
	return len(ps)
}

// holdsFigure tells "(up from 4%)" and "(the largest in Africa)" from "(% of children under 5)".
func holdsFigure(inside pieces) bool {
	at := inside.index(piece.isFigure)
	switch {
	case at < 0:
		return markWorded(slices.Clone(inside)).at(0).isFigure() || inside.at(0).says("the") && inside.anyIn("superlatives")
	case inside.any(func(p piece) bool { return p.isFigure() && p.figure.mark >= 0 }):
		return true
	case inside.says("="):
		return false
	}
	lead := inside[:at]
	population := len(lead) == 1 && lead[0].in("populace") && !inside[at].figure.isSmallNumber()
	return !lead.named() || population || lead.namesOnly("groups") && lead.last().says(":") || lead.any(isVerbWord)
}

// nested returns a bracket as part of a measure's name, or only its dates and places where it names nothing.
func nested(open piece, inside pieces) pieces {
	scale, first := inside.says("="), inside.at(0)
	credit := inside.find(roleAccording, roleSay, roleSource)
	names := scale || inside.named() || inside.any(piece.isFigure) || first.says("+", "-") || first.tokens.At(0).Upper()
	if !names || first.role == roleAside || credit >= 0 && !inside[:credit].named() {
		return inside.only(func(p piece) bool { return p.is(roleDate, roleFuture) || p.isPlace() && len(inside) == 1 })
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

// statements reads "Texas (30 million)" as "Texas is 30 million".
func (b bracket) statements() []*statement {
	inside := statementsOf(chunksOf(b.inside))
	host := b.host[b.host.lastIndex(func(p piece) bool { return p.says("than") })+1:]
	// "Unemployment was highest in Spain (14%)".
	host = host.only(func(p piece) bool { return !p.isDegree() })
	for i, s := range inside {
		s.aside = true
		if i == 0 && !host.any(piece.isFigure) && len(host) > 0 {
			s.head = join(host, pieces{{role: roleBe}}, s.head)
		}
	}
	return inside
}
