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
	Bias      Feature = iota
	Cosine            // is the encoder's opinion
	Literal           // is the share of words that are the very same
	Matched           // grows with the terms that both have
	Conflicts         // counts differences that rule a variable out
	Missing
	MissingHead
	MissingPredicate
	MissingRarity
	MissingSalience // is how much of the question's vector lies in its missing words
	MissingLight
	MissingImplied
	Extra
	ExtraRarity
	ExtraHead
	ExtraListed // counts further items of a list
	ExtraOfSole // counts extra modifiers when no other variable has a term that was asked for
	ExtraLight
	ExtraImplied
	Hidden           // counts terms that only the DCID has
	Resembled        // counts terms matched by a near synonym
	RoughAge         // counts ages that agree but loosely
	Mended           // counts typing errors
	Universe         // counts a survey's limits, such as "aged 15 and over"
	BoundedUniverse  // counts those such as "aged 18 to 64"
	AddsUsualAverage // is the median of money or age, and the mean of anything else
	AddsOtherAverage
	AddsShare
	AddsPrevalence // is a share for a bare condition, such as "asthma"
	AddsPerHead
	OtherRatio     // is a share for a figure per head, or the reverse
	AgainstLeaning // is a count for a word that usually names a rate
	OtherSubject   // is homes for households, or the like
	featureCount
)

var featureNames = [featureCount]string{
	"bias", "cosine", "literal", "matched", "conflicts", "missing", "missing_head",
	"missing_predicate", "missing_rarity", "missing_salience", "missing_light", "missing_implied", "extra", "extra_rarity",
	"extra_head", "extra_listed", "extra_of_sole", "extra_light", "extra_implied", "hidden", "resembled",
	"rough_age", "mended", "universe", "bounded_universe", "adds_usual_average", "adds_other_average", "adds_share",
	"adds_prevalence", "adds_per_head", "other_ratio", "against_leaning", "other_subject",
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
