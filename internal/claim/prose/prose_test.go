package prose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/claim/claimtest"
	"rigor/internal/dataset"
	"rigor/stat"
)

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

func TestReadings(t *testing.T) {
	atlas := snapshotAtlas(t)
	claimtest.Cases(t, func(text string) (lines []string) {
		readings, skipped, err := Read(t.Context(), text, nil, atlas, asOf)
		if err != nil {
			t.Fatal(err)
		}
		for _, number := range skipped {
			readings = append(readings, Reading{Figure: number.Range, Why: number.Why})
		}
		slices.SortStableFunc(readings, func(a, b Reading) int { return a.Figure.Start - b.Figure.Start })
		for _, r := range readings {
			lines = append(lines, text[r.Figure.Start:r.Figure.End]+": "+describe(r))
		}
		return lines
	})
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
