//go:build shared && models

package varsearch

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/ingest"
)

const (
	sharedDir     = "../../../shared/"
	catalogueFile = sharedDir + "datacommons/catalog/nl/base_sheets_svs.csv"
)

// A labelled phrase has no variables where the right answer is to decline.
type labelled struct {
	ID        string
	Query     string
	Variables []string
}

// heldOut picks the third of the rows whose misses nobody reads, so that it estimates unseen phrases.
func (l labelled) heldOut() bool { return crc32.ChecksumIEEE([]byte(l.ID))%3 == 0 }

func readLabelled(tb testing.TB, name string) []labelled {
	tb.Helper()
	data, err := os.ReadFile(sharedDir + "eval/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	var rows []labelled
	for line := range bytes.Lines(data) {
		var row labelled
		if err := json.Unmarshal(line, &row); err != nil {
			tb.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

func imported(tb testing.TB, path string) *dataset.Dataset {
	tb.Helper()
	d, err := datasettest.Build(tb, dataset.Info{}, func(w *dataset.Writer) error { return ingest.Read(tb.Context(), path, w, ingest.Options{}) })
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// without copies a dataset's variables, less the rows' own.
func without(tb testing.TB, d *dataset.Dataset, rows []labelled) *dataset.Dataset {
	tb.Helper()
	var kept datasettest.Data
	for v, err := range d.Variables() {
		if err != nil {
			tb.Fatal(err)
		}
		if !slices.ContainsFunc(rows, func(row labelled) bool { return slices.Contains(row.Variables, v.DCID) }) {
			kept.Variables = append(kept.Variables, v)
		}
	}
	return datasettest.Dataset(tb, kept)
}

// A tally counts outcomes. Only answered and right take in the rows that have no variable.
type tally struct{ rows, first, answered, right, wrong float64 }

func (t *tally) add(row labelled, m Match) {
	right := m.Found && slices.Contains(row.Variables, m.Variable.DCID)
	count := func(total *float64, holds bool) {
		if holds {
			*total++
		}
	}
	count(&t.answered, m.Found)
	count(&t.right, right)
	if len(row.Variables) > 0 {
		t.rows++
		count(&t.first, len(m.Candidates) > 0 && slices.Contains(row.Variables, m.Candidates[0].DCID))
		count(&t.wrong, m.Found && !right)
	}
}

type tallies struct{ all, heldOut tally }

func measure(tb testing.TB, x *Index, rows []labelled) (t tallies) {
	tb.Helper()
	for _, row := range rows {
		m := search(tb, x, Request{Phrase: row.Query})
		t.all.add(row, m)
		if row.heldOut() {
			t.heldOut.add(row, m)
		}
	}
	return t
}

func TestQualityOnDataCommonsPhrases(t *testing.T) {
	snapshot, catalogue := builtIn(t), imported(t, catalogueFile)
	rows := readLabelled(t, "variables-clean.jsonl")
	full := open(t, realEncoder(), snapshot, catalogue)
	clean := measure(t, full, rows)

	first := func(t tally) float64 { return t.first / t.rows }
	noWrongAnswer := func(t tally) float64 { return 1 - t.wrong/t.rows }
	for _, figure := range []struct {
		name string
		tallies
		of    func(tally) float64
		floor float64
	}{
		{"first", clean, first, 0.96},
		{"precision", clean, func(t tally) float64 { return t.right / t.answered }, 0.975},
		{"coverage", clean, func(t tally) float64 { return t.right / t.rows }, 0.89},
		{"absent", measure(t, open(t, realEncoder(), snapshot, without(t, catalogue, rows)), rows), noWrongAnswer, 0.95},
		{"built-in data alone", measure(t, open(t, realEncoder(), snapshot), rows), noWrongAnswer, 0.975},
		{"noisy first", measure(t, full, readLabelled(t, "variables.jsonl")), first, 0.83},
	} {
		got := figure.of(figure.all)
		t.Logf("%-20s %.1f%% (held-out third: %.1f%%)", figure.name, 100*got, 100*figure.of(figure.heldOut))
		if got < figure.floor {
			t.Errorf("%s is %.3f, under %.3f", figure.name, got, figure.floor)
		}
	}
}

func BenchmarkSearchWithEncoder(b *testing.B) {
	x := open(b, realEncoder(), builtIn(b), imported(b, catalogueFile))
	if err := x.Prepare(b.Context()); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		search(b, x, Request{Phrase: "diesel used by people who fish at sea"})
	}
}
