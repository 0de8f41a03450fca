package meaning

import (
	"math"
	"slices"
	"strings"
)

// Key is the same for readings that name one measure, or differ only in its form and in what a
// question may leave unsaid. It is empty where nothing is named.
func (r Reading) Key() string {
	keys := make([]string, 0, len(r.Terms))
	for _, t := range r.Terms {
		if r.Names(t) && !t.unsaid() && (!t.Base || !t.ImpliedBy(r.Terms)) {
			keys = append(keys, t.SearchKey())
		}
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), " ")
}

// Names reports whether the term is part of what the reading names. A light term is only where there is
// nothing else, as in "population" or "the environment".
func (r Reading) Names(t Term) bool {
	return t.Weight != Light || !slices.ContainsFunc(r.Terms, func(o Term) bool {
		return o.Weight != Light && !o.unsaid() || o.Key == Person && t.Key != Person
	})
}

// unsaid reports whether a question may well leave the term out.
func (t Term) unsaid() bool {
	return t.Key == Mean || t.Key == Median || t.Universe() || t.Base && t.UsualBase
}

// The terms that rules refer to by name.
const (
	Person = "person"
	Mean   = "mean"
	Median = "median"
)

// Universe reports whether the term may only say whom a survey asks: civilians, or everyone from some young age up.
func (t Term) Universe() bool {
	if t.Key == AgeBand {
		return t.Band.Low <= 25 && t.Band.High >= 59 && t.Band.Low > 0
	}
	return t.universe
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

// SearchKey spells the term as an index keeps it. Bands that people use for each other are spelled alike.
func (t Term) SearchKey() string {
	if t.Band != nil {
		rough := *t.Band
		if rough.Strict && rough.Low > 0 {
			rough.Low--
		}
		if rough.High > maxYear {
			rough.High = math.Round(rough.High/10) * 10
		}
		t.Key, t.Band = numberBand, &rough
	}
	return t.String()
}

// Word returns the term as it was written, in lower case, if that is one word.
func (t Term) Word() (string, bool) {
	return strings.ToLower(t.Text), t.Band == nil && t.Text != "" && !strings.Contains(t.Text, " ")
}

// Vocabulary holds the lexicon's own words, for a speller.
func Vocabulary() map[string]bool { return theLexicon().words }

// ImpliedBy reports whether the term adds nothing to what some others say.
func (t Term) ImpliedBy(among []Term) bool {
	for _, o := range among {
		if t.Polarity == Negated && o.Polarity == Affirmed {
			continue
		}
		for _, key := range o.Implies {
			if key == t.Key || t.Key == AgeBand && t.Universe() && math.IsInf(t.Band.High, 1) && t.Likeness(Term{Key: key}) != Unlike {
				return true
			}
		}
	}
	return false
}
