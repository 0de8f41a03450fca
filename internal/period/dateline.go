package period

import (
	"strings"
	"time"

	"rigor/internal/lex"
	"rigor/stat"
)

// A dateline comes within this many bytes of the start, and within this many tokens of its line's.
const datelineReach, datelineLead = 600, 12

// Dateline returns the day that a text gives as its own near its start: on a line of its own,
// after "Published", or as in "NAIROBI, March 5, 2024 (Reuters) -".
func Dateline(text string) (time.Time, bool) {
	for line := range strings.Lines(text[:min(len(text), datelineReach)]) {
		r := reader{Tokens: lex.Split(line), asOf: monthStart(lastYear, 12)}
		for i := range min(len(r.Tokens), datelineLead) {
			p, end := r.wholePoint(i, true)
			if end == 0 || p.Anchor != Absolute || stat.GrainOf(p.Span.From) != stat.Daily || !r.standsApart(i, end) {
				continue
			}
			if day, err := time.Parse(time.DateOnly, p.Span.From); err == nil {
				return day, true
			}
		}
	}
	return time.Time{}, false
}

// standsApart reports whether the date from i to end is no part of a sentence.
func (r reader) standsApart(i, end int) bool {
	if words("dateline labels").In(r.Tokens[:min(i, 3)]) && i <= 5 {
		return true
	}
	for _, token := range r.Tokens[:i] {
		if token.IsWord() && !token.Capitalised() {
			return false
		}
	}
	next := r.At(end)
	return !words("prepositions").Precedes(r.Tokens, i) && !next.IsWord() && (next.Word != "," || r.At(end+1).IsNumber())
}
