package gazetteer

import (
	"slices"
	"strings"

	"rigor/internal/lex"
)

// namesDescent reports whether a demonym names a language or an ancestry: "Spanish speakers".
func (f *finder) namesDescent(s span) bool {
	before := words("descent before").Precedes(f.Tokens, s.first)
	if word := f.Word(s.first - 1); word == "in" || word == "of" {
		// "In Spanish" is a language, "in Spanish cities" and "of Spaniards" a place.
		before = before && !f.At(s.end).IsWord() && !strings.HasSuffix(s.key, "s") || f.Word(s.first-2) == "speakers"
	}
	const reach = 4
	speaks := words("speaks").In(f.Tokens[max(0, s.first-reach):s.first]) && words("joiners").Precedes(f.Tokens, s.first)
	return before || speaks || words("descent after").Starts(f.Tokens, s.end)
}

// withoutOrigins leaves a place to the measure where it says where people are from, and the
// sentence names the place that they are in.
func (f *finder) withoutOrigins(spans []span) []span {
	kept := make([]span, 0, len(spans))
	for len(spans) > 0 {
		n := 1
		for n < len(spans) && f.sameSentence(spans[n-1], spans[n]) {
			n++
		}
		sentence := spans[:n]
		origins := make([]bool, n)
		for i, s := range sentence {
			origins[i] = f.isOrigin(s) || i > 0 && origins[i-1] && f.listed(sentence[i-1], s) && sentence[i-1].lead().role == s.lead().role
		}
		setting := false
		for i, s := range sentence {
			compared := i > 0 && f.Word(s.first-1) != "," && words("joiners").Precedes(f.Tokens, s.first)
			setting = setting || !origins[i] && !compared
		}
		for i, s := range sentence {
			if s.doubtful = origins[i]; !origins[i] || !setting || s.lead().role == asDemonym && atHome(s, sentence) {
				kept = append(kept, s)
			}
		}
		spans = spans[n:]
	}
	return kept
}

// atHome holds for "Americans in Texas", who are simply the people there.
func atHome(people span, sentence []span) bool {
	const reach = 8
	at, _ := slices.BinarySearchFunc(sentence, people.first, func(s span, first int) int { return s.first - first })
	return slices.ContainsFunc(sentence[max(0, at-reach):min(len(sentence), at+reach)], func(s span) bool {
		home := people.lead()
		return s.first != people.first && home.is("Country", "State") && (s.lead().DCID == home.DCID || s.lead().inside(home))
	})
}

func (f *finder) isOrigin(s span) bool {
	const reach = 12
	at := s.first
	if f.Word(at-1) == "the" {
		at--
	}
	switch lead := s.lead(); {
	case words("origins").Precedes(f.Tokens, at):
		return true
	case lead.role == asDemonym:
		return strings.HasSuffix(s.key, "s") || words("people").Has(f.Word(s.end)) || !f.At(s.end).IsWord()
	case lead.is("Continent") || len(s.entries) == 0:
		return words("migration").In(f.Tokens[max(0, at-reach):min(len(f.Tokens), s.end+reach)])
	}
	return false
}

func (f *finder) sameSentence(a, b span) bool {
	return f.Question || !strings.Contains(f.text[f.At(a.end-1).End:f.At(b.first).Start], "\n") &&
		!slices.ContainsFunc(f.Tokens[min(a.end, b.first):b.first], endsSentence)
}

func endsSentence(t lex.Token) bool {
	return t.Word == "." || t.Word == "?" || t.Word == "!" || t.Word == ";"
}
