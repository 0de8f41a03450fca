package varsearch

import (
	"slices"
	"testing"

	"rigor/index/varsearch/rerank"
)

func TestKindsOfFault(t *testing.T) {
	cases, variables := readCases(t, "faults.txt")
	x := open(t, &credulous{}, datasetOf(t, variables...))
	for _, c := range cases {
		t.Run(c.phrase, func(t *testing.T) {
			m := search(t, x, Request{Phrase: c.phrase})
			if m.Variable.DCID != c.dcid || m.Found != (c.dcid != "") {
				t.Errorf("got %q, want %q. %s", m.Variable.DCID, c.dcid, m.Explanation)
			}
			if len(m.Candidates) < leastShown {
				t.Errorf("only %d candidates", len(m.Candidates))
			}
		})
	}
}

func TestNoNeighbourStandsInForAMissingVariable(t *testing.T) {
	cases, variables := readCases(t, "faults.txt")
	catalogue := open(t, &credulous{}, datasetOf(t, variables...)).variables
	for _, c := range cases {
		q := catalogue.question(c.phrase)
		proposed, err := catalogue.propose(t.Context(), c.phrase, &q)
		if err != nil {
			t.Fatal(err)
		}
		others := slices.DeleteFunc(proposed, func(o rerank.Candidate) bool { return o.Variable.DCID == c.dcid })
		ranking := catalogue.model.Rank(q, others)
		if catalogue.model.Decide(ranking, 1).Reason == "" {
			t.Errorf("%q was given %s", c.phrase, ranking[0].Variable.DCID)
		}
	}
}
