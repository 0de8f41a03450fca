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
		before := ps.last()
		switch {
		case p.word() == "'" && p.role == roleFiller && before.locates() && (len(p.tokens) > 1 || before.end == p.start):
			ps[len(ps)-1].possessive = true
			continue
		case p.isPlace() && p.place.Reason == stat.ReasonNoPlace && before.says("the") && strings.HasSuffix(p.text, " State"):
			p.role = roleThePlace // A nickname: "the Golden State".
		case p.role == roleIt:
			p.possessive = !p.says("it")
		case p.isFigure() && p.figure.mark < 0 && describes(ps, p, tagged[i+1:]):
			p.role = roleWord
		case p.isFigure() && list("verbal hedges").Has(p.word()):
			ps = append(ps, piece{role: roleBe, start: p.start, end: p.start, tokens: p.tokens[:1]})
		case p.is(roleColon, roleComma) && !p.says(",") && tagged.at(i+1).isFigure() && isLabel(ps):
			p.role = roleBe
		case p.says("since") && (before.role == roleHave || tagged.at(i+1).isVerb()):
			p.role = roleFiller
		case p.says("where") && before.role != roleComma && len(ps) > 0:
			p.role = roleWord
		case p.says("could", "may", "might"):
			if next := tagged[i+1:].solid().at(0); !next.isVerb() || next.role == roleVerb {
				p.role = roleFiller
			}
		case p.role == roleSource && before.says("of") && tagged.at(i+1).names():
			p.role = roleWord // "Use of IMF credit".
		case p.says("home") && before.isPlace() && ps.has(roleLive): // "Call Ohio home".
			p.role = roleFiller
		case p.says("call", "calls", "called") && !tagged.at(i+2).says("home"), p.says("place", "places") && !ps.has(roleSource),
			p.says("measured") && tagged.at(i+1).says("by", "in") && !before.isVerb() && tagged.at(i+2).role != roleSource && !tagged.at(i+2).says("the"):
			p.role = roleWord
		case p.role == roleSay:
			p.role = roleOfSaying(ps, p, tagged[i+1:])
		case p.isVerb():
			p.role = roleOfVerb(ps, p, tagged[i+1:])
		}
		ps = append(ps, p)
	}
	return ps
}

// isLabel reports whether the pieces before a colon only name what follows it.
func isLabel(before pieces) bool {
	return before.last().isDate() || !before[before.lastIndex(func(p piece) bool { return p.is(roleBreak, roleBe) })+1:].any(piece.isFigure)
}

// describes reports whether a number is, by its neighbours, part of a name: "aged 15 to 24", "under five".
func describes(before pieces, p piece, after pieces) bool {
	f := p.figure
	if f.Label || f.Ordinal || before.endsWith("before descriptors") && (f.Stated.Unit == "" || !before.last().says("age", "ages")) && !f.Words {
		return true
	}
	if isYear(p.tokens.At(0)) && f.Stated.Prices != "" && before.last().role == roleOpen || after.at(0).says("=") && before.has(roleOpen) || before.last().says("=") && after.any(func(p piece) bool { return p.role == roleClose }) {
		return true
	}
	const highestPovertyLine = 20
	if v := f.Stated.Value; strings.HasSuffix(p.text, "day") && v != nil && *v < highestPovertyLine && (before.last().says("at", "on") && !before.at(len(before)-2).isVerb()) {
		return true
	}
	if !f.isSmallNumber() {
		return f.Year && !before.last().isVerb() && !before.last().says("of", "at", "to", ":")
	}
	if before.last().says("-") && before.last().role == roleWord || strings.HasSuffix(p.text, "+") && before.any(piece.names) && !before.last().isVerb() || p.tokens.Word(1) == "-" && !p.tokens.At(0).IsNumber() && f.Stated.Hedge != "" {
		return true // "Under-five", "15+".
	}
	bounded := p.word() == "under" || p.word() == "over" || p.word() == "below" || p.word() == "above"
	ofPeople := before.last().isGroup() || before.last().in("people") || before.last().says("those") || before.last().isNationals()
	return after.startsWith("after descriptors") && !before.last().is(roleBe) && !before.last().says("of") || bounded && ofPeople || before.endsWith("before descriptors")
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
	case p.in("participles") && after.at(0).is(rolePrep, roleThePlace, roleBe, roleOpen) && !after.at(0).says("that") && !after.at(0).possessive && before.last().names():
		return roleFiller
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
	case p.role == roleBe && !p.in("denials"), p.role == roleHave && p.says("recorded", "registered") && before.last().isDeterminer():
		return roleFiller
	}
	return roleWord
}
