//go:build shared && models

package rig_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/ingest"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

const catalogDir = "../../shared/datacommons/catalog/"

var (
	seed      = flag.Uint64("seed", 1, "the seed of the sentences that TestAccuracy writes")
	sentences = flag.Int("sentences", 1000, "how many sentences of each kind it writes")
	keptData  = flag.String("data", "", "a data folder for it to import into once, and keep")
	misses    = flag.Bool("misses", false, "log each sentence that it gets wrong, held-out ones aside")
)

// loadedEngine has the snapshot, Data Commons' catalogue and places, and two million observations.
func loadedEngine(tb testing.TB) *rig.Engine {
	cache, err := os.UserCacheDir()
	if err != nil {
		tb.Fatal(err)
	}
	engine := rigtest.Open(tb, rig.Config{DataDir: cmp.Or(*keptData, tb.TempDir()), CacheDir: filepath.Join(cache, "rigor")})
	if err := engine.Load(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	if len(engine.Datasets()) <= 1 {
		var imports []rig.Import
		for _, path := range []string{catalogDir + "nl/base_sheets_svs.csv", catalogDir + "places.csv.gz", observationsDir} {
			imports = append(imports, rig.Import{Source: path, Name: filepath.Base(path), Fill: func(w *dataset.Writer, known *dataset.Set) error {
				return ingest.Read(tb.Context(), path, w, ingest.Options{Known: known})
			}})
		}
		if _, err := engine.Import(tb.Context(), imports...); err != nil {
			tb.Fatal(err)
		}
	}
	if err := engine.Prepare(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	return engine
}

func checked(tb testing.TB, engine *rig.Engine, text string) stat.Report {
	report, err := engine.Check(tb.Context(), rig.CheckRequest{Text: text, AsOf: "2026-12-31", Discard: true})
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func logMiss(t *testing.T, text string, report stat.Report) {
	if !*misses {
		return
	}
	for _, c := range report.Claims {
		text += fmt.Sprintf("\n  %s: %s “%s” %v %s", c.Text, c.Reason, c.Query.Measure, c.Query.Variables, c.Explanation)
	}
	for _, u := range report.Unchecked {
		text += "\n  " + u.Text + ": " + u.Why
	}
	t.Log(text)
}

// TestAccuracy fails below floors that guard against a regression. docs/claims.md has the targets and the measured figures.
func TestAccuracy(t *testing.T) {
	engine := loadedEngine(t)
	t.Run("labelled", func(t *testing.T) { measureLabelled(t, engine) })
	w := newWriter(t)
	for _, kind := range []struct {
		name string
		style
		leastRight, mostWrong float64
	}{{"natural", natural, 0.9, 0.005}, {"published", published, 0.9, 0.005}, {"marked", marked, 0.96, 0.005}} {
		for _, truth := range []bool{true, false} {
			t.Run(fmt.Sprint(kind.name, "/", truth), func(t *testing.T) {
				right, wrong := measureWritten(t, engine, truth, func() string { return w.write(kind.style, truth) })
				t.Logf("right %.1f%%, opposite verdict %.2f%%, of %d", 100*right, 100*wrong, *sentences)
				if right < kind.leastRight || wrong >= kind.mostWrong || kind.style == marked && !truth && wrong > 0 {
					t.Fail()
				}
			})
		}
	}
}

// measureWritten returns the shares of sentences that get the right verdict, and the opposite one.
func measureWritten(t *testing.T, engine *rig.Engine, truth bool, write func() string) (right, wrong float64) {
	share := 1 / float64(*sentences)
	for range *sentences {
		text := write()
		report := checked(t, engine, text)
		good, bad := report.Tally().Verified, report.Tally().Contradicted
		if !truth {
			good, bad = bad, good
		}
		switch {
		case bad > 0:
			wrong += share
			logMiss(t, "OPPOSITE "+text, report)
		case good > 0:
			right += share
		default:
			logMiss(t, text, report)
		}
	}
	return right, wrong
}

// A labelledSentence says what statistic it states, or why it states none.
type labelledSentence struct {
	ID, Source, Text, Place, Why string
	Variables                    []string
	Value                        float64
}

// heldOut picks the third of the rows whose misses nobody reads, so that it estimates unseen sentences.
func (l labelledSentence) heldOut() bool { return crc32.ChecksumIEEE([]byte(l.ID))%3 == 0 }

func (l labelledSentence) statedBy(c stat.Claim) bool {
	q := c.Query
	if len(q.Variables) == 0 || len(q.Places) == 0 || c.Stated.Value == nil {
		return false
	}
	variable := q.Variables[0].DCID
	if q.Denominator != nil {
		variable += "_AsFractionOf_" + q.Denominator.DCID
	}
	return q.Places[0].DCID == l.Place && slices.Contains(l.Variables, variable) && math.Abs(*c.Stated.Value-l.Value) <= 1e-6*math.Abs(l.Value)
}

func measureLabelled(t *testing.T, engine *rig.Engine) {
	data, err := os.ReadFile("../../shared/eval/claims.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	rows, right := map[string]float64{}, map[string]float64{}
	for line := range bytes.Lines(data) {
		var l labelledSentence
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		if l.Why == "change" {
			continue
		}
		report := checked(t, engine, l.Text)
		task, ok := "statistic", slices.ContainsFunc(report.Claims, l.statedBy)
		if l.Why != "" {
			task, ok = "none", report.Tally().Verified+report.Tally().Contradicted == 0
		}
		part := "held out"
		if !l.heldOut() {
			if part = "read"; !ok {
				logMiss(t, fmt.Sprint(l.Text, l.Variables), report)
			}
		}
		for _, key := range []string{task, task + ", " + part, task + ", " + part + ", " + l.Source} {
			if rows[key]++; ok {
				right[key]++
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		t.Logf("%s: %.0f of %.0f", key, right[key], rows[key])
	}
	if right["statistic"] < 0.8*rows["statistic"] || right["none"] < 0.96*rows["none"] {
		t.Fail()
	}
}

// BenchmarkArticle checks 2,000 words with 40 figures, and ten times as much.
func BenchmarkArticle(b *testing.B) {
	const filler = " Economists differ on what comes next, and few of them care to be quoted on the matter while the talks go on." +
		" Much depends on the harvest, on the price of fuel and on how long the present calm lasts. "
	engine, w := loadedEngine(b), newWriter(b)
	for _, figures := range []int{40, 400} {
		var article strings.Builder
		for range figures {
			article.WriteString(w.write(natural, true) + filler + "\n\n")
		}
		b.Run(fmt.Sprint(figures), func(b *testing.B) {
			for b.Loop() {
				checked(b, engine, article.String())
			}
		})
	}
}
