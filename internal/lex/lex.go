// Package lex splits English text into tokens and matches lists of phrases against them, so that
// the readers of dates, places and questions agree on what a word is.
package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Token is a run of letters and digits ("co2", "1,200.5"), or one other visible character.
type Token struct {
	// Start and End are byte offsets.
	Start, End int
	// Text is as written. Word is in lower case, without accents, and with plain dashes and quotes.
	Text, Word string
}

// IsWord reports whether the token is made of letters or digits.
func (t Token) IsWord() bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return t.Text != "" && inWord(r)
}

// IsNumber reports whether the token starts and ends with a digit.
func (t Token) IsNumber() bool {
	return t.Text != "" && isDigit(t.Text[0]) && isDigit(t.Text[len(t.Text)-1])
}

// Capitalised reports whether the token starts with a capital letter.
func (t Token) Capitalised() bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return unicode.IsUpper(r)
}

// Upper reports whether the token is written in capitals throughout.
func (t Token) Upper() bool { return t.Capitalised() && !strings.ContainsFunc(t.Text, unicode.IsLower) }

// Tokens are those of one text, in order.
type Tokens []Token

// Split returns the tokens of text.
func Split(text string) Tokens {
	tokens := make(Tokens, 0, len(text)/4+1)
	for start := 0; start < len(text); {
		r, size := utf8.DecodeRuneInString(text[start:])
		end := start + size
		if inWord(r) {
			end = wordEnd(text, end)
		}
		if !unicode.IsSpace(r) {
			tokens = append(tokens, Token{start, end, text[start:end], fold(text[start:end])})
		}
		start = end
	}
	return tokens
}

// At returns the token at i, or the zero token beyond either end.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Word returns the folded token at i, or "" beyond either end.
func (ts Tokens) Word(i int) string { return ts.At(i).Word }

// Glued reports whether the token at i follows the one before it with no space.
func (ts Tokens) Glued(i int) bool { return i > 0 && i < len(ts) && ts[i-1].End == ts[i].Start }

func wordEnd(text string, end int) int {
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		betweenDigits := (r == '.' || r == ',') && isDigit(text[end-1]) && end+1 < len(text) && isDigit(text[end+1])
		if !inWord(r) && !betweenDigits {
			break
		}
		end += size
	}
	return end
}

// The okina of "Hawaiʻi" is a letter to Unicode, but is typed as an apostrophe.
func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && r != 'ʻ'
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf || r == '`' }) {
		return strings.ToLower(s)
	}
	return strings.Map(plain, norm.NFD.String(strings.ToLower(s)))
}

func plain(r rune) rune {
	switch {
	case unicode.IsMark(r):
		return -1
	case unicode.Is(unicode.Pd, r):
		return '-'
	case strings.ContainsRune("’‘ʻ`", r):
		return '\''
	case r == 'ı':
		return 'i'
	case r == 'ø':
		return 'o'
	case r == 'ł':
		return 'l'
	}
	return r
}
