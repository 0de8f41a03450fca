package rerank

import (
	"math"

	"rigor/index/varsearch/meaning"
	"rigor/internal/encoder"
)

// A Question is a measure as someone asked for it.
type Question struct {
	meaning.Reading
	// Vector and Words are the encoder's. Without them only a variable that reads the same can be a match.
	Vector []float32
	Words  []encoder.Word
	// Frequency counts the variables that have a term, out of Size. It is nil where there is no catalogue.
	Frequency func(key string) int
	Size      int
}

func (q *Question) frequency(t meaning.Term) int {
	if q.Frequency == nil {
		return 0
	}
	return q.Frequency(t.Key)
}

// substance counts the terms that are not light.
func (q *Question) substance() (n int) {
	for _, t := range q.Terms {
		if t.Weight != meaning.Light {
			n++
		}
	}
	return n
}

// rarity is 0 for a term that every variable has, and 1 for one that none has.
func (q *Question) rarity(t meaning.Term) float64 {
	return 1 - math.Log1p(float64(q.frequency(t)))/math.Log1p(float64(q.Size+1))
}

// doubt says why no one variable could be the answer, where that is so.
func (q *Question) doubt() string {
	people := func(t meaning.Term) bool { return t.Key == meaning.Person }
	listedPeople := func(t meaning.Term) bool { return people(t) && t.Listed && !t.Base }
	listedMeasure := func(t meaning.Term) bool { return t.Listed && t.Weight != meaning.Light && !t.Who }
	switch substance := q.substance(); {
	case substance == 0 && q.Form.Relative() && q.Terms.Any(people):
		return "It asks for a share or a rate of people, but not of which."
	case substance == 1 && q.Terms.Any(listedPeople) && q.Terms.Any(listedMeasure):
		return "It names two measures."
	}
	return ""
}
