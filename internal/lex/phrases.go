package lex

import (
	"slices"
	"strings"
)

// Phrases is a list of words and phrases, each with an optional meaning.
type Phrases struct {
	// byFirst keeps the longest phrase first.
	byFirst map[string][]phrase
}

type phrase struct {
	words   []string
	meaning string
}

// A Lexicon holds lists of phrases by name.
type Lexicon map[string]Phrases

// ParseLexicon reads lists in this form. Meanings are optional, "#" opens a comment line, and COMMA
// stands for a comma within a phrase.
//
//	[name]
//	meaning: a phrase, another phrase
func ParseLexicon(source string) Lexicon {
	lexicon := Lexicon{}
	var list Phrases
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			list = Phrases{map[string][]phrase{}}
			lexicon[strings.Trim(line, "[]")] = list
		default:
			list.add(line)
		}
	}
	return lexicon
}

func (p Phrases) add(line string) {
	meaning, entries, ok := strings.Cut(line, ": ")
	if !ok {
		meaning, entries = "", line
	}
	for entry := range strings.SplitSeq(entries, ", ") {
		var words []string
		for _, token := range Split(strings.ReplaceAll(entry, "COMMA", ",")) {
			words = append(words, token.Word)
		}
		known := p.byFirst[words[0]]
		at, _ := slices.BinarySearchFunc(known, len(words), func(q phrase, n int) int { return n - len(q.words) })
		p.byFirst[words[0]] = slices.Insert(known, at, phrase{words, meaning})
	}
}

// List returns the named list. A name that the lexicon lacks is a fault in the program.
func (l Lexicon) List(name string) Phrases {
	list, ok := l[name]
	if !ok {
		panic("lex: no list named " + name)
	}
	return list
}

// Match returns the meaning and the length in tokens of the longest phrase that starts at i.
// The length is 0 where none does.
func (p Phrases) Match(ts Tokens, i int) (meaning string, length int) {
	for _, q := range p.byFirst[ts.Word(i)] {
		if end := i + len(q.words); end <= len(ts) && slices.EqualFunc(q.words, ts[i:end], func(w string, t Token) bool { return w == t.Word }) {
			return q.meaning, len(q.words)
		}
	}
	return "", 0
}

// Len returns the length of the longest phrase that starts at i, or 0.
func (p Phrases) Len(ts Tokens, i int) int {
	_, length := p.Match(ts, i)
	return length
}

// Starts reports whether a phrase starts at i.
func (p Phrases) Starts(ts Tokens, i int) bool { return p.Len(ts, i) > 0 }

// longestPhrase bounds the search backwards.
const longestPhrase = 6

// Before is Match for the longest phrase that ends just before i.
func (p Phrases) Before(ts Tokens, i int) (meaning string, length int) {
	i = max(0, min(i, len(ts)))
	for start := max(0, i-longestPhrase); start < i; start++ {
		if meaning, length := p.Match(ts[:i], start); start+length == i {
			return meaning, length
		}
	}
	return "", 0
}

// Precedes reports whether a phrase ends just before i.
func (p Phrases) Precedes(ts Tokens, i int) bool {
	_, length := p.Before(ts, i)
	return length > 0
}

// Meaning looks up a single word.
func (p Phrases) Meaning(word string) (string, bool) {
	known := p.byFirst[word]
	if len(known) == 0 || len(known[len(known)-1].words) > 1 {
		return "", false
	}
	return known[len(known)-1].meaning, true
}

// Has reports whether the single word is listed.
func (p Phrases) Has(word string) bool {
	_, ok := p.Meaning(word)
	return ok
}

// In reports whether a phrase occurs anywhere in ts.
func (p Phrases) In(ts Tokens) bool {
	for i := range ts {
		if p.Starts(ts, i) {
			return true
		}
	}
	return false
}
