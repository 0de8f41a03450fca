package quantity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	kindNone tokenKind = iota
	kindWord
	kindDigits
	kindSymbol
)

// A token is a word, a run of digits or one other character.
type token struct {
	text       string // in lower case
	start, end int
	kind       tokenKind
	// hyphened says that a hyphen, which is no token itself, joins this word to the token before.
	hyphened bool
}

type tokens []token

// at returns the zero token outside the text.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{start: -1, end: -2}
	}
	return ts[i]
}

func (ts tokens) count(kind tokenKind) (n int) {
	for i := range ts {
		if ts[i].kind == kind {
			n++
		}
	}
	return n
}

// touches reports whether nothing stands between token i and the one before it.
func (ts tokens) touches(i int) bool { return ts.at(i-1).end == ts.at(i).start }

// tokenize keeps digits that follow letters inside their word, so "CO2" and "km2" hold no number.
// A blank line becomes a symbol, which no phrase reaches across.
func tokenize(text string) tokens {
	ts := make(tokens, 0, len(text)/5+1)
	newlines := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		t := token{start: i, end: i + size, kind: kindSymbol}
		switch {
		case r == '\n' && newlines == 1:
		case unicode.IsSpace(r):
			if r == '\n' {
				newlines++
			}
			i += size
			continue
		case isDigit(r):
			t.kind, t.end = kindDigits, runEnd(text, i, isDigit)
		case unicode.IsLetter(r):
			t.kind, t.end = kindWord, wordEnd(text, i)
		}
		t.text = strings.ToLower(text[t.start:t.end])
		ts, i, newlines = ts.add(t), t.end, 0
	}
	return ts
}

func (ts tokens) add(t token) tokens {
	last := len(ts) - 1
	if t.kind == kindWord && isHyphen(ts.at(last).text) && ts[last].end == t.start && ts.touches(last) {
		t.hyphened = true
		ts = ts[:last]
	}
	if len(ts) == cap(ts) { // Append would grow a long slice by only a quarter.
		ts = slices.Grow(ts, len(ts))
	}
	return append(ts, t)
}

// wordEnd parts a currency code from its amount: "USD50", "Rs500".
func wordEnd(text string, start int) int {
	letters := runEnd(text, start, unicode.IsLetter)
	end := runEnd(text, letters, func(r rune) bool { return unicode.IsLetter(r) || isDigit(r) || r == '²' || r == '³' })
	if end > letters {
		switch text[start:letters] {
		case "USD", "EUR", "GBP", "INR", "Rs", "RMB":
			return letters
		}
	}
	return end
}

func runEnd(text string, start int, in func(rune) bool) int {
	for i, r := range text[start:] {
		if !in(r) {
			return start + i
		}
	}
	return len(text)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isHyphen(s string) bool { return s == "-" || s == "‐" || s == "‑" }

func isDash(s string) bool { return isHyphen(s) || s == "–" || s == "−" || s == "‒" }
