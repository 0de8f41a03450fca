//go:build shared && models

package querymap

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"rigor/index/varsearch"
	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/encoder"
	"rigor/internal/hub"
	"rigor/internal/ingest"
	"rigor/stat"
)

const sharedDir = "../../shared/"

var importedFiles = []string{sharedDir + "datacommons/catalog/nl/base_sheets_svs.csv", sharedDir + "datacommons/catalog/places.csv.gz"}

func datasets(tb testing.TB) []*dataset.Dataset {
	tb.Helper()
	all := []*dataset.Dataset{snapshot(tb)}
	for _, path := range importedFiles {
		d, err := datasettest.Build(tb, dataset.Info{}, func(w *dataset.Writer) error { return ingest.Read(tb.Context(), path, w, ingest.Options{}) })
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, d)
	}
	return all
}

func realMapper(tb testing.TB) *Mapper {
	tb.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		tb.Fatal(err)
	}
	cache = filepath.Join(cache, "rigor")
	return newMapper(tb, encoder.New(encoder.Options{Hub: hub.New(cache, nil), CacheDir: cache}), datasets(tb)...)
}

// A labelled row is scored only on the fields that it has.
type labelled struct {
	ID, Query, Template string
	ChildType           string `json:"child_type"`
	Variables, Places   []string
}

func readLabelled(tb testing.TB, name string) (rows []labelled) {
	tb.Helper()
	data, err := os.ReadFile(sharedDir + "eval/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var row labelled
		if err := json.Unmarshal(line, &row); err != nil {
			tb.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

// A score counts all rows, and the third of them whose misses are never printed.
type score struct{ right, rows, heldRight, heldRows float64 }

func (s *score) add(right, heldOut bool) {
	count := func(total *float64, holds bool) {
		if holds {
			*total++
		}
	}
	count(&s.rows, true)
	count(&s.right, right)
	count(&s.heldRows, heldOut)
	count(&s.heldRight, heldOut && right)
}

func (s *score) report(t *testing.T, name string, floor float64) {
	t.Helper()
	t.Logf("%-24s %.1f%% of %.0f (held-out third: %.1f%% of %.0f)", name, 100*s.right/s.rows, s.rows, 100*s.heldRight/s.heldRows, s.heldRows)
	if s.right/s.rows < floor {
		t.Errorf("%s is under %.2f", name, floor)
	}
}

func mapped(t *testing.T, m *Mapper, question string) stat.Query {
	t.Helper()
	q, err := m.Map(t.Context(), question, Hints{})
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestQualityOnDataCommonsSets(t *testing.T) {
	m := realMapper(t)
	t.Run("questions", func(t *testing.T) { measureQuestions(t, m) })
	t.Run("variables", func(t *testing.T) { measurePhrases(t, m, "variables-clean.jsonl", 0.01) })
	// Many of these labels take a country's name for a language or a birthplace, which Map must not.
	t.Run("noisy variables", func(t *testing.T) { measurePhrases(t, m, "variables.jsonl", 0.025) })
}

func measureQuestions(t *testing.T, m *Mapper) {
	var places, variable, candidate, template, childType score
	for i, row := range readLabelled(t, "questions.jsonl") {
		q, heldOut := mapped(t, m, row.Query), i%3 == 2
		missed := false
		add := func(s *score, labelled, right bool) {
			if labelled {
				s.add(right, heldOut)
				missed = missed || !right
			}
		}
		add(&places, len(row.Places) > 0, slices.Equal(slices.Sorted(slices.Values(dcids(q.Places))), slices.Sorted(slices.Values(row.Places))))
		add(&variable, len(row.Variables) > 0, slices.Contains(row.Variables, fields(q)["first"]))
		add(&candidate, len(row.Variables) > 0, len(q.Candidates) > 0 && slices.Contains(row.Variables, q.Candidates[0].DCID))
		add(&template, row.Template != "", string(q.Template) == row.Template)
		add(&childType, row.ChildType != "", q.ChildType == row.ChildType)
		if missed && !heldOut {
			t.Logf("%s: got %s %q %v %v %s %s", row.Query, q.Template, q.Measure, dcids(q.Variables), dcids(q.Places), q.ChildType, q.Explanation)
		}
	}
	places.report(t, "places", 0.95)
	variable.report(t, "first variable", 0.85)
	candidate.report(t, "first candidate", 0.85)
	template.report(t, "template", 0.90)
	childType.report(t, "child type", 0.90)
}

// measurePhrases checks that reading a phrase as a question loses at most slack against a bare search.
func measurePhrases(t *testing.T, m *Mapper, name string, slack float64) {
	var scores [2]struct{ first, precision, coverage score }
	for _, row := range readLabelled(t, name) {
		heldOut := crc32.ChecksumIEEE([]byte(row.ID))%3 == 0
		match, err := m.variables.Search(t.Context(), varsearch.Request{Phrase: row.Query})
		if err != nil {
			t.Fatal(err)
		}
		var bare stat.Query
		measureOf(match).fill(&bare)
		var marks [2]int
		for i, q := range []stat.Query{bare, mapped(t, m, row.Query)} {
			right := slices.Contains(row.Variables, fields(q)["first"])
			first := len(q.Candidates) > 0 && slices.Contains(row.Variables, q.Candidates[0].DCID)
			if len(q.Variables) > 0 {
				scores[i].precision.add(right, heldOut)
				marks[i] = map[bool]int{true: 2, false: -2}[right]
			}
			if len(row.Variables) > 0 {
				scores[i].first.add(first, heldOut)
				scores[i].coverage.add(right, heldOut)
				marks[i] += map[bool]int{true: 1}[first]
			}
			if i == 1 && marks[1] < marks[0] && !heldOut {
				t.Logf("%s: got %s %q %v %v, want %v", row.Query, q.Template, q.Measure, dcids(q.Variables), dcids(q.Places), row.Variables)
			}
		}
	}
	bare, read := &scores[0], &scores[1]
	for name, pair := range map[string][2]*score{"first": {&bare.first, &read.first}, "precision": {&bare.precision, &read.precision}, "coverage": {&bare.coverage, &read.coverage}} {
		pair[0].report(t, name+", by Search", 0)
		pair[1].report(t, name+", by Map", pair[0].right/pair[0].rows-slack)
	}
}
