package querymap

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"rigor/internal/lex"
)

//go:embed words.txt
var wordsFile string

var lexicon = sync.OnceValue(func() lex.Lexicon { return lex.ParseLexicon(wordsFile) })

func words(list string) lex.Phrases { return lexicon().List(list) }

// A phrase is a question's tokens, from which those that have been understood are taken out.
// What is left names the measure.
type phrase struct {
	// Tokens that are taken keep their offsets and lose their words.
	lex.Tokens
}

func newPhrase(text string) phrase { return phrase{lex.Split(text)} }

func (p phrase) clone() phrase { return phrase{slices.Clone(p.Tokens)} }

func (p phrase) take(first, end int) {
	for i := first; i < end; i++ {
		p.Tokens[i].Text, p.Tokens[i].Word = "", ""
	}
}

func (p phrase) taken(i int) bool { return i >= 0 && i < len(p.Tokens) && p.Tokens[i].Text == "" }

// covering returns the tokens between two byte offsets.
func (p phrase) covering(start, end int) (int, int) {
	at := func(offset int) int {
		i, _ := slices.BinarySearchFunc(p.Tokens, offset, func(t lex.Token, offset int) int { return t.Start - offset })
		return i
	}
	return at(start), at(end)
}

// A cue is a listed phrase that was found. It is zero if there is none.
type cue struct {
	meaning    string
	first, end int
}

func (c cue) found() bool { return c.end > 0 }

// find returns the first phrase of a list, from the token at from on.
func (p phrase) find(list string, from int) cue {
	phrases := words(list)
	for i := from; i < len(p.Tokens); i++ {
		if meaning, n := phrases.Match(p.Tokens, i); n > 0 {
			return cue{meaning, i, i + n}
		}
	}
	return cue{}
}

func (p phrase) has(list string) bool { return p.find(list, 0).found() }

// takeAll takes every phrase of a list, and reports whether there was one.
func (p phrase) takeAll(list string) (found bool) {
	for c := p.find(list, 0); c.found(); c = p.find(list, c.end) {
		p.take(c.first, c.end)
		found = true
	}
	return found
}

// takeBefore takes the run of listed phrases that ends just before i, and returns where it starts.
func (p phrase) takeBefore(list string, i int) int {
	for {
		_, n := words(list).Before(p.Tokens, i)
		if n == 0 {
			return i
		}
		p.take(i-n, i)
		i -= n
	}
}

// part returns what is left between two tokens, less the frame of a question at either end.
func (p phrase) part(first, end int) phrase {
	left := slices.DeleteFunc(slices.Clone(p.Tokens[first:end]), func(t lex.Token) bool { return t.Text == "" })
	for n := words("openers").Len(left, 0); n > 0 && !words("kept openers").Starts(left, 0); n = words("openers").Len(left, 0) {
		left = left[n:]
	}
	for {
		_, n := words("closers").Before(left, len(left))
		// The last letter of "hepatitis A" is no article.
		if n == 0 || left[len(left)-1].Text == "A" {
			return phrase{left}
		}
		left = left[:len(left)-n]
	}
}

func (p phrase) rest() phrase { return p.part(0, len(p.Tokens)) }

// String spaces the tokens as they were written.
func (p phrase) String() string {
	var b strings.Builder
	for i, t := range p.Tokens {
		if t.Text != "" && b.Len() > 0 && (!p.Glued(i) || p.taken(i-1)) {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// is reports whether the whole phrase is an entry of the list.
func (p phrase) is(list string) bool {
	return len(p.Tokens) > 0 && words(list).Len(p.Tokens, 0) == len(p.Tokens)
}
