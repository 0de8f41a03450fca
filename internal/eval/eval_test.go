package eval

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rigor/rig"
	"rigor/stat"
)

// echo takes every question for the DCID of its answer, and declines "?".
type echo struct{}

func (echo) Map(_ context.Context, question string) (stat.Query, error) {
	q := stat.Query{Template: stat.TemplatePoint, Places: []stat.Ref{{DCID: "b"}, {DCID: "a"}}, Candidates: []stat.Candidate{{DCID: "x"}}}
	if question != "?" {
		q.Variables = []stat.Ref{{DCID: question}}
	}
	return q, nil
}

func (e echo) Check(ctx context.Context, req rig.CheckRequest) (stat.Report, error) {
	q, err := e.Map(ctx, req.Text)
	five := 5.0
	return stat.Report{Claims: []stat.Claim{{Query: q, Stated: stat.Stated{Value: &five}, Judgement: stat.Judged(stat.ReasonAgrees, "")}}}, err
}

func TestFigures(t *testing.T) {
	result, err := Run(t.Context(), echo{}, strings.NewReader("\uFEFF"+`
		{"id": "right", "source": "s", "query": "x", "variables": ["x"], "places": ["a", "b"], "template": "series"}
		{"id": "wrong", "source": "t", "query": "y", "variables": ["x"]}
		{"id": "declined", "source": "t", "query": "?", "variables": ["z"]}
		{"id": "absent", "source": "t", "query": "y", "variables": []}

		{"id": "found", "source": "s", "text": "x", "place": "b", "variables": ["x"], "value": 5}
		{"id": "none", "source": "s", "text": "x", "none": true}
		{"id": "change", "source": "s", "text": "x", "none": true, "why": "change"}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range result.Scores {
		if s.Source == AllSources || s.Figure == "precision" {
			got = append(got, fmt.Sprintf("%s, %s: %d/%d", s.Figure, s.Source, s.Right, s.Cases))
		}
	}
	for _, m := range result.Misses {
		got = append(got, m.ID+" misses "+m.Figure)
	}
	want := []string{
		"coverage, all: 1/3", "first candidate, all: 2/3", "no false verdict, all: 0/1", "no wrong answer, all: 2/3", "places, all: 1/1",
		"precision, all: 1/3", "precision, s: 1/1", "precision, t: 0/2", "statistic found, all: 1/1", "template, all: 0/1",
		"right misses template", "wrong misses precision", "declined misses coverage", "declined misses first candidate",
		"absent misses precision", "none misses no false verdict",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestABadLineIsNamed(t *testing.T) {
	for _, cases := range []string{"\n" + `{"query": 1}`, `{"query": "x"}` + "\n" + `{"text": "unlabelled"}`} {
		if _, err := Run(t.Context(), echo{}, strings.NewReader(cases), nil); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("got %v", err)
		}
	}
}
