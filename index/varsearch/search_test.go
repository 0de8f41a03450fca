package varsearch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

var (
	population = stat.Variable{DCID: "Count_Person", Name: "Population"}
	jobless    = stat.Variable{DCID: "Count_Person_Unemployed", Name: "Unemployed people"}
	rate       = stat.Variable{DCID: "UnemploymentRate_Person", Name: "Unemployment rate"}
	twin       = stat.Variable{DCID: "worldBank/SL_UEM_TOTL_ZS", Name: "Unemployment, total (% of total labor force) (modeled ILO estimate)"}
	youth      = stat.Variable{DCID: "worldBank/SL_UEM_1524_ZS", Name: "Youth unemployment rate"}
)

func TestAPlainNameNeedsNoEncoder(t *testing.T) {
	enc := &credulous{}
	enc.broken.Store(true)
	x := open(t, enc, datasetOf(t, population, rate))
	if m := search(t, x, Request{Phrase: "What is the rate of joblessness?"}); m.Variable.DCID != rate.DCID || enc.calls.Load() != 0 {
		t.Errorf("got %+v after %d calls", m, enc.calls.Load())
	}
	odd := Request{Phrase: "unemployment among sailors"}
	if _, err := x.Search(t.Context(), odd); !errors.Is(err, errNoModel) {
		t.Errorf("got %v, want the encoder's error", err)
	}
	enc.broken.Store(false)
	if m := search(t, x, odd); m.Found || m.Reason != stat.ReasonNoVariable {
		t.Errorf("once the encoder works, got %+v", m)
	}
}

func TestADCIDSkipsTheSearchAndAnInventedOneIsDeclined(t *testing.T) {
	enc := &credulous{}
	x := open(t, enc, datasetOf(t, population, jobless, twin))
	for phrase, found := range map[string]bool{
		twin.DCID: true, "Count_Person": true, "Count_People": false, "Count_Unemployed_Person": false, "dc/abcdef": false,
	} {
		if m := search(t, x, Request{Phrase: phrase}); m.Found != found || found && m.Variable.DCID != phrase || len(m.Candidates) != 3 {
			t.Errorf("%s: got %+v", phrase, m)
		}
	}
	if enc.calls.Load() != 0 {
		t.Error("the encoder was asked")
	}
}

func TestDataChoosesOnlyAmongEquals(t *testing.T) {
	x := open(t, &credulous{}, datasettest.Dataset(t, datasettest.Data{
		Variables: []stat.Variable{rate, twin, youth},
		Series: []stat.Series{
			datasettest.Series(rate.DCID, "country/USA", map[string]float64{"2020": 8}),
			datasettest.Series(twin.DCID, "country/USA", map[string]float64{"2010": 9, "2020": 8}),
			datasettest.Series(twin.DCID, "country/KEN", map[string]float64{"2020": 5}),
			datasettest.Series(youth.DCID, "country/PER", map[string]float64{"2020": 13}),
		},
	}))
	for _, c := range []struct{ place, date, want string }{
		{"", "", rate.DCID},
		{"country/KEN", "", twin.DCID},
		{"country/USA", "2020", rate.DCID},
		{"country/USA", "2010", twin.DCID},
		{"country/PER", "2020", rate.DCID},
	} {
		m := search(t, x, Request{Phrase: "unemployment rate", Places: strings.Fields(c.place), Date: stat.ParseSpan(c.date)})
		if m.Variable.DCID != c.want || m.Candidates[0].DCID != c.want {
			t.Errorf("%s %s: got %+v, want %s", c.place, c.date, m, c.want)
		}
	}
}

func TestACopyWithDataWinsThoughItIsWordedOtherwise(t *testing.T) {
	const shared = "share of adults with diabetes"
	schema := stat.Variable{DCID: "Percent_Person_WithDiabetes", Name: "Diabetes rate", Sentences: []string{shared}}
	limited := stat.Variable{DCID: "Count_Person_20To79Years_Diabetes_AsFractionOf_Count_Person_20To79Years", Sentences: []string{shared}}
	x := open(t, &credulous{}, datasettest.Dataset(t, datasettest.Data{
		Variables: []stat.Variable{schema, limited},
		Series:    []stat.Series{datasettest.Series(limited.DCID, "country/KEN", map[string]float64{"2020": 4})},
	}))
	for place, want := range map[string]string{"country/KEN": limited.DCID, "geoId/1714000": schema.DCID} {
		if m := search(t, x, Request{Phrase: "diabetes rate", Places: []string{place}}); m.Variable.DCID != want {
			t.Errorf("%s: got %+v, want %s", place, m, want)
		}
	}
}

func TestTheUnitSettlesOnlyWhatThePhraseLeavesOpen(t *testing.T) {
	x := open(t, &credulous{}, datasetOf(t, population, jobless, rate))
	for _, c := range []struct{ phrase, unit, want string }{
		{"unemployment", "", rate.DCID},
		{"unemployment", "%", rate.DCID},
		{"unemployment", UnitCount, jobless.DCID},
		{"unemployed people", "%", rate.DCID},
		{"unemployment rate", UnitCount, rate.DCID},
		{"population", "%", population.DCID},
	} {
		if m := search(t, x, Request{Phrase: c.phrase, Unit: c.unit}); m.Variable.DCID != c.want {
			t.Errorf("%s in %q: got %+v, want %s", c.phrase, c.unit, m, c.want)
		}
	}
}

func TestADeclineSaysWhy(t *testing.T) {
	x := open(t, &credulous{}, datasetOf(t, rate,
		stat.Variable{DCID: "case/1", Name: "Median income of pilots"}, stat.Variable{DCID: "case/2", Name: "Median wages of pilots"}))
	for phrase, want := range map[string]Outcome{
		"youth unemployment rate":     {Reason: stat.ReasonNoVariable, Explanation: "The nearest measure is “Unemployment rate”, but it lacks “youth”."},
		"number of unemployed":        {Reason: stat.ReasonNoVariable, Explanation: "but it is a rate or a share, not a count."},
		"unemployment and population": {Reason: stat.ReasonAmbiguous, Explanation: "It names two measures."},
		"what the median pilot earns": {Reason: stat.ReasonAmbiguous, Explanation: "It could mean “Median "},
	} {
		if m := search(t, x, Request{Phrase: phrase}); m.Reason != want.Reason || !strings.Contains(m.Explanation, want.Explanation) {
			t.Errorf("%s: got %s: %s", phrase, m.Reason, m.Explanation)
		}
	}
}

func TestAnImportAddsWordsToABuiltInVariable(t *testing.T) {
	x := open(t, &credulous{}, datasetOf(t, population), datasetOf(t, stat.Variable{DCID: population.DCID, Sentences: []string{"census tally"}}))
	if m := search(t, x, Request{Phrase: "census count"}); m.Variable.Name != population.Name || len(m.Candidates) != 1 {
		t.Errorf("got %+v", m)
	}
}

func TestTopics(t *testing.T) {
	x := open(t, &credulous{}, datasettest.Dataset(t, datasettest.Data{Topics: []stat.Topic{
		{DCID: "dc/topic/Economy", Name: "Economy", Members: []string{rate.DCID}},
		{DCID: "dc/topic/Health", Name: "Health", Members: []string{population.DCID}},
		{DCID: "dc/topic/AgeDistribution", Name: "Population by age", Members: []string{population.DCID}, Peers: true},
	}}))
	for phrase, want := range map[string]string{
		"the economy": "dc/topic/Economy", "healthcare": "dc/topic/Health", "people by age": "dc/topic/AgeDistribution",
		"population": "", "women's health": "",
	} {
		m, err := x.SearchTopic(t.Context(), phrase)
		if err != nil || m.Topic.DCID != want || m.Found != (len(m.Topic.Members) > 0) {
			t.Errorf("%s: got %+v, %v", phrase, m, err)
		}
	}
}

func TestKnows(t *testing.T) {
	x := open(t, &credulous{}, datasetOf(t, population, rate))
	for word, want := range map[string]bool{"Residents": true, "joblessness": true, "Hindu": true, "Springfield": false, "the": false, "": false} {
		if x.Knows(word) != want {
			t.Errorf("%q: want %v", word, want)
		}
	}
}

func TestAnOverlongPhraseIsRefused(t *testing.T) {
	x := open(t, &credulous{}, datasetOf(t, population))
	if _, err := x.Search(t.Context(), Request{Phrase: strings.Repeat("people ", MaxPhrase)}); !errors.Is(err, stat.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestIndexesAreBuiltOnceAndAgainWhenDamaged(t *testing.T) {
	d := datasetOf(t, population, jobless, rate)
	encodings := func() int64 {
		t.Helper()
		enc := &credulous{}
		x := open(t, enc, d)
		defer x.Close()
		var searches sync.WaitGroup
		for range 4 {
			searches.Go(func() {
				if err := x.Prepare(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		searches.Wait()
		if m := search(t, x, Request{Phrase: "people"}); !m.Found {
			t.Errorf("got %+v", m)
		}
		return enc.calls.Load()
	}
	if first, second := encodings(), encodings(); first != 3 || second != 0 {
		t.Fatalf("encoded %d texts, then %d", first, second)
	}
	files, _ := filepath.Glob(filepath.Join(d.Dir(), "varsearch", "variables-[tv]*"))
	for _, file := range files {
		if err := os.Truncate(file, 40); err != nil {
			t.Fatal(err)
		}
	}
	if again := encodings(); again != 3 {
		t.Errorf("encoded %d texts after the damage", again)
	}
}

func TestIndexesOfAnotherVersionAreRemoved(t *testing.T) {
	d := datasetOf(t, population)
	f := filesOf(d, kind{name: "variables"})
	outdated := []string{f.prefix + "words-0-old", f.prefix + "vectors-0-old"}
	for _, path := range outdated {
		if err := os.MkdirAll(filepath.Join(path, "store"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := open(t, &credulous{}, d).Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, path := range append(outdated, f.terms, f.words, f.vectors) {
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) != slices.Contains(outdated, path) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func BenchmarkPlainName(b *testing.B) {
	_, variables := readCases(b, "faults.txt")
	x := open(b, &credulous{}, datasetOf(b, variables...))
	for b.Loop() {
		search(b, x, Request{Phrase: "unemployment rate"})
	}
}
