// Package meaning reads the name of a measure, or a variable's DCID, into terms that can be compared.
package meaning

import "slices"

// A Reading is what some words say of a measure.
type Reading struct {
	Terms []Term
	Form  Form
	// LeansRate is set by words such as "unemployment", which name a rate unless told otherwise.
	LeansRate bool
	// Total is set where a sum is asked for in so many words, so that a mean will not do.
	Total bool
	// Quantity is set where the head noun is measured, not counted: "household income", but not "households with income".
	Quantity bool
	// Corrections maps each typing error to the word that it was read as.
	Corrections map[string]string
}

// A Term is one thing that a reading says.
type Term struct {
	// Key is the same for all synonyms. It is "#" and the dimension for a band.
	Key  string
	Text string
	Band *Band
	*Sense
	Polarity Polarity
	// Base is set on the terms of a denominator.
	Base bool
	// Aside is set within parentheses and after "except", and Listed beside "and", "or" or a comma.
	Aside, Listed bool
}

// A Polarity says whether a term is negated.
type Polarity int

// Trailing terms follow a negated one, so the negation may or may not reach them: "no internet access".
const (
	Affirmed Polarity = iota
	Negated
	Trailing
)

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
	items = rewrite(items, l.phrases, l.bases, l.key)
	items = dropSmallWords(readBands(items))
	items = rewrite(items, l.compounds, func(key string) []string { return []string{key} }, func(key string) string { return key })
	r := l.scope(items)
	r.Corrections = corrections
	return r
}

// spellOut writes numbers in digits and contractions in full.
func (l *lexicon) spellOut(items []item) []item {
	out := make([]item, 0, len(items)+2)
	for _, it := range items {
		form, found := l.forms[it.key]
		if !found {
			out = append(out, it)
		}
		for _, it.key = range form {
			out = append(out, it)
		}
	}
	return out
}

// mend corrects the words that neither the lexicon nor the speller knows.
func (l *lexicon) mend(items []item, spell Speller) (corrections map[string]string) {
	for i, it := range items {
		if spell == nil || isDigit(it.key, 0) || len(l.bases(it.key)) > 0 {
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
			if next.text != it.text {
				it.text += " " + next.text
			}
		}
		for _, it.key = range keys {
			out = append(out, it)
			it.apart = false
		}
		i += length
	}
	return out
}

// dropSmallWords leaves only a mark where a preposition or a conjunction stood.
func dropSmallWords(items []item) []item {
	out := items[:0]
	apart, listed := false, false
	for i, it := range items {
		switch it.key {
		case "@and":
			apart, listed = true, true
			if len(out) > 0 {
				out[len(out)-1].listed = true
			}
		case "@stop", "@between":
			apart, listed = true, false
		case "@of":
			// "Exports as a share of GDP" names a base; "share of women who smoke" need not.
			if n := len(out) - 1; n >= 0 && out[n].key == "@share" && slices.ContainsFunc(out[:n], isSubstantial) {
				out[n].key = "@shareof"
			}
			apart = true
		case "@to":
			if slices.ContainsFunc(items, func(it item) bool { return it.key == "@ratio" }) && i > 0 {
				it.key = "@per"
				out = append(out, it)
			}
		default:
			it.apart, it.listed = apart, listed
			apart, listed = false, false
			out = append(out, it)
		}
	}
	return out
}

func isSubstantial(it item) bool {
	return it.key[0] != '@' && it.key != Mean && theLexicon().sense(it.key).Weight != Light
}

var formMarks = map[string]Form{
	"@amount": Amount, "@count": Count, "@pace": Pace, "@rate": Rate, "@ratio": Share, "@per": Rate,
	"@share": Share, "@shareof": Share, "@perhead": PerHead,
}

// termMarks are the marks that become a term when no number took them up.
var termMarks = map[string]string{
	"@under": "orlower", "@atmost": "orlower", "@orless": "orlower",
	"@over": "above", "@atleast": "orhigher", "@ormore": "orhigher", "@age": "age", "@grade": "grade",
}

// scope settles how far each negation and denominator reaches.
func (l *lexicon) scope(items []item) Reading {
	r := Reading{Terms: make([]Term, 0, len(items)), Quantity: l.sense(head(items)).Quantity}
	var denial negation
	base, baseInAside := false, false
	for i, it := range items {
		if base && baseInAside && !it.aside {
			base = false
		}
		if form, found := formMarks[it.key]; found {
			if !base {
				r.Form = max(r.Form, form)
			}
			if it.key == "@per" || it.key == "@shareof" {
				base, baseInAside = true, it.aside
			}
			continue
		}
		switch it.key {
		case "@total":
			r.Total = true
		case "@lean":
			r.LeansRate = true
		case "@not", "@non", "@except":
			denial = negation{mark: it.key, text: it.text, pending: true}
		case "@industry":
			// "The steel industry" only names a sector; "use by industry" picks one.
			it.key = "industrial"
			if i > 0 && !it.apart && items[i-1].key[0] != '@' {
				it.key = "sector"
			}
		}
		if key, found := termMarks[it.key]; found {
			it.key = key
		}
		if it.key[0] == '@' || base && it.bounds != nil && it.bounds.isScale() {
			continue
		}
		t := Term{Key: it.key, Text: it.text, Band: it.bounds, Sense: l.sense(it.key), Base: base, Aside: it.aside, Listed: it.listed}
		t.Polarity = denial.reach(it, t.Weight)
		if t.Polarity == Negated && denial.text != t.Text {
			t.Text = denial.text + " " + t.Text
		}
		t.Aside = t.Aside || t.Polarity != Affirmed && denial.mark == "@except"
		if base && t.Key == Person && r.Form == Rate && !slices.ContainsFunc(r.Terms, func(t Term) bool { return t.Base }) {
			r.Form, base = PerHead, false
			continue
		}
		if !slices.ContainsFunc(r.Terms, t.repeats) {
			r.Terms = append(r.Terms, t)
		}
	}
	return r
}

// head returns the last noun of the first run of terms.
func head(items []item) string {
	noun := ""
	for _, it := range items {
		if it.apart && noun != "" || it.key == "@not" || it.bounds != nil {
			break
		}
		if it.key == Person || isSubstantial(it) {
			noun = it.key
		}
	}
	return noun
}

func (t Term) repeats(other Term) bool {
	return t.Key == other.Key && t.Polarity == other.Polarity && t.Base == other.Base && (t.Band == nil || *t.Band == *other.Band)
}

// A negation falls on the next term that is not light, and trails over those joined to it.
type negation struct {
	mark, text        string
	pending, trailing bool
}

func (n *negation) reach(it item, weight Weight) Polarity {
	switch {
	case n.pending && weight == Light:
		return Trailing
	case n.pending:
		n.pending, n.trailing = false, n.mark != "@non"
		return Negated
	case n.trailing && !it.apart:
		return Trailing
	}
	n.trailing = false
	return Affirmed
}
