package varsearch

import (
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

// Called finds the one variable with data whose very name is the phrase, whatever its DCID or unit
// would add. A spreadsheet's column also answers to its heading less the unit.
func (x *Index) Called(phrase string) (Match, error) {
	candidates, err := x.variables.candidates(x.variables.named(meaning.Read(phrase, nil)))
	if err != nil {
		return Match{}, err
	}
	same := func(name string) bool { return strings.EqualFold(name, phrase) }
	var called []stat.Variable
	for _, c := range candidates {
		v := c.Variable
		if !same(v.Name) && (!stat.IsOwn(v.DCID) || !slices.ContainsFunc(v.Sentences, same)) {
			continue
		}
		if observed, err := x.set.HasData(v.DCID); err != nil {
			return Match{}, err
		} else if observed {
			called = append(called, v)
		}
	}
	if len(called) != 1 {
		return Match{}, nil
	}
	outcome := Outcome{Found: true, Confidence: 1, Candidates: []stat.Candidate{candidateOf(called[0], 1)}}
	return Match{called[0], x.variables.pad(outcome)}, nil
}
