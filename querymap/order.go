package querymap

import (
	"slices"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

// longestRanking keeps a figure of the measure from being taken for a limit.
const longestRanking = 500

// takeOrder takes the superlative and its limit.
func (r *reading) takeOrder() {
	if r.ChildType != "" && r.left.takeAll("rankings") {
		r.order = string(stat.Highest)
	}
	c := r.superlative(0)
	if !c.found() && r.severalPlaces() {
		// "Larger than China" compares, and "more than 5 rooms" does not.
		if c = r.left.find("comparatives", 0); r.left.Word(c.end) == "than" && !r.left.taken(c.end+1) {
			return
		}
	}
	if !c.found() {
		return
	}
	// In "the top 5 poorest" the second word sets the order.
	if next := r.superlative(c.end); r.left.Word(c.first) == "top" && next.found() {
		r.takeLimit(c.end)
		r.left.take(c.first, c.end)
		c = next
	}
	order, implied, _ := strings.Cut(c.meaning, "=")
	if r.order = order; r.implied == "" {
		r.implied = implied
	}
	r.left.take(c.first, c.end)
	r.takeLimits(c)
	if r.left.Word(c.first-1) == "the" {
		r.left.take(c.first-1, c.first)
	}
	if r.when {
		r.left.takeAll("when")
	}
}

func (r reading) superlative(from int) cue {
	c := r.left.find("orders", from)
	for c.found() && (c.meaning == "" || r.namesExtreme(c)) {
		c = r.left.find("orders", c.end)
	}
	return c
}

// namesExtreme tells "maximum temperature by county" from "the county with the maximum population".
func (r reading) namesExtreme(c cue) bool {
	ranks := r.ChildType != "" && words("having").Precedes(r.left.Tokens, c.first)
	return words("extremes").Has(r.left.Word(c.first)) && !r.when && !ranks
}

// takeLimits looks beside the superlative, and before the child type: "the five states with the most".
func (r *reading) takeLimits(superlative cue) {
	r.takeLimit(superlative.first - 1)
	if r.left.taken(superlative.end+1) || r.ChildType == "" {
		r.takeLimit(superlative.end)
	}
	for i := range superlative.first {
		if r.left.taken(i + 1) {
			r.takeLimit(i)
			break
		}
	}
}

func (r *reading) takeLimit(i int) {
	if r.limit > 0 || words("holders").Has(r.left.Word(i+1)) || r.left.Glued(i+1) || r.left.Word(i) == "one" {
		return
	}
	figures := quantity.Scan(r.left.Word(i))
	if len(figures) == 0 {
		return
	}
	if n := figures[0].Stated.Value; n != nil && *n >= 1 && *n <= longestRanking && *n == float64(int(*n)) {
		if r.limit = int(*n); isOrdinal(r.left.Word(i)) {
			r.position = r.limit
		}
		r.left.take(i, i+1)
	}
}

func isOrdinal(word string) bool {
	return slices.ContainsFunc([]string{"st", "nd", "rd", "th"}, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// settledOrder turns "best", "worst" and "the biggest fall" into an end of the ranking. It fails
// where it is not plain which way is better.
func (r reading) settledOrder() (stat.Order, bool) {
	if r.order == "" {
		return "", true
	}
	signs := map[string]int{"highest": 1, "lowest": -1, "any": 1}
	signs["best"] = signs[newPhrase(r.Measure).find("better", 0).meaning]
	signs["worst"] = -signs["best"]
	sign := signs[r.order]
	if r.direction != "" && r.order != "best" && r.order != "worst" {
		sign *= signs[r.direction]
	}
	return map[int]stat.Order{1: stat.Highest, -1: stat.Lowest}[sign], sign != 0
}
