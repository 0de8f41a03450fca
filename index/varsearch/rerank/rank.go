// Package rerank decides which of some variables a question asks for, if any. Every constraint in
// the question must be in the variable, and the variable must add none.
package rerank

import (
	"cmp"
	"math"
	"slices"

	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

// A Candidate is a variable that may be the one.
type Candidate struct {
	Variable stat.Variable
	Profile  *meaning.Profile
	// Vector is the encoder's, for the variable's wording that is most like the question. It may be nil.
	Vector []float32
}

// NewCandidate reads a variable from anywhere. The caller sets the vector.
func NewCandidate(v stat.Variable) Candidate {
	return Candidate{Variable: v, Profile: meaning.Describe(v)}
}

// isTwin reports whether the catalogue gives the two one name and one form, as it does for copies of a measure.
func (c Candidate) isTwin(other Candidate) bool {
	return c.Profile.Form == other.Profile.Form &&
		slices.ContainsFunc(c.Variable.Sentences, func(s string) bool { return slices.Contains(other.Variable.Sentences, s) })
}

// Ranked is a candidate with the fit of its best wording.
type Ranked struct {
	Candidate
	Fit
	// Score is the log-odds that it is the variable asked for, rivals aside.
	Score float64
	// doubt is the question's own, which rules out every candidate.
	doubt string
}

// A Ranking holds candidates, best first.
type Ranking []Ranked

// Rank orders the candidates by how well they fit.
func (m *Model) Rank(q Question, candidates []Candidate) Ranking {
	ranking, doubt := make(Ranking, len(candidates)), q.doubt()
	for i, c := range candidates {
		best := Ranked{Candidate: c, Score: math.Inf(-1)}
		wordings := c.Profile.Wordings
		if len(wordings) == 0 {
			wordings = make([]meaning.Reading, 1)
		}
		for _, wording := range wordings {
			fit := compare(&q, c.Profile, wording)
			fit.weigh(&q, &c)
			if score := fit.Features.Dot(&m.Weights); score > best.Score {
				best.Fit, best.Score = fit, score
			}
		}
		best.doubt, best.RuledOut = doubt, best.RuledOut || doubt != ""
		ranking[i] = best
	}
	slices.SortFunc(ranking, func(a, b Ranked) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Variable.DCID, b.Variable.DCID))
	})
	return ranking
}

// Chance is the chance that the candidate is right, rivals aside.
func (r *Ranked) Chance() float64 {
	return 1 / (1 + math.Exp(-r.Score))
}

// Rival returns the best candidate that fits in some way better than the first does, or nil.
// One that has all of the first's faults, and perhaps more, is no other reading of the question.
func (r Ranking) Rival() *Ranked {
	for i := 1; i < len(r); i++ {
		c, first := &r[i], &r[0]
		otherChoice := subset(c.differences, first.differences) && !subset(first.chosen, c.chosen) && !subset(c.chosen, first.chosen) &&
			c.Features[MissingLight] <= first.Features[MissingLight]
		if !c.RuledOut && (otherChoice || !subset(first.differences, c.differences)) {
			return c
		}
	}
	return nil
}

// Confidence is the chance that the first candidate is right, rather than its rival or nothing.
func (r Ranking) Confidence() float64 {
	if len(r) == 0 || r[0].RuledOut {
		return 0
	}
	against := math.Exp(-r[0].Score)
	if rival := r.Rival(); rival != nil {
		against += math.Exp(rival.Score - r[0].Score)
	}
	return 1 / (1 + against)
}

// Equals returns the positions of the first candidate and of those that mean the same, as far as the question can tell.
func (m *Model) Equals(r Ranking) []int {
	const slack = 1 // In log-odds: room for a few light words.
	words := func(c *Ranked) float64 {
		return c.Score - c.Features[Cosine]*m.Weights[Cosine] - c.Features[Literal]*m.Weights[Literal]
	}
	var equals []int
	for i := range r {
		c, first := &r[i], &r[0]
		fitsAlike := sameSet(c.differences, first.differences) && sameSet(c.implied, first.implied) && words(c) >= words(first)-slack
		if !c.RuledOut && (fitsAlike || c.Chance() >= m.Threshold && c.isTwin(first.Candidate)) {
			equals = append(equals, i)
		}
	}
	return equals
}

func subset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func sameSet(a, b []string) bool { return subset(a, b) && subset(b, a) }
