package rerank

import (
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/internal/encoder"
)

// sameCosine stands in for the encoder's opinion where the two sides say the same in other words.
// The encoder is often wrong about those, and a plainly named measure never asks it.
// Each term that the variable only implies takes impliedCosine off.
const sameCosine, impliedCosine = 0.9, 0.15

// weigh adds what the encoder thinks of the fit.
func (f *Fit) weigh(q *Question, c *Candidate) {
	x := &f.Features
	if q.Vector != nil && c.Vector != nil {
		x[Cosine] = float64(encoder.Dot(q.Vector, c.Vector))
		for _, t := range f.Lacks {
			x[MissingSalience] += q.salience(t, c.Vector)
		}
	}
	if len(f.Lacks)+len(f.Adds) == 0 && x[Conflicts]+x[Resembled] == 0 && (x[MissingImplied] == 0 || q.Vector != nil) {
		x[Cosine] = max(x[Cosine], sameCosine-impliedCosine*x[MissingImplied])
	}
}

// salience says how much of what sets the question apart from a variable lies in one of its words.
// It is high for "hybrid" in "hybrid cars", and low for "ride" in "passengers who ride ferries".
func (q *Question) salience(t meaning.Term, variable []float32) float64 {
	text := strings.ToLower(t.Text[strings.LastIndexByte(t.Text, ' ')+1:])
	i := slices.IndexFunc(q.Words, func(w encoder.Word) bool { return w.Text == text })
	if i < 0 {
		return 1 - float64(encoder.Dot(q.Vector, variable))
	}
	return float64(max(0, encoder.Dot(q.Words[i].Vector, q.Vector)-encoder.Dot(q.Words[i].Vector, variable)))
}
