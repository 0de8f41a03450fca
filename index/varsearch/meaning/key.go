package meaning

import (
	"slices"
	"strings"
)

// Key is the same for readings that name one measure, or differ only in its form and in what a
// question may leave unsaid. It is empty where nothing is named.
func (r Reading) Key() string {
	keys := make([]string, 0, len(r.Terms))
	for _, t := range r.Terms {
		if r.Names(t) && !t.unsaid() && (!t.Base || !r.Terms.Imply(t)) {
			keys = append(keys, t.SearchKey())
		}
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), " ")
}

// Names reports whether the term is part of what the reading names. A light term is only where there is
// nothing else, as in "population" or "the environment".
func (r Reading) Names(t Term) bool {
	return t.Weight != Light || !r.Terms.Any(func(o Term) bool {
		return o.Weight != Light && !o.unsaid() || o.Key == Person && t.Key != Person
	})
}

// unsaid reports whether a question may well leave out a term of substance.
func (t Term) unsaid() bool {
	return t.IsAverage() || t.Universe() || t.Weight != Light && t.Optional()
}
