package meaning

import (
	"math"
	"slices"
	"strings"
)

// Terms are what one side of a comparison says.
type Terms []Term

// Any reports whether some term passes the test.
func (ts Terms) Any(test func(Term) bool) bool { return slices.ContainsFunc(ts, test) }

// Has reports whether the terms affirm the one with this key.
func (ts Terms) Has(key string) bool { return ts.Likeness(Term{Key: key}) == Same }

// Lacks reports whether no term is even roughly like t.
func (ts Terms) Lacks(t Term) bool { return ts.Likeness(t) == Unlike }

// Likeness is that of the term most like t, among those whose polarity agrees with it.
func (ts Terms) Likeness(t Term) Likeness {
	best := Unlike
	for _, o := range ts {
		if t.Polarity.agrees(o.Polarity) {
			best = max(best, t.Likeness(o))
		}
	}
	return best
}

func (p Polarity) agrees(other Polarity) bool {
	return p == other || p == Trailing || other == Trailing
}

// Imply reports whether t adds nothing to the terms.
func (ts Terms) Imply(t Term) bool {
	openEnded := t.Key == AgeBand && t.Universe() && math.IsInf(t.Band.High, 1)
	for _, o := range ts {
		if t.Polarity == Negated && o.Polarity == Affirmed {
			continue
		}
		for _, key := range o.Implies {
			if key == t.Key || t.Band != nil && (openEnded && t.fitsNamedAge(key) != Unlike || t.fitsNamedAge(key) == Same) {
				return true
			}
		}
	}
	return false
}

// Allow reports whether a question with these terms may get a variable that adds t.
func (ts Terms) Allow(t Term) bool {
	return t.Polarity != Negated && ts.Any(func(o Term) bool { return o.Polarity == Affirmed && slices.Contains(o.allows, t.Key) })
}

// Resemble reports whether some term is a near synonym of t, and not already spoken for on t's own side.
func (ts Terms) Resemble(t Term, own Terms) bool {
	return ts.Any(func(o Term) bool {
		return t.Polarity.agrees(o.Polarity) && (slices.Contains(o.Resembles, t.Key) || shareRoot(t, o) || shareRoot(o, t)) && own.Lacks(o)
	})
}

// shareRoot finds the kin that the stemmer misses, such as "pancreas" and "pancreatic".
func shareRoot(short, long Term) bool {
	return short.Weight == Plain && long.Weight == Plain && short.Band == nil &&
		len(short.Key) >= 5 && len(long.Key) <= len(short.Key)+3 && strings.HasPrefix(long.Key, short.Key)
}

// HasRival reports whether some term is of the same set of rivals as t.
func (ts Terms) HasRival(t Term) bool {
	return t.Rivals != 0 && ts.Any(func(o Term) bool { return o.Rivals == t.Rivals })
}

// Deny reports whether the terms have t with the opposite polarity.
func (ts Terms) Deny(t Term) bool {
	return t.Band == nil && ts.Any(func(o Term) bool { return o.Key == t.Key && !t.Polarity.agrees(o.Polarity) })
}

// Oppose reports whether the terms have a rival of t that t's own side lacks.
func (ts Terms) Oppose(t Term, own Terms) bool {
	return t.Rivals != 0 && ts.Any(func(o Term) bool {
		return o.Rivals == t.Rivals && o.Key != t.Key && !o.Base && !slices.Contains(o.Implies, t.Key) && own.Lacks(o)
	})
}

// HasOtherAges reports whether t and the terms both give ages in numbers, and those differ.
func (ts Terms) HasOtherAges(t Term) bool {
	ages := func(o Term) bool { return o.Key == AgeBand || o.Key == numberBand }
	return ages(t) && ts.Any(ages) && !ts.Any(func(o Term) bool { return ages(o) && t.Likeness(o) != Unlike })
}

// Exclude reports whether the terms already rule out t, as "married" does "separated".
func (ts Terms) Exclude(t Term) bool {
	return t.Rivals != 0 && !t.Who && ts.Any(func(o Term) bool { return o.Rivals == t.Rivals && o.Polarity == Affirmed })
}
