// Package period finds the dates in a question or in news copy.
package period

import (
	_ "embed"
	"sync"
	"time"

	"rigor/internal/lex"
	"rigor/stat"
)

//go:embed words.txt
var wordsFile string

var lexicon = sync.OnceValue(func() lex.Lexicon { return lex.ParseLexicon(wordsFile) })

func words(list string) lex.Phrases { return lexicon().List(list) }

// An Anchor is what a mention counts from.
type Anchor int

// The anchors.
const (
	// Absolute mentions name their year, or give only a basis.
	Absolute Anchor = iota
	// AsOf mentions count from the text's own date: "last year", "in March".
	AsOf
	// OtherDate mentions count from another date in the text: "a year earlier". See Mention.After.
	OtherDate
	// Now mentions say that a figure is the current one, so their span is undated.
	Now
)

// A Mention is a stretch of text that dates a figure or gives its basis.
type Mention struct {
	// Start and End are byte offsets. They take in the preposition.
	Start, End int
	// Span is zero for "now" and for a basis alone, such as "year on year".
	Span   stat.Span
	Basis  stat.Basis
	Anchor Anchor
	// Preposition is in lower case; "from" and "since" often mark the base of a change.
	Preposition string
	// Trailing marks a stretch that runs up to the text's date: "in the past five years".
	Trailing bool

	bound      string
	monthsBack int
}

// After returns the span of an OtherDate mention that counts from the given one. With none to
// count from, or for any other mention, it is Span, which counts from the text's date.
func (m Mention) After(other stat.Span) stat.Span {
	if m.Anchor != OtherDate || other == (stat.Span{}) {
		return m.Span
	}
	return bounded(m.bound, stat.Span{From: monthsLater(other.From, -m.monthsBack), To: monthsLater(other.To, -m.monthsBack)})
}

// Find returns the mentions in text, in order. Relative dates count from asOf.
func Find(text string, asOf time.Time) []Mention {
	r := reader{lex.Split(text), asOf}
	var found []Mention
	for i := 0; i < len(r.Tokens); {
		m, end := r.mention(i)
		if end == 0 {
			i++
			continue
		}
		if !r.describesMeasure(i, m) {
			m.Start, m.End = r.Tokens[i].Start, r.Tokens[end-1].End
			found = append(found, m)
		}
		i = end
	}
	return found
}

// A reader's methods parse at a token, and return the index after what they took, or 0.
type reader struct {
	lex.Tokens
	asOf time.Time
}

func (r reader) mention(i int) (Mention, int) {
	if basis, n := words("bases").Match(r.Tokens, i); n > 0 {
		return Mention{Basis: stat.Basis(basis)}, i + n
	}
	if n := words("now").Len(r.Tokens, i); n > 0 && !r.isStatus(i+n) {
		return Mention{Anchor: Now}, i + n
	}
	bound, n := words("prepositions").Match(r.Tokens, i)
	m, end := r.trailing(i+n, bound)
	if end == 0 {
		m, end = r.dated(i+n, bound)
	}
	if n > 0 {
		m.Preposition = r.Word(i)
	}
	return m, end
}

// dated reads one date or a range, after a preposition that sets the given bound.
func (r reader) dated(i int, bound string) (Mention, int) {
	n := words("twelve months to").Len(r.Tokens, i)
	if n > 0 {
		bound = "at"
	}
	first, end := r.point(i+n, bound != "")
	if end == 0 {
		return Mention{}, 0
	}
	if n > 0 {
		first.Basis = stat.BasisTwelveMonth
	}
	if m, rangeEnd := r.rangeFrom(first, end, bound); rangeEnd > 0 {
		return m, rangeEnd
	}
	if first.bareYear && r.isAmount(i, end, bound) {
		return Mention{}, 0
	}
	if suffix, n := words("suffixes").Match(r.Tokens, end); n > 0 {
		bound, end = suffix, end+n
	} else if bound == "from" && (first.Anchor != Absolute || words("single from").Precedes(r.Tokens, i-1)) {
		bound = "at"
	}
	first.Span, first.bound = bounded(bound, first.Span), bound
	return first.Mention, end
}

// rangeFrom reads the second half of a range, which starts at i.
func (r reader) rangeFrom(first point, i int, bound string) (Mention, int) {
	closing, n := words("range ends").Match(r.Tokens, i)
	if bound == "between" && r.Word(i) == "and" {
		closing, n = "until", 1
	}
	if n == 0 {
		return Mention{}, 0
	}
	last, end := r.point(i+n, true)
	if end == 0 || last.bareYear && words("after amounts").Starts(r.Tokens, end) {
		return Mention{}, 0
	}
	if first.yearless {
		first.Span, first.Anchor = latestBy(first.Span, last.Span.To), last.Anchor
	}
	if stat.FirstDay(first.Span.From) > stat.FirstDay(last.Span.From) {
		first.Span, last.Span = last.Span, first.Span
	}
	if bound != "after" {
		bound = "since"
	}
	first.Span = stat.Span{From: bounded(bound, first.Span).From, To: bounded(closing, last.Span).To}
	return first.Mention, end
}

// bounded opens a span as its preposition asks. "Before" and "after" leave the date itself out.
func bounded(bound string, s stat.Span) stat.Span {
	switch bound {
	case "since", "from":
		return stat.Span{From: s.From}
	case "after":
		return stat.Span{From: periodsLater(s.To, 1)}
	case "before":
		return stat.Span{To: periodsLater(s.From, -1)}
	case "until":
		return stat.Span{To: s.To}
	}
	return s
}
