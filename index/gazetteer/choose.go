package gazetteer

import (
	"slices"
	"strings"

	"rigor/index/gazetteer/english"
)

// A cue is how strongly the words round a name say that a place is meant.
type cue int

const (
	noCue cue = iota
	fairCue
	firmCue
)

// A belief is how far a span is taken for a place.
type belief int

const (
	never belief = iota
	// perhaps is enough beside another place in a list, or in a question that names no other.
	perhaps
	surely
)

// choose keeps the spans that are meant as places.
func (f *finder) choose(spans []span) []span {
	beliefs := make([]belief, len(spans))
	for i, s := range spans {
		beliefs[i] = f.believe(s)
	}
	promote := func(i, beside int) {
		s := spans[i]
		named := f.At(s.first).Capitalised() || f.Question && (!f.isPlainWord(s) || s.lead().prominent())
		if beliefs[i] == perhaps && beliefs[beside] == surely && named && f.listed(spans[min(i, beside)], spans[max(i, beside)]) {
			beliefs[i] = surely
		}
	}
	for i := 1; i < len(spans); i++ {
		promote(i, i-1)
	}
	for i := len(spans) - 2; i >= 0; i-- {
		promote(i, i+1)
	}
	var sure, possible []span
	for i, s := range spans {
		if beliefs[i] == surely {
			sure = append(sure, s)
		} else if s.doubtful = true; beliefs[i] == perhaps && f.Question {
			possible = append(possible, s)
		}
	}
	if len(sure) == 0 && !f.Question {
		return slices.DeleteFunc(spans, func(s span) bool { return !f.mayBeRemote(s) })
	}
	if len(sure) == 0 {
		return f.likeliest(possible)
	}
	return f.withoutOrigins(sure)
}

// likeliest picks among a question's doubtful names: known before guessed, and names before words.
func (f *finder) likeliest(spans []span) []span {
	for _, keep := range []func(span) bool{
		func(s span) bool { return !s.guessed && (!f.isPlainWord(s) || s.lead().national()) },
		func(s span) bool { return f.cueBefore(s.first) != noCue },
		func(s span) bool { return s.guessed && s.open() && f.At(s.first).Capitalised() },
		func(s span) bool { return !s.guessed },
	} {
		if kept := slices.DeleteFunc(slices.Clone(spans), func(s span) bool { return !keep(s) }); len(kept) > 0 {
			return kept
		}
	}
	return nil
}

func (f *finder) believe(s span) belief {
	lead, cue := s.lead(), f.cueOf(s)
	capital := f.At(s.first).Capitalised()
	switch {
	case s.certain, f.namesOwn(s, cue):
		return surely
	case f.namesSomeoneElse(s):
		return never
	case s.guessed:
		return grade(capital && (cue == firmCue || f.hasPopulace(s)), capital || f.standsAlone(s))
	case s.vouched && !f.isPlainWord(s) && f.standsAsPlace(s):
		return surely
	case lead.role == asCode:
		return f.believeCode(s, cue)
	case lead.role == asDemonym:
		return grade(!f.namesDescent(s) && (capital || f.Question), false)
	case f.isPlainWord(s):
		return f.believeWord(s, cue)
	case lead.prominent():
		return grade(capital || f.Question || lead.major(), false)
	}
	return grade(cue != noCue && (capital || f.Question), capital || f.Question)
}

func grade(sure, possible bool) belief {
	switch {
	case sure:
		return surely
	case possible:
		return perhaps
	}
	return never
}

// believeWord weighs a name that is also an ordinary word: Turkey, Phoenix, Mobile, Long Beach.
func (f *finder) believeWord(s span, cue cue) belief {
	lead := s.lead()
	capital := f.At(s.first).Capitalised()
	marked := capital && !f.opensSentence(s.first)
	alone := f.standsAlone(s)
	switch {
	case lead.DCID == "Earth":
		return surely
	case lead.national() || lead.major() && lead.country() == "country/USA":
		return grade(capital || f.Question && (cue == firmCue || words("joiners").Precedes(f.Tokens, s.first)), true)
	case f.isMeasureWord(s):
		return grade(false, (marked || f.Question) && cue != noCue && alone && lead.Population >= notablePopulation)
	case lead.prominent() && lead.DCID != "":
		return grade(marked && (cue != noCue || !f.At(s.end).Capitalised()) || capital && cue != noCue || (capital || f.Question) && (cue == firmCue && alone || s.end > s.first+1), true)
	}
	known := lead.Population >= notablePopulation && lead.DCID != "" || s.end > s.first+1
	return grade(marked && cue == firmCue && !f.At(s.end).Capitalised(), marked && alone || known && (cue != noCue && alone || s.end > s.first+1))
}

// believeCode weighs "US", "CA" and "Ill.", which may be "us", "circa" and "ill".
func (f *finder) believeCode(s span, cue cue) belief {
	token := f.At(s.first)
	initials := token.Upper() || s.end > s.first+1
	switch {
	case s.key == "us" && !initials:
		return grade(f.Question && (cue != noCue || f.Word(s.first-1) == "the" || f.opensSentence(s.first)), f.Question && f.Word(s.first-1) != "tell" && f.Word(s.first-1) != "show")
	case s.lead().national() || len(s.key) > 2 && initials:
		return grade(initials || f.Question, false)
	case initials:
		return grade(cue == firmCue || s.end > s.first+1, f.standsAlone(s) || !f.isMeasureWord(s))
	}
	return grade(token.Capitalised() && cue == firmCue && f.Word(s.end) == ".", f.Question && (cue != noCue && f.standsAlone(s) || !english.IsWord(s.key)))
}

// hasPopulace holds in "Narnia had a population of" and "Narnia has 3 million residents".
func (f *finder) hasPopulace(s span) bool {
	const reach = 7
	verb := f.Word(s.end)
	return (verb == "has" || verb == "had") && words("populace").In(f.Tokens[s.end:min(len(f.Tokens), s.end+reach)]) ||
		f.isPossessive(s.end) && f.Word(s.end+2) == "population"
}

// standsAlone is false in "in mobile homes", where the word describes the next one.
func (f *finder) standsAlone(s span) bool {
	next := f.At(s.end)
	return !next.IsWord() || next.IsNumber() || words("cues").Has(next.Word) || words("joiners").Has(next.Word) || words("ends").Has(next.Word)
}

func (f *finder) cueBefore(i int) cue {
	if f.Word(i-1) == "the" {
		i--
	}
	switch kind, _ := words("cues").Before(f.Tokens, i); kind {
	case "firm":
		return firmCue
	case "fair":
		return fairCue
	}
	return noCue
}

func (f *finder) cueOf(s span) cue {
	if f.isPossessive(s.end) && (f.Question || f.Word(s.end+2) == "population") {
		return max(fairCue, f.cueBefore(s.first))
	}
	if words("cues after").Starts(f.Tokens, s.end) && s.lead().Population >= notablePopulation {
		return max(fairCue, f.cueBefore(s.first))
	}
	// In prose "to Clinton" and "than Johnson" are as often people.
	if cue := f.cueBefore(s.first); f.Question || cue == firmCue || f.Word(s.first-1) == "of" {
		return cue
	}
	return noCue
}

// isPlainWord reports whether the name, out of context, would be read as ordinary words.
func (f *finder) isPlainWord(s span) bool {
	if s.key == "" || s.guessed {
		return false
	}
	for word := range strings.SplitSeq(s.key, " ") {
		if !english.IsWord(word) && (s.lead().prominent() && s.lead().DCID != "" || !f.isOrdinary(word)) {
			return !s.lead().prominent() && f.has(commonField, []byte(s.key))
		}
	}
	return true
}

func (f *finder) isMeasureWord(s span) bool {
	return f.Measure != nil && s.end == s.first+1 && f.Measure(s.key)
}

func (f *finder) opensSentence(i int) bool {
	before := f.At(i - 1)
	return i == 0 || !before.IsWord() && before.Word != "," && before.Word != "(" || strings.Contains(f.text[before.End:f.At(i).Start], "\n")
}

// namesSomeoneElse tells "Michael Jordan", "Jackson said" and "the World Bank" from places.
func (f *finder) namesSomeoneElse(s span) bool {
	if !f.At(s.first).Capitalised() || s.lead().role == asDemonym && !f.At(s.end).Capitalised() {
		return false
	}
	before, after := f.At(s.first-1), f.At(s.end)
	if after.Capitalised() && words("institutions").Starts(f.Tokens, s.end) {
		return true
	}
	if s.lead().role != asName {
		return false
	}
	if _, n := words("titles").Before(f.Tokens, s.first); n > 0 && f.At(s.first-n).Capitalised() {
		return true
	}
	if f.Question {
		return false
	}
	forename := before.Capitalised() && !f.opensSentence(s.first) && !before.Upper() && !english.IsWord(before.Word)
	surname := after.Capitalised() && !f.opensSentence(s.end) && !after.Upper() &&
		(!english.IsWord(after.Word) || words("speech").Has(f.Word(s.end+1)) && !s.lead().is("State"))
	return forename || surname && !s.guessed || words("speech").Has(after.Word) && (!s.lead().major() || words("contested").Has(s.key))
}

// listed reports whether only a word such as "and" or "versus" parts two spans.
func (f *finder) listed(a, b span) bool {
	at := a.end + words("joiners").Len(f.Tokens, a.end)
	return at > a.end && (at == b.first || at+1 == b.first && f.Word(at) == "the")
}
