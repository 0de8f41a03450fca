package meaning

import (
	"math"
	"strings"
)

// The terms that rules refer to by name.
const (
	Person = "person"
	Mean   = "mean"
	Median = "median"
	Child  = "child"
	Infant = "infant"
	half   = "half"
)

// A Term is one thing that a reading says.
type Term struct {
	// Key is the same for all synonyms. It is "#" and the dimension for a band.
	Key  string
	Text string
	Band *Band
	*Sense
	Polarity Polarity
	Role     Role
	// Base is set on the terms of a denominator, and Whole on those that say what a share is
	// taken of: "women" in "share of women who smoke".
	Base, Whole bool
	// Aside is set within parentheses and after "except", and Listed beside "and" or "or".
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

// A Role is a guess at the part that a term plays in its phrase.
type Role int

// The roles.
const (
	// Modifier is an adjective, the object of a preposition or anything else that narrows a measure.
	Modifier Role = iota
	// Head is the last noun of the first noun phrase.
	Head
	// Predicate follows "who" or a plural: "ride" in "passengers ride ferries".
	Predicate
)

// Binding reports whether two measures differ unless both have the term or neither does.
func (t Term) Binding() bool { return t.Weight == Decisive || t.Band != nil || t.Polarity == Negated }

// Optional reports whether a question can leave the term out of a variable's name and still mean it.
func (t Term) Optional() bool {
	switch {
	case t.Base:
		return t.Weight == Light || t.UsualBase
	case t.Aside:
		return t.Weight != Decisive && t.Key != AgeBand || t.UsualBase || t.Polarity == Negated
	}
	return t.Weight == Light
}

// Universe reports whether the term may only say whom a survey asks: civilians, or everyone from some young age up.
func (t Term) Universe() bool {
	if t.Key == AgeBand {
		return t.Band.Low > 0 && t.Band.Low <= 25 && t.Band.High >= 59
	}
	return t.universe
}

// Bounded reports whether the term is an age with an upper limit.
func (t Term) Bounded() bool {
	if t.Band != nil {
		return !math.IsInf(t.Band.High, 1)
	}
	named, found := namedAges[t.Key]
	return found && !math.IsInf(named.wide.High, 1)
}

// IsAverage reports whether the term is the mean or the median.
func (t Term) IsAverage() bool { return t.Key == Mean || t.Key == Median }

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

func (t Term) repeats(other Term) bool {
	return t.Key == other.Key && t.Polarity == other.Polarity && t.Base == other.Base && t.Whole == other.Whole &&
		(t.Band == nil || other.Band != nil && *t.Band == *other.Band)
}
