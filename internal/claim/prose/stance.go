package prose

import (
	"slices"
	"sort"
	"strings"

	"rigor/internal/claim/layout"
	"rigor/stat"
)

// quotes are the quotations of a block, in order.
type quotes []layout.Range

// quotesIn takes a quotation that is never closed to run to the end of its block.
func quotesIn(text string, b layout.Block) quotes {
	if b.Quoted {
		return quotes{b.Range}
	}
	var found quotes
	open := false
	for i, r := range text[b.Start:b.End] {
		at := b.Start + i
		starts := i == 0 || strings.IndexByte(" \n(:[", text[at-1]) >= 0
		switch {
		case !open && (r == '“' || r == '«' || starts && (r == '"' || r == '‘')):
			found, open = append(found, layout.Range{Start: at, End: b.End}), true
		case open && (r == '”' || r == '»' || r == '"'),
			open && r == '’' && strings.HasPrefix(text[found[len(found)-1].Start:], "‘") && !strings.HasPrefix(text[at:], "’s"):
			found[len(found)-1].End, open = at, false
		}
	}
	return found
}

func (qs quotes) hold(at int) bool {
	i := sort.Search(len(qs), func(i int) bool { return qs[i].End > at })
	return i < len(qs) && qs[i].Start <= at
}

// readStance finds the statement's tense, and whether the writer asserts it.
func (s *sentence) readStance(now *said) {
	words := now.words()
	now.past, now.future = words.any(piece.isPast), words.has(roleFuture) || now.credit.has(roleFuture)
	if leans := s.before != nil && !words.any(func(p piece) bool { return p.isVerb() && len(p.tokens) > 0 }); leans {
		now.past, now.future = s.before.past, now.future || s.before.future
	}
	// "Has risen" and "is estimated" speak of the present.
	if verb := words.index(piece.isVerb); words.at(verb).says("has", "have", "is", "are") {
		now.past = false
	}
	speaker := now.credit.any(func(p piece) bool { return p.role == roleSay && !p.in("findings") })
	switch {
	case denial(now.head) >= 0 || s.all.mentions("deniers"):
		now.Stance = stat.StanceDenied
	case now.future && !now.startsFrom():
		now.Stance = stat.StanceForecast
	case s.quotes.hold(now.Start), speaker, s.before != nil && s.before.Stance == stat.StanceQuoted && len(s.before.credit) > 0:
		now.Stance = stat.StanceQuoted
	}
}

// denial returns the index of a negation among the verbs that lead to the figure, or -1.
func denial(head pieces) int {
	for i, p := range slices.Backward(head) {
		switch before := head[:i].solid().last(); {
		case p.role == roleNot, p.in("denials"):
			if before.names() && i+1 < len(head) && !head[i+1].isVerb() && head[i+1:].named() && p.role == roleNot {
				return -1 // "People not in work: 5 million".
			}
			return i
		case p.isVerb() && !before.isVerb() && !before.is(roleNot, roleFuture):
			return -1
		}
	}
	return -1
}

// startsFrom reports whether the figure is where a movement began.
func (s *statement) startsFrom() bool {
	return s.lead().says("from") || s.links.any(func(p piece) bool { return p.role == roleVersus && strings.HasSuffix(p.text, "from") })
}

// namesSample tells "a survey of teachers" from "survey mean income".
func namesSample(ps pieces) bool {
	for i, p := range ps {
		if p.role == roleWord && !p.nested && p.in("samples") && !ps.at(i+1).names() {
			return true
		}
	}
	return false
}

// unasserted returns why a figure is no statement of fact about a place, or "".
func (s *sentence) unasserted(now *said) string {
	before := s.all.only(func(p piece) bool { return p.start < now.Start })
	now.Supposed = before.anyIn("conditions")
	switch {
	case now.Supposed, s.all.last().says("?") && s.all.at(0).isVerb(), now.words().mentions("hypotheses"),
		s.before != nil && s.before.Why == WhyHypothetical && !now.hasVerb(), now.later.anyIn("conditions"):
		return WhyHypothetical
	case namesSample(now.words()), namesSample(now.credit), namesSample(now.earlier),
		now.tail.has(roleSay), s.before != nil && s.before.Why == whySample:
		return whySample
	case join(now.links, now.head).has(rolePart) && (s.before != nil || !now.head.located()),
		now.later.at(0).role == rolePart && len(now.tail) == 0: // "9% of whom".
		return whyPart
	case now.unpaired:
		return whyList
	}
	return ""
}
