package querymap

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/encoder"
	"rigor/stat"
)

var asOf = time.Date(2024, time.May, 20, 0, 0, 0, 0, time.UTC)

// indifferent finds all texts alike, so that words alone decide. It fails once it is given an error.
type indifferent struct{ err error }

func (e *indifferent) Encode(context.Context, string) ([]float32, error) {
	vector := make([]float32, encoder.Dimensions)
	vector[0] = 1
	return vector, e.err
}

func (e *indifferent) EncodeTokens(ctx context.Context, text string) ([]float32, []encoder.Word, error) {
	vector, err := e.Encode(ctx, text)
	return vector, nil, err
}

func testMapper(tb testing.TB, enc *indifferent) *Mapper {
	tb.Helper()
	births := datasettest.Series("Count_BirthEvent_LiveBirth", "geoId/0677000", map[string]float64{"2020": 1})
	thefts := datasettest.Series("Count_CriminalActivities_LarcenyTheft", "geoId/51760", map[string]float64{"2020": 1})
	places := []stat.Place{
		{DCID: "country/FRD", Name: "Freedonia", Types: []string{"Country"}},
		{DCID: "frd/1", Name: "Upper Sylvania", Types: []string{"Province"}, Parents: []string{"country/FRD"}},
	}
	return newMapper(tb, enc, snapshot(tb), datasettest.Dataset(tb, datasettest.Data{Series: []stat.Series{births, thefts}, Places: places, Variables: []stat.Variable{
		{DCID: "Count_CriminalActivities_LarcenyTheft", Name: "Thefts"},
		{DCID: "Count_Person_HispanicOrLatino", Name: "Hispanic population"},
		{DCID: "Count_Person_Female_HispanicOrLatino", Name: "Hispanic women"},
		{DCID: "Count_Person_Divorced", Name: "Divorced people"},
		{DCID: "Count_Household_HasComputer", Name: "Households with a computer"},
	}}))
}

// cases maps each line of the file to its question and wanted fields.
func cases(tb testing.TB) (all [][2]string) {
	tb.Helper()
	file, err := os.ReadFile("testdata/questions.txt")
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		if question, want, ok := strings.Cut(line, " | "); ok && line[0] != '#' {
			all = append(all, [2]string{question, want})
		}
	}
	return all
}

func TestMap(t *testing.T) {
	enc := &indifferent{}
	m := testMapper(t, enc)

	t.Run("cases", func(t *testing.T) {
		for _, c := range cases(t) {
			want := map[string]string{}
			for field := range strings.FieldsSeq(c[1]) {
				name, value, _ := strings.Cut(field, "=")
				want[name] = value
			}
			q, err := m.Map(t.Context(), c[0], Hints{AsOf: asOf, Unit: want["unit"]})
			if err != nil {
				t.Fatal(err)
			}
			delete(want, "unit")
			for name, value := range want {
				if got := fields(q)[name]; got != value {
					t.Errorf("%s: %s is %q, want %q (measure %q; %s)", c[0], name, got, value, q.Measure, q.Explanation)
				}
			}
		}
	})
	t.Run("jumbled questions give well-formed queries", func(t *testing.T) {
		var words []string
		for _, c := range cases(t) {
			words = append(words, strings.Fields(c[0])...)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			var question []string
			for range 1 + random.IntN(4) {
				at := random.IntN(len(words) - 4)
				question = append(question, words[at:at+1+random.IntN(4)]...)
			}
			checkWellFormed(t, m, strings.Join(question, " "))
		}
	})
	t.Run("a declined query says why and offers candidates", func(t *testing.T) {
		q, err := m.Map(t.Context(), "happiness of Portland", Hints{})
		if err != nil || len(q.Candidates) < 5 || len(q.PlaceCandidates) != 2 || !strings.Contains(q.Explanation, "Portland (Maine)") {
			t.Errorf("got %+v, %v", q, err)
		}
	})
	t.Run("parts are never answered with a topic", func(t *testing.T) {
		kenya := []gazetteer.Mention{{Place: stat.Place{DCID: "country/KEN"}}}
		for measure, want := range map[string]string{"economy": "", "population": "Count_Person"} {
			q, err := m.Resolve(t.Context(), Parts{Measure: measure, Places: kenya, Date: stat.ParseSpan("2019")})
			if f := fields(q); err != nil || f["variables"] != want || f["template"] != "point" || f["date"] != "2019" {
				t.Errorf("%s: got %+v, %v", measure, q, err)
			}
		}
	})
	t.Run("bad questions are refused", func(t *testing.T) {
		for question, want := range map[string]error{" \n": stat.ErrInvalid, strings.Repeat("x", MaxQuestion+1): stat.ErrTooLarge} {
			if _, err := m.Map(t.Context(), question, Hints{}); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	})
	t.Run("only a measure that is not plainly named needs the encoder", func(t *testing.T) {
		enc.err = errors.New("no model")
		for _, question := range []string{
			"population of Kenya in 2019", "Kenyan population", "sunnyvale population", "population of Narnia",
			"top 10 countries by GDP", "GDP growth in India", "how has life expectancy changed in Japan",
			"countries with population over 100 million", "countries where life expectancy is below 60", "tell me about Kenya",
			"fertility rate vs life expectancy across countries", "GDP per capita of Texas", "Kenya economy",
		} {
			if _, err := m.Map(t.Context(), question, Hints{}); err != nil {
				t.Errorf("%s: %v", question, err)
			}
		}
		if _, err := m.Map(t.Context(), "contentment in Kenya", Hints{}); !errors.Is(err, enc.err) {
			t.Errorf("got %v, want the encoder's error", err)
		}
	})
}

func FuzzMap(f *testing.F) {
	m := testMapper(f, &indifferent{})
	for _, c := range cases(f) {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, question string) { checkWellFormed(t, m, question) })
}

func checkWellFormed(t *testing.T, m *Mapper, question string) {
	t.Helper()
	q, err := m.Map(t.Context(), question, Hints{AsOf: asOf})
	if errors.Is(err, stat.ErrInvalid) || errors.Is(err, stat.ErrTooLarge) {
		return
	}
	runnable := len(q.Variables) > 0 && len(q.Places) > 0
	if err != nil || q.Template == "" || q.Variables == nil || q.Places == nil || q.Candidates == nil ||
		q.Reason == "" && !runnable || (q.Reason == "") != (q.Explanation == "") {
		t.Fatalf("%q: got %+v, %v", question, q, err)
	}
}

func BenchmarkMap(b *testing.B) {
	m := testMapper(b, &indifferent{})
	for _, question := range []string{"what was the population of Kenya in 2019?", "which US states have the highest unemployment rate"} {
		b.Run(question, func(b *testing.B) {
			for b.Loop() {
				if _, err := m.Map(b.Context(), question, Hints{AsOf: asOf}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
