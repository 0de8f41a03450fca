package prose

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/dataset"
	"rigor/stat"
)

var update = flag.Bool("update", false, "rewrite the readings in testdata")

var asOf = time.Date(2024, time.June, 15, 0, 0, 0, 0, time.UTC)

func snapshotAtlas(tb testing.TB) Atlas {
	tb.Helper()
	snapshot, err := dataset.Snapshot(tb.TempDir(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	places, err := gazetteer.Open(tb.Context(), dataset.NewSet(snapshot), nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		places.Close()
		snapshot.Close()
	})
	return func(text string, before []stat.Place) []Place {
		found, err := places.Find(text, gazetteer.Context{Places: before})
		if err != nil {
			tb.Error(err)
		}
		return found
	}
}

// Each case in testdata is a text, then a line that starts with an arrow for each reading, then a blank line.
func TestReadings(t *testing.T) {
	atlas := snapshotAtlas(t)
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var rewritten []string
		for _, want := range strings.Split(strings.TrimSpace(string(data)), "\n\n") {
			got, _, _ := strings.Cut(want, "\n→")
			text := strings.ReplaceAll(got, "¶", "")
			readings, err := Read(t.Context(), text, nil, atlas, asOf)
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range readings {
				got += "\n→ " + text[r.Figure.Start:r.Figure.End] + ": " + describe(r)
			}
			if rewritten = append(rewritten, got); got != want && !*update {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
		if *update {
			if err := os.WriteFile(file, []byte(strings.Join(rewritten, "\n\n")+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func describe(r Reading) string {
	if r.Why != "" {
		return r.Why
	}
	parts := []string{r.Measure, r.Place.Place.Name + string(r.Place.Reason), r.Span.String()}
	if r.Kind != stat.KindLevel {
		parts = append(parts, string(r.Kind))
	}
	if r.Stated.Value != nil && (r.Kind != stat.KindLevel || r.Stated.Step > 1 && r.Figure.End-r.Figure.Start < 6) {
		parts = append(parts, strconv.FormatFloat(*r.Stated.Value, 'f', -1, 64)+r.Stated.Unit)
	}
	if r.Other != nil {
		parts = append(parts, strings.TrimSpace(fmt.Sprint(r.Order, " ", r.ChildType))+": "+r.Other.Place.Name)
	}
	for _, extra := range []string{r.Growth, string(r.Stance), string(r.Basis)} {
		if extra != "" {
			parts = append(parts, extra)
		}
	}
	return strings.TrimSpace(strings.Join(parts, " | "))
}
