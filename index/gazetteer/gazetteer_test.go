package gazetteer

import (
	"os"
	"slices"
	"strings"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

func open(tb testing.TB, progress stat.ProgressFunc, datasets ...*dataset.Dataset) *Index {
	tb.Helper()
	x, err := Open(tb.Context(), dataset.NewSet(datasets...), progress)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { x.Close() })
	return x
}

func snapshot(tb testing.TB) *dataset.Dataset {
	tb.Helper()
	d, err := dataset.Snapshot(tb.TempDir(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { d.Close() })
	return d
}

func isMeasureWord(word string) bool {
	return slices.Contains([]string{"energy", "mobile", "income", "male", "co", "gdp"}, word)
}

func find(tb testing.TB, x *Index, text string, c Context) []Mention {
	tb.Helper()
	c.Measure = isMeasureWord
	mentions, err := x.Find(text, c)
	if err != nil {
		tb.Fatal(err)
	}
	return mentions
}

func expect(t *testing.T, x *Index, text string, c Context, want string) {
	t.Helper()
	var found []string
	for _, m := range find(t, x, text, c) {
		if m.Reason == "" {
			found = append(found, m.Place.DCID)
		} else {
			found = append(found, string(m.Reason)+" "+text[m.Start:m.End])
		}
	}
	if got := strings.Join(found, ", "); got != want {
		t.Errorf("%s: got %q, want %q", text, got, want)
	}
}

func cases(tb testing.TB, name string) map[string]string {
	tb.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	all := map[string]string{}
	for line := range strings.Lines(string(file)) {
		if text, want, ok := strings.Cut(line, " |"); ok && line[0] != '#' {
			all[text] = strings.TrimSpace(want)
		}
	}
	return all
}

func TestOnTheSnapshot(t *testing.T) {
	builtIn := snapshot(t)
	x := open(t, nil, builtIn)
	question := Context{Question: true}

	t.Run("cases", func(t *testing.T) {
		for name, c := range map[string]Context{"questions.txt": question, "prose.txt": {}} {
			for text, want := range cases(t, name) {
				expect(t, x, text, c, want)
			}
		}
	})
	t.Run("the caller's context settles namesakes", func(t *testing.T) {
		maine := find(t, x, "Maine", question)[0].Place
		expect(t, x, "Rents rose in Portland.", Context{Places: []stat.Place{maine}}, "geoId/2360545")
		expect(t, x, "counties in Georgia", Context{Question: true, ChildType: "County"}, "geoId/13")
	})
	t.Run("namesakes in doubt are listed", func(t *testing.T) {
		m := find(t, x, "Portland", question)[0]
		if len(m.Candidates) != 2 || m.Candidates[0].Name != "Portland (Oregon)" || m.Candidates[1].DCID != "geoId/2360545" || m.Place.DCID != "" {
			t.Errorf("got %+v", m)
		}
	})
	t.Run("an index is built once", func(t *testing.T) {
		open(t, func(p stat.Progress) { t.Errorf("built again: %+v", p) }, builtIn)
	})
	t.Run("imports join the snapshot", func(t *testing.T) {
		both := open(t, nil, builtIn, datasettest.Dataset(t, datasettest.Data{Places: []stat.Place{
			{DCID: "country/KEN", Aliases: []string{"Jamhuri ya Kenya"}},
			{DCID: "nuts/FR101", Name: "Paris", Types: []string{"City"}, Parents: []string{"country/FRA"}},
			{DCID: "nuts/DED5", Name: "Leipzig", Types: []string{"EurostatNUTS2"}, Parents: []string{"country/DEU"}, Population: 1_000_000},
			{DCID: "wikidataId/Q175", Name: "São Paulo", Types: []string{"State"}, Parents: []string{"country/BRA"}},
		}}))
		for text, want := range map[string]string{
			"GDP of Jamhuri ya Kenya": "country/KEN",
			"GDP of Kenya":            "country/KEN",
			"GDP of Paris":            "nuts/FR101",
			// A city is never given the value of the province that is named after it.
			"GDP of Leipzig":                "ambiguous Leipzig",
			"GDP of the city of Leipzig":    "no_place city of Leipzig",
			"GDP of Sao Paulo":              "ambiguous Sao Paulo",
			"GDP of the state of Sao Paulo": "wikidataId/Q175",
		} {
			expect(t, both, text, question, want)
		}
	})
}

func FuzzFind(f *testing.F) {
	x := open(f, nil, snapshot(f))
	for text := range cases(f, "questions.txt") {
		f.Add(text, true)
	}
	for text := range cases(f, "prose.txt") {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, question bool) {
		end := 0
		for _, m := range find(t, x, text, Context{Question: question}) {
			if m.Start < end || m.End <= m.Start || m.End > len(text) || (m.Reason == "") == (m.Place.DCID == "") {
				t.Fatalf("%+v overlaps another, or is both found and declined", m)
			}
			end = m.End
		}
	})
}

func BenchmarkFind(b *testing.B) {
	x := open(b, nil, snapshot(b))
	paragraph := "Unemployment in Georgia fell to 3.1% in March, the lowest since 2001, Governor Kemp said in Atlanta on Tuesday. " +
		"Rents in Portland, Maine rose faster than wages, while Kenyan exports to the United States grew by a fifth over the year. "
	for _, c := range []struct {
		name, text string
		Context
	}{
		{"question", "what was the median household income in Springfield, IL in 2019?", Context{Question: true}},
		{"2,000 words", strings.Repeat(paragraph, 50), Context{}},
		{"20,000 words", strings.Repeat(paragraph, 500), Context{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				find(b, x, c.text, c.Context)
			}
		})
	}
}

func TestImportedCountryCodesAreNotWords(t *testing.T) {
	x := open(t, nil, snapshot(t), datasettest.Dataset(t, datasettest.Data{Places: []stat.Place{
		{DCID: "country/IND", Abbreviations: []string{"IN", "IND"}},
		{DCID: "country/CAN", Abbreviations: []string{"CA", "CAN"}},
		{DCID: "country/USA", Abbreviations: []string{"US", "USA"}},
	}}))
	expect(t, x, "can you give the population in Peru and the US", Context{Question: true}, "country/PER, country/USA")
}

func TestACityThatIsItsOwnCountyIsOnePlace(t *testing.T) {
	county := func(dcid, name string) stat.Place {
		return stat.Place{DCID: dcid, Name: name, Types: []string{"County"}, Parents: []string{dcid[:stateDCIDLength], "country/USA"}}
	}
	x := open(t, nil, snapshot(t), datasettest.Dataset(t, datasettest.Data{Places: []stat.Place{
		county("geoId/13101", "Echols County"), county("geoId/20071", "Greeley County"), county("geoId/51610", "Falls Church"),
	}}))
	for text, want := range cases(t, "twins.txt") {
		expect(t, x, text, Context{Question: true}, want)
	}
}
