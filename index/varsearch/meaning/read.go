// Package meaning reads the name of a measure, or a variable's DCID, into terms that can be compared.
package meaning

import (
	"strings"
	"unicode"
)

// A Reading is what some words say of a measure.
type Reading struct {
	Terms Terms
	Form  Form
	// LeansRate is set by words such as "unemployment", which name a rate unless told otherwise.
	LeansRate bool
	// Total is set where a sum is asked for in so many words, so that a mean will not do.
	Total bool
	// Subject is what is counted, where the head noun says so: Person, or a Thing such as "farm".
	Subject string
	// Quantity is set where the head noun is measured, not counted: "household income", but not "households with income".
	Quantity bool
	// runs holds a hash of each word as written and of each pair of neighbours, in order of value.
	runs []uint32
	// Corrections maps each typing error to the word that it was read as.
	Corrections map[string]string
}

// A Form is the kind of figure. Where words give several, the later in this list wins.
type Form int

// The forms. Pace is "annual rate of", which is said of flows as well as of rates.
const (
	Open Form = iota
	Amount
	Count
	Pace
	Rate
	Share
	PerHead
)

// Relative reports whether the figure is divided by something.
func (f Form) Relative() bool { return f >= Rate }

// A Speller returns the known word that an unknown one is a slip for, or "".
type Speller func(word, key string) string

// Read reads a phrase or a whole question. The speller may be nil.
func Read(text string, spell Speller) Reading { return read(split(text, false), spell) }

func read(items []item, spell Speller) Reading {
	l := theLexicon()
	items = l.spellOut(items)
	corrections := l.mend(items, spell)
	runs := runsOf(items)
	items = rewrite(items, l.phrases, l.bases, l.key)
	items = dropSmallWords(readBands(items))
	items = rewrite(items, l.compounds, func(key string) []string { return []string{key} }, func(key string) string { return key })
	markPublicSpending(items)
	r := l.scope(items)
	r.Corrections, r.runs = corrections, runs
	return r
}

// markPublicSpending reads "public education spending" as the government's, whatever the subject.
// Public libraries and the like are things, which have spending of their own.
func markPublicSpending(items []item) {
	const longestSubject = 3
	l := theLexicon()
	for i, it := range items {
		if it.key != "public" {
			continue
		}
		for _, next := range items[i+1 : min(len(items), i+2+longestSubject)] {
			if next.apart || l.sense(next.key).Thing {
				break
			}
			if next.key == l.key("spending") {
				items[i].key = l.key("government")
			}
		}
	}
}

// spellOut writes numbers in digits and contractions in full.
func (l *lexicon) spellOut(items []item) []item {
	out := make([]item, 0, len(items)+2)
	for _, it := range items {
		form, found := l.forms[it.key]
		last := len(out) - 1
		switch tens := last >= 0 && len(out[last].key) > 1 && isDigit(out[last].key, 0) && strings.HasSuffix(out[last].key, "0"); {
		case tens && it.key == "s": // "The 1960s", "in their 30s".
			decade := out[last].key
			form = []string{"to", decade[:len(decade)-1] + "9"}
			if len(decade) == 2 {
				form = append(form, "years")
			}
		case tens && found && len(form[0]) == 1 && !isDigit(out[last].text, 0): // "Twenty-five".
			out[last].key, form = out[last].key[:1]+form[0], form[1:]
		case !found:
			out = append(out, it)
		}
		for _, it.key = range form {
			out = append(out, it)
		}
	}
	return out
}

// mend corrects the words that neither the lexicon nor the speller knows, names aside.
func (l *lexicon) mend(items []item, spell Speller) (corrections map[string]string) {
	for i, it := range items {
		name := i > 0 && it.text != "" && unicode.IsUpper(rune(it.text[0]))
		if spell == nil || name || isDigit(it.key, 0) || len(l.bases(it.key)) > 0 {
			continue
		}
		if key := l.key(it.key); l.senses[key] == nil {
			if word := spell(it.key, key); word != "" {
				if corrections == nil {
					corrections = map[string]string{}
				}
				items[i].key, corrections[it.text] = word, word
			}
		}
	}
	return corrections
}

// rewrite replaces each run of items that the trie knows by its meaning, and any other item by its key.
func rewrite(items []item, known *trie, spellings func(string) []string, key func(string) string) []item {
	words := make([][]string, len(items))
	for i, it := range items {
		words[i] = spellings(it.key)
	}
	out := make([]item, 0, len(items)+2)
	for i := 0; i < len(items); {
		it := items[i]
		keys, length := known.longest(words[i:])
		if length == 0 {
			if len(words[i]) > 0 {
				it.key = words[i][len(words[i])-1]
			}
			keys, length = []string{key(it.key)}, 1
		}
		for _, next := range items[i+1 : i+length] {
			it.text = join(it.text, next.text)
		}
		for _, it.key = range keys {
			out = append(out, it)
			it.link = link{}
		}
		i += length
	}
	return out
}
