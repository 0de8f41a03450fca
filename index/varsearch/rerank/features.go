package rerank

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// A Feature is one way in which a variable may fit a question, or fail to.
type Feature int

// The features. "Missing" terms are the question's that the variable lacks; "extra" ones are the reverse.
const (
	Bias Feature = iota
	Cosine
	Matched
	ExtraListed
	Conflicts
	Missing
	MissingRarity
	MissingLight
	Extra
	ExtraRarity
	ExtraLight
	Hidden
	MissingImplied
	ExtraImplied
	Resembled
	RoughAge
	Mended
	Universe
	BoundedUniverse
	AddsMean
	AddsMedian
	AddsShare
	AddsPerHead
	OtherRatio
	AgainstLeaning
	OtherSubject
	Reworded
	featureCount
)

var featureNames = [featureCount]string{
	"bias", "cosine", "matched", "extra_listed", "conflicts", "missing", "missing_rarity", "missing_light", "extra", "extra_rarity",
	"extra_light", "hidden", "missing_implied", "extra_implied", "resembled", "rough_age", "mended", "universe",
	"bounded_universe", "adds_mean", "adds_median", "adds_share", "adds_per_head", "other_ratio", "against_leaning", "other_subject",
	"reworded",
}

// IsFault reports whether the feature can only count against a variable.
func (f Feature) IsFault() bool { return f >= Conflicts }

func (f Feature) String() string { return featureNames[f] }

// Features holds a value, or a weight, for each feature.
type Features [featureCount]float64

// Dot is the score that weights give to values.
func (f *Features) Dot(weights *Features) float64 {
	sum := 0.0
	for i, value := range f {
		sum += value * weights[i]
	}
	return sum
}

// MarshalJSON names each feature that is not zero.
func (f Features) MarshalJSON() ([]byte, error) {
	named := map[string]float64{}
	for i, value := range f {
		if value != 0 {
			named[featureNames[i]] = value
		}
	}
	return json.Marshal(named)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (f *Features) UnmarshalJSON(data []byte) error {
	var named map[string]float64
	err := json.Unmarshal(data, &named)
	for i, name := range featureNames {
		f[i] = named[name]
	}
	return err
}

// A Model turns features into the log-odds that a variable is the one asked for.
type Model struct {
	Weights Features `json:"weights"`
	// Threshold is the least confidence at which a match is given.
	Threshold float64 `json:"threshold"`
}

//go:embed model.json
var fitted []byte

// Fitted returns the model learned from the cases in varsearch's testdata.
var Fitted = sync.OnceValue(func() *Model {
	var m Model
	if err := json.Unmarshal(fitted, &m); err != nil {
		panic(err)
	}
	return &m
})
