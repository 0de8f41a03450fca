//go:build models

package varsearch

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"rigor/index/varsearch/rerank"
)

var update = flag.Bool("update", false, "fit the reranker anew and write rerank/model.json")

// The threshold is the lowest that reaches both of these on the cases. They are above the product's targets,
// because unseen phrases fare worse than those that the lexicon was written beside.
const wantedPrecision, wantedAbsent = 0.99, 0.985

// leastThreshold keeps rigor from an answer that is not well over twice as likely right as wrong.
const leastThreshold = 0.7

// An example is a question, its candidates, and those of them that are right.
type example struct {
	phrase     string
	question   rerank.Question
	candidates []rerank.Candidate
	right      []string
	// absent is set where the right variable was taken away.
	absent bool
}

// examples gives each case twice: as it is, and with its variable taken away, which leaves only hard negatives.
func examples(t *testing.T) []example {
	cases, described := readCases(t, "described.txt")
	builtInCases, _ := readCases(t, "builtin.txt")
	c := open(t, realEncoder(), builtIn(t), datasetOf(t, described...)).variables
	var all []example
	for _, pc := range append(cases, builtInCases...) {
		e := example{phrase: pc.phrase, question: c.question(pc.phrase)}
		var err error
		if e.candidates, err = c.propose(t.Context(), pc.phrase, &e.question); err != nil {
			t.Fatal(err)
		}
		if pc.dcid != "" {
			e.right = twins(t, c, pc.dcid)
			absent := e
			absent.right, absent.absent = nil, true
			absent.candidates = slices.DeleteFunc(slices.Clone(e.candidates), e.isRight)
			all = append(all, absent)
		}
		all = append(all, e)
	}
	return all
}

func (e *example) isRight(c rerank.Candidate) bool { return slices.Contains(e.right, c.Variable.DCID) }

// twins lists the variable and those that the catalogue gives one of its sentences too.
func twins(t *testing.T, c *catalogue, dcid string) []string {
	v, found, err := c.lookup(dcid)
	if !found {
		t.Fatalf("no variable %s (%v)", dcid, err)
	}
	dcids := []string{dcid}
	for _, other := range c.shards[0].DCIDs {
		if o, _, _ := c.lookup(other); slices.ContainsFunc(o.Sentences, func(s string) bool { return slices.Contains(v.Sentences, s) }) {
			dcids = append(dcids, other)
		}
	}
	return dcids
}

// A choice is the features of an example's best candidates. Declining is one more option, which scores 0.
type choice struct {
	features []rerank.Features
	right    []bool
}

func (e *example) choice(m *rerank.Model) (c choice) {
	for i, r := range m.Rank(e.question, e.candidates) {
		if right := e.isRight(r.Candidate); i < 10 || right {
			c.features, c.right = append(c.features, r.Features), append(c.right, right)
		}
	}
	return c
}

// addGradient adds that of the log-likelihood of choosing rightly, under a softmax.
func (c *choice) addGradient(weights, gradient *rerank.Features) {
	odds := make([]float64, len(c.features))
	all, right := 1.0, 0.0
	for i := range c.features {
		odds[i] = math.Exp(c.features[i].Dot(weights))
		if all += odds[i]; c.right[i] {
			right += odds[i]
		}
	}
	for i, features := range c.features {
		pull := -odds[i] / all
		if c.right[i] {
			pull += odds[i] / right
		}
		for f, value := range features {
			gradient[f] += pull * value
		}
	}
}

// fit runs AdaGrad on the likelihood and a prior. A fault always lowers the score, and a merit raises it.
// Which wording of a variable fits best depends on the weights, so the candidates are read again each round.
func fit(all []example) *rerank.Model {
	const rounds, steps, rate, least = 3, 400, 1.0, 0.2
	m := &rerank.Model{}
	for f := range m.Weights {
		if rerank.Feature(f).IsFault() {
			m.Weights[f] = -1
		}
	}
	for range rounds {
		choices := make([]choice, len(all))
		for i := range all {
			choices[i] = all[i].choice(m)
		}
		var squares rerank.Features
		for range steps {
			var gradient rerank.Features
			for i := range choices {
				choices[i].addGradient(&m.Weights, &gradient)
			}
			for f, g := range gradient {
				g -= pullBack(rerank.Feature(f), m.Weights[f])
				squares[f] += g * g
				m.Weights[f] += rate * g / math.Sqrt(squares[f]+1e-9)
				if rerank.Feature(f).IsFault() {
					m.Weights[f] = min(m.Weights[f], -least)
				} else if rerank.Feature(f) != rerank.Bias {
					m.Weights[f] = max(m.Weights[f], least)
				}
			}
		}
	}
	for f, w := range m.Weights {
		m.Weights[f] = math.Round(w*100) / 100
	}
	for m.Threshold = leastThreshold; m.Threshold < 0.95; m.Threshold = math.Round(m.Threshold*100+1) / 100 {
		if precision, _, absent := score(m, all); precision >= wantedPrecision && absent >= wantedAbsent {
			break
		}
	}
	return m
}

// pullBack is the gradient of the prior. Some faults are rare in the cases, and are assumed to matter until they show otherwise.
func pullBack(f rerank.Feature, weight float64) float64 {
	switch f {
	case rerank.Bias, rerank.Cosine, rerank.Literal, rerank.Matched, rerank.MissingSalience:
		return 0.02 * weight
	case rerank.MissingLight, rerank.ExtraLight, rerank.Hidden, rerank.Universe, rerank.AddsUsualAverage:
		return 4 * (weight + 0.4) // These are harmless by definition, and only break ties.
	}
	return weight + 2
}

// score gives the figures that docs/variable-search.md defines.
func score(m *rerank.Model, all []example) (precision, coverage, absent float64) {
	var answerable, answered, right, misled float64
	for _, e := range all {
		if len(e.right) > 0 {
			answerable++
		}
		switch r := m.Rank(e.question, e.candidates); {
		case r.Confidence() < m.Threshold:
		case e.absent:
			misled++
		default:
			if answered++; e.isRight(r[0].Candidate) {
				right++
			}
		}
	}
	return right / answered, right / answerable, 1 - misled/answerable
}

func TestTheModelFitsItsCases(t *testing.T) {
	all, m := examples(t), rerank.Fitted()
	if *update {
		m = fit(all)
		data, err := json.MarshalIndent(m, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile("rerank/model.json", append(data, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	precision, coverage, absent := score(m, all)
	t.Logf("%d examples: precision %.3f, coverage %.3f, absent %.3f at threshold %.2f", len(all), precision, coverage, absent, m.Threshold)
	if precision < wantedPrecision-0.015 || absent < wantedAbsent-0.015 || coverage < 0.6 {
		t.Error("the model no longer fits: mend the lexicon, or run this test with -update")
	}
}
