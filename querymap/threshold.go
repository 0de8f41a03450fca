package querymap

import (
	"slices"

	"rigor/internal/quantity"
	"rigor/stat"
)

var operators = map[stat.Hedge]string{stat.HedgeOver: ">", stat.HedgeAtLeast: ">=", stat.HedgeUnder: "<", stat.HedgeAtMost: "<=", stat.HedgeRange: "between"}

// oldestAge bounds the plain numbers that may be an age rather than a threshold.
const oldestAge = 120

// takeThreshold takes the last bound, and returns it if it might describe who is counted instead.
func (r *reading) takeThreshold(question string) cue {
	if r.ChildType == "" || r.order != "" {
		return cue{}
	}
	for _, figure := range slices.Backward(quantity.Scan(question)) {
		first, end := r.left.covering(figure.PhraseStart, figure.PhraseEnd)
		op, bounded := operators[figure.Stated.Hedge]
		if !bounded || figure.Stated.Value == nil || r.left.taken(first) {
			continue
		}
		r.threshold = &stat.Threshold{Op: op, Value: *figure.Stated.Value, Unit: figure.Stated.Unit}
		if figure.Stated.Hedge == stat.HedgeRange {
			r.threshold.Value, r.threshold.High = *figure.Stated.Low, *figure.Stated.High
		}
		firm := words("copulas").Precedes(r.left.Tokens, first)
		describes := r.left.has("holders") || figure.Stated.Unit == "" && *figure.Stated.Value <= oldestAge
		if words("everyone").Has(r.left.Word(end)) && r.left.part(end+1, len(r.left.Tokens)).String() == "" {
			end++
		}
		if words("everyone").Has(r.left.Word(end - 1)) {
			r.implied = "population"
		}
		r.left.take(first, end)
		r.left.takeBefore("copulas", first)
		if r.Unit == "" {
			r.Unit = figure.Stated.Unit
		}
		if describes && !firm {
			return cue{first: first, end: end}
		}
		break
	}
	return cue{}
}
