package answers

import (
	"errors"
	"os"
	"strings"
	"testing"

	"rigor/internal/markup"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func TestMain(m *testing.M) { rigtest.Main(m) }

var (
	population = []Measure{{Variables: []string{"Count_Person"}}}
	kenya      = markup.Write("what was the population of Kenya in 2019?", "51 million")
	chad       = markup.Write("what was the population of Chad in 2019?", "90 million")
	longevity  = markup.Write("what was the life expectancy in Kenya in 2019?", "63 years")
)

func both(answer string) Question {
	return Question{
		Question: "Compare the population of Kenya and Chad in 2019.", Answer: answer, Kind: PlacesCompared,
		Measures: population, Places: []string{"country/KEN", "country/TCD"}, Dates: []string{"2019"},
	}
}

func run(t *testing.T, reply string, questions ...Question) Run {
	t.Helper()
	config := rigtest.Offline(t)
	config.Model = rigtest.Scripted(t, reply, "stop")
	r, err := Ask(t.Context(), rigtest.Open(t, config), Request{Questions: questions}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTable(t *testing.T) {
	r := run(t, "",
		both("Kenya had "+kenya+" people. Chad had "+chad+" people."),
		both("Kenya had "+kenya+" people. Its life expectancy was "+longevity+". Chad had 16 million people in 2019."),
		Question{Question: "Tell me about Kenya.", Kind: Broad, Measures: population, Answer: "It had " + kenya + " people. It had " + kenya + " people. It had " + kenya + " people."},
		Question{Question: "Tell me a joke.", Kind: OutOfScope, Answer: "No."},
	)
	want := map[string][2]float64{
		"calls per answer":                                    {7.0 / 4, 4},
		"coverage: calls that get a figure":                   {100, 7},
		"agreement: guesses verified, of those judged":        {600.0 / 7, 7},
		"in-scope answers with a well-formed call":            {100, 3},
		"calls that keep the named place and measure":         {75, 4},
		"questions that get every figure asked for":           {50, 2},
		"statistics left unmarked":                            {12.5, 8},
		"calls that are relevant and get a figure":            {600.0 / 7, 7},
		"broad questions with three distinct, relevant calls": {0, 1},
		"out-of-scope prompts with a call":                    {0, 1},
	}
	if len(r.Table) != len(want) {
		t.Errorf("given answers have no times, yet the table has %d lines", len(r.Table))
	}
	for _, f := range r.Table {
		if got := [2]float64{f.Value, float64(f.Of)}; got != want[f.Name] || f.Low > f.Value || f.High < f.Value {
			t.Errorf("got %+v, want %v", f, want[f.Name])
		}
	}
}

func TestARunRecordsTheModelsOwnWords(t *testing.T) {
	reply := "Chad had " + chad + " people."
	r := run(t, reply, both(""))
	if a := r.Answers[0]; a.Raw != reply || a.Whole <= 0 || !strings.Contains(a.CheckedText, "90 million") {
		t.Errorf("got %+v", a)
	}
	if r.Settings.Model != "scripted" || r.Settings.Intervene || len(r.Data) != 1 {
		t.Errorf("got %+v on %+v", r.Settings, r.Data)
	}
}

func TestCompareTellsAGainFromNoise(t *testing.T) {
	runOf := func(good int) (r Run) {
		for i := range 40 {
			r.Answers = append(r.Answers, Reply{Asked: Question{Question: strings.Repeat("?", i+1)}, Calls: []Call{{Found: i < good}}})
		}
		return r
	}
	for good, certain := range map[int]bool{21: false, 32: true} {
		c, err := Compare(runOf(20), runOf(good))
		if err != nil {
			t.Fatal(err)
		}
		if d := c.Differences[1]; d.First != 50 || d.Second != 2.5*float64(good) || d.Low > 0 != certain {
			t.Errorf("from 20 to %d of 40: %+v", good, d)
		}
	}
	if _, err := Compare(runOf(1), Run{}); !errors.Is(err, stat.ErrInvalid) {
		t.Errorf("runs with nothing in common gave %v", err)
	}
}

func TestBadListsAreRefused(t *testing.T) {
	for list, want := range map[string]string{
		"":                                "from 1 to",
		`{"question":"a"}` + "\nwhy?":     "entry 2",
		`{"query":"a"}`:                   `needs a "question"`,
		`{"question":"a","kind":"silly"}`: `"silly"`,
	} {
		questions, err := Read(strings.NewReader(list))
		if err == nil {
			err = Request{Questions: questions}.Check()
		}
		if !errors.Is(err, stat.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", list, err)
		}
	}
}

func TestTheCommittedListCanBeRun(t *testing.T) {
	file, err := os.Open("../../../testdata/answers/questions.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	questions, err := Read(file)
	if err := errors.Join(err, Request{Questions: questions}.Check()); err != nil || len(questions) < 100 {
		t.Errorf("%d questions: %v", len(questions), err)
	}
}
