package meaning

import (
	"slices"
	"strings"
)

// Key is the same for readings that name one measure, or differ only in its form and in what a
// question may leave unsaid. It is empty where nothing is named.
func (r Reading) Key() string {
	keys := make([]string, 0, len(r.Terms))
	people := ""
	for _, t := range r.Terms {
		switch {
		case t.Key == Person:
			people = Person
		case t.Weight == Light, t.Key == Mean, t.Key == Median, t.Base && t.UsualBase, t.Universe():
		default:
			keys = append(keys, t.String())
		}
	}
	if len(keys) == 0 {
		return people
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), " ")
}

// The terms that rules refer to by name.
const (
	Person = "person"
	Mean   = "mean"
	Median = "median"
)

// Universe reports whether the term may only say whom a survey asks: everyone from some young age up.
func (t Term) Universe() bool {
	if t.Key == AgeBand {
		return t.Band.Low <= 25 && t.Band.High >= 59 && t.Band.Low > 0
	}
	return t.Key == "adult" || t.Key == "workingage"
}

// String spells the term as one word.
func (t Term) String() string {
	key := t.Key
	if t.Band != nil {
		key += t.Band.String()
	}
	if t.Polarity == Negated {
		return "!" + key
	}
	return key
}

// Word returns the term as it was written, in lower case, if that is one word.
func (t Term) Word() (string, bool) {
	return strings.ToLower(t.Text), t.Band == nil && t.Text != "" && !strings.Contains(t.Text, " ")
}

// Vocabulary holds the lexicon's own words, for a speller.
func Vocabulary() map[string]bool { return theLexicon().words }
