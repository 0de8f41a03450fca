package meaning

import (
	"slices"
	"strings"
)

func runsOf(items []item) []uint32 {
	runs := make([]uint32, 0, 2*len(items))
	var previous uint32
	for i, it := range items {
		var word uint32
		for _, r := range strings.TrimSuffix(it.key, "s") {
			word = word*31 + uint32(r)
		}
		if runs = append(runs, word); i > 0 {
			runs = append(runs, previous*1_000_003+word)
		}
		previous = word
	}
	slices.Sort(runs)
	return slices.Compact(runs)
}

// Literal says, from 0 to 1, how much of the two readings is the very same words in the same order.
// It tells apart variables that mean nearly the same.
func (r Reading) Literal(other Reading) float64 {
	shared := 0
	for _, run := range r.runs {
		if _, found := slices.BinarySearch(other.runs, run); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(r.runs)+len(other.runs)))
}
