package rerank_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"rigor/index/varsearch/meaning"
	"rigor/index/varsearch/rerank"
	"rigor/stat"
)

// Variables from anywhere can be ranked, with no index and no encoder.
func ExampleModel_Rank() {
	candidates := []rerank.Candidate{
		rerank.NewCandidate(stat.Variable{DCID: "Count_Person_Male", Name: "Male population"}),
		rerank.NewCandidate(stat.Variable{DCID: "Count_Person_Female", Name: "Female population"}),
	}
	model := rerank.Fitted()
	for _, phrase := range []string{"how many women are there", "women over 65"} {
		ranking := model.Rank(rerank.Question{Reading: meaning.Read(phrase, nil)}, candidates)
		d := model.Decide(ranking, 1)
		fmt.Printf("%s %q %q\n", d.Candidates[0].DCID, d.Reason, d.Explanation)
	}
	// Output:
	// Count_Person_Female "" ""
	// Count_Person_Female "no_variable" "The nearest measure is “Female population”, but it lacks “over 65”."
}

func TestEveryFeatureHasAWeightOfTheRightSign(t *testing.T) {
	weights := rerank.Fitted().Weights
	for i, weight := range weights {
		if f := rerank.Feature(i); weight == 0 || f != rerank.Bias && f.IsFault() != (weight < 0) {
			t.Errorf("%v weighs %v", f, weight)
		}
	}
	var again rerank.Features
	data, err := json.Marshal(weights)
	if err != nil || json.Unmarshal(data, &again) != nil || again != weights {
		t.Errorf("%s does not read back (%v)", data, err)
	}
}
