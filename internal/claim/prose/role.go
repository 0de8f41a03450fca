package prose

import (
	"slices"
	"strings"

	"rigor/stat"
)

// settleRoles decides the roles that depend on a piece's neighbours.
func settleRoles(tagged pieces) pieces {
	ps := make(pieces, 0, len(tagged))
	for i, p := range tagged {
		switch before := ps.last(); {
		case p.word() == "'" && p.role == roleFiller && before.locates() && (len(p.tokens) > 1 || before.end == p.start):
			ps[len(ps)-1].possessive = true
			continue
		case p.says("nation", "country") && before.isPlace() && !isOfType(before.place, "Country") && ps.at(len(ps)-2).says("the", "this") && !before.possessive:
			ps, p.role = ps[:len(ps)-1], roleThePlace // "The East African nation".
		case p.role == roleIt:
			p.possessive = !p.says("it")
		case p.isFigure() && p.figure.mark < 0 && describes(ps, p, tagged[i+1:]):
			p.role = roleWord
		case p.isFigure() && list("verbal hedges").Has(p.word()):
			ps = append(ps, piece{role: roleBe, start: p.start, end: p.start, tokens: p.tokens[:1]})
		default:
			p.role = roleAmid(ps, p, tagged[i+1:])
		}
		ps = append(ps, p)
	}
	return ps
}

// roleAmid returns the role that a word has between these neighbours.
func roleAmid(before pieces, p piece, after pieces) role {
	last, next := before.last(), after.at(0)
	switch {
	case p.isPlace() && p.place.Reason == stat.ReasonNoPlace && last.says("the") && strings.HasSuffix(p.text, " State"):
		return roleThePlace // A nickname: "the Golden State".
	case p.is(roleColon, roleComma) && !p.says(",") && next.isFigure() && isLabel(before):
		return roleBe
	case p.says("since") && (last.role == roleHave || next.isVerb()), // "Has since fallen".
		p.says("home") && last.isPlace() && before.has(roleLive), // "Call Ohio home".
		p.says("could", "may", "might") && (!after.solid().at(0).isVerb() || after.solid().at(0).role == roleVerb):
		return roleFiller
	case p.says("where") && last.role != roleComma && len(before) > 0,
		p.role == roleSource && last.says("of") && next.names(), // "Use of IMF credit".
		p.says("call", "calls", "called") && !after.at(1).says("home"),
		p.says("place", "places") && !before.has(roleSource),
		p.says("measured") && next.says("by", "in") && !last.isVerb() && after.at(1).names():
		return roleWord
	case p.role == roleSay:
		return roleOfSaying(before, p, after)
	case p.isVerb():
		return roleOfVerb(before, p, after)
	}
	return p.role
}

// describes reports whether a number is, by its neighbours, part of a name: "aged 15 to 24", "at $3 a day".
func describes(before pieces, p piece, after pieces) bool {
	const highestPovertyLine = 20
	f, last := p.figure, before.last()
	daily := strings.HasSuffix(p.text, "day") && f.Stated.Value != nil && *f.Stated.Value < highestPovertyLine
	switch {
	case f.Label, f.Ordinal,
		before.endsWith("before descriptors") && (f.Stated.Unit == "" || !last.says("age", "ages")) && !f.Words,
		isYear(p.tokens.At(0)) && f.Stated.Prices != "" && last.role == roleOpen,              // "(2021 PPP $)".
		after.at(0).says("=") && before.has(roleOpen), last.says("=") && after.has(roleClose), // "(2015 = 100)".
		daily && last.says("at", "on") && !before.at(len(before)-2).isVerb():
		return true
	case f.isSmallNumber():
		return isAge(before, p, after)
	}
	return f.Year && !last.isVerb() && !last.says("of", "at", "to", ":")
}

// isAge reads "children under five", "under-five", "15+" and "65 and over".
func isAge(before pieces, p piece, after pieces) bool {
	last := before.last()
	bounded := slices.Contains([]string{"under", "over", "below", "above"}, p.word())
	people := last.isGroup() || last.in("people") || last.says("those") || last.isNationals()
	return bounded && (people || p.tokens.Word(1) == "-") ||
		last.says("-") && last.role == roleWord ||
		after.at(0).says("old") && after.at(1).names() ||
		strings.HasSuffix(p.text, "+") && before.named() && !last.isVerb() ||
		after.startsWith("after descriptors") && last.role != roleBe && !last.says("of") ||
		before.endsWith("before descriptors")
}

// isLabel reports whether the pieces before a colon only name what follows it.
func isLabel(before pieces) bool {
	return before.last().isDate() || before.last().isGroup() && before.at(len(before)-2).role == roleComma ||
		!before[before.lastIndex(func(p piece) bool { return p.is(roleBreak, roleBe) })+1:].any(piece.isFigure)
}

// roleOfSaying tells "the UN estimated" from "was estimated at" and "an estimated population".
func roleOfSaying(before pieces, p piece, after pieces) role {
	previous := before.only(func(p piece) bool { return p.role != roleFiller || p.isDeterminer() }).last()
	switch {
	case previous.role == roleBe, previous.isDeterminer(), previous.possessive:
		return roleFiller
	case p.in("participles") && (len(before) == 0 || previous.role == rolePrep || before.last().isDeterminer()) && after.at(0).names():
		return roleWord
	case after.at(0).says("at", "to"):
		return roleBe
	case p.in("participles") && before.last().names() && !after.at(0).says("that") && !after.at(0).possessive &&
		after.at(0).is(rolePrep, roleThePlace, roleBe, roleOpen):
		return roleFiller // "Crimes reported in Ohio".
	}
	return roleSay
}

// roleOfVerb takes the verb of a relative clause, or a participle, for part of a name: "adults who are obese".
func roleOfVerb(before pieces, p piece, after pieces) role {
	relative := before.last().says("who") || before.last().says("that") && before.at(len(before)-2).names() ||
		before.last().role == roleNot && before.at(len(before)-3).says("who")
	if figure := after.index(piece.isFigure); figure >= 0 {
		after = after[:figure]
	}
	qualifies := p.in("participles") && !before.solid().last().is(roleBe, roleHave) &&
		slices.ContainsFunc(after, func(p piece) bool { return p.is(roleBe, roleColon) || p.isMove() })
	switch {
	case !relative && !qualifies:
		return p.role
	case p.role == roleBe && !p.in("denials"):
		return roleFiller
	}
	return roleWord
}
