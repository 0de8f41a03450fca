package training

import (
	"context"
	"errors"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/markup"
	"rigor/internal/model/openai"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func TestMain(m *testing.M) { rigtest.Main(m) }

func generator(t *testing.T, seed uint64) *Generator {
	config := rigtest.Offline(t)
	snapshot, err := dataset.Snapshot(config.CacheDir, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { snapshot.Close() })
	g, err := NewGenerator(snapshot, rigtest.Open(t, config), seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var (
	unfilled   = regexp.MustCompile(`[{}<|]|\[\d`)
	rigorsPart = regexp.MustCompile(`^(\n\[__ROWS__ [^]]+|"[^"]+")\]$`)
)

func TestEveryKindGivesSoundExamples(t *testing.T) {
	g := generator(t, 1)
	for _, k := range g.Kinds {
		for range 4 {
			example, err := g.example(t.Context(), k)
			if err != nil {
				t.Fatal(err)
			}
			question, answer := example.Messages[0].Content, []rune(example.Messages[1].Content)
			if text := question + string(answer); unfilled.MatchString(text) || g.holdsOut(text) {
				t.Errorf("%s: %q", k.Name, text)
			}
			for i, span := range example.Injected {
				if injected := string(answer[span[0]:span[1]]); !rigorsPart.MatchString(injected) {
					t.Errorf("%s: span %d is %q", k.Name, i, injected)
				}
				copy(answer[span[0]:], []rune(strings.Repeat("·", span[1]-span[0])))
			}
			if own := string(answer); strings.Contains(own, "__ROWS__") || strings.Contains(own, markup.Unknown) || strings.Contains(own, "as of") {
				t.Errorf("%s would teach the model to write rigor's part: %s", k.Name, own)
			}
		}
	}
}

func TestASeedGivesTheSameExamples(t *testing.T) {
	write := func(seed uint64) (examples []Example) {
		for example, err := range generator(t, seed).Examples(t.Context(), 20) {
			if err != nil {
				t.Fatal(err)
			}
			examples = append(examples, example)
		}
		return examples
	}
	if first := write(1); len(first) != 20 || !reflect.DeepEqual(first, write(1)) || reflect.DeepEqual(first, write(2)) {
		t.Error("the examples do not follow from the seed")
	}
}

func TestAGuessIsTheRealFigureRounded(t *testing.T) {
	g := generator(t, 1)
	w := writer{scene: g.scene(kind{}), data: g.data, quoting: true}
	if err := w.call(t.Context(), g.named("population"), place{name: "Kenya", dcid: "country/KEN"}, "in 2019"); err != nil {
		t.Fatal(err)
	}
	if want := markup.Write("what was the population of Kenya in 2019?", "51.2 million"); w.String() != want {
		t.Errorf("got %s", w.String())
	}
	if err := w.call(t.Context(), g.named("population"), place{name: "Georgia", dcid: "geoId/13"}, ""); !errors.Is(err, errUnfit) {
		t.Errorf("a call for an ambiguous place gave %v", err)
	}
}

func TestATeachersWorkIsVetted(t *testing.T) {
	engine := rigtest.Open(t, rigtest.Offline(t))
	base := stat.Report{Status: stat.Complete, Question: "How big is Kenya?", Text: "Kenya has 50 million people."}
	for taught, want := range map[string]error{
		`Kenya has [DC("what is the population of Kenya?") --> "50 million"] people.`: nil,
		`Kenya has [DC("what is the population of Kenya?") --> "55 million"] people.`: Refusal("the prose was changed"),
		`Kenya has [DC("what is the population?") --> "50 million"] people.`:          Refusal("a call names no place"),
		`Kenya has [DC("Kenya") --> "50 million"] people.`:                            Refusal("a call names no measure"),
		`Kenya has [DC("what is the population of Kenya?") --> "50 million people.`:   Refusal("a call is malformed"),
	} {
		server := rigtest.Scripted(t, taught, "stop")
		teacher, err := openai.New(openai.Options{URL: server.URL, Model: server.Name})
		if err != nil {
			t.Fatal(err)
		}
		example, err := Teach(t.Context(), teacher, engine, base)
		if !errors.Is(err, want) || err == nil && example.Messages[1].Content != strings.Replace(taught, "DC", "__DC__", 1) {
			t.Errorf("%s gave %+v, %v", taught, example, err)
		}
	}
}

func TestRewards(t *testing.T) {
	engine := rigtest.Open(t, rigtest.Offline(t))
	verify := func(ctx context.Context, text string) (stat.Report, error) {
		return engine.Check(ctx, rig.CheckRequest{Text: text, Discard: true})
	}
	about := func(place, guess string) string {
		return "It was " + markup.Write("what was the population of "+place+" in 2019?", guess) + ". "
	}
	right := about("Kenya", "51 million")
	for _, c := range []struct {
		reference, answer string
		want              float64
	}{
		{right, right, 1},
		{right, about("Kenya", "9 million"), 1 - guessWorth},
		{right, right + right, 1 - callCost},
		{right, about("Chad", "16 million"), -callCost},
		{right, "Kenya had 51 million people in 2019.", -unmarkedCost},
		{right + about("Chad", "16 million"), right, 0.5},
		{"I can't help with that.", "Sorry.", 1},
		{"I can't help with that.", right, 1 - callCost},
	} {
		got, err := Rewards(t.Context(), verify, c.reference, []string{c.answer})
		if err != nil || math.Abs(got[0]-c.want) > 1e-9 {
			t.Errorf("%s against %s: got %v, %v; want %v", c.answer, c.reference, got, err, c.want)
		}
	}
}
