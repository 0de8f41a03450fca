package claim_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rigor/internal/claim/claimtest"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func TestMain(m *testing.M) { rigtest.Main(m) }

func check(tb testing.TB, engine *rig.Engine, text string) stat.Report {
	tb.Helper()
	report, err := engine.Check(tb.Context(), rig.CheckRequest{Text: text, AsOf: "2023-06-15", Discard: true})
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

// The verdicts are those of the built-in data.
func TestVerdicts(t *testing.T) {
	engine := rigtest.Open(t, rigtest.Offline(t))
	claimtest.Cases(t, func(text string) (lines []string) {
		for _, c := range check(t, engine, text).Claims {
			line := fmt.Sprintf("%s: %s %s %s", c.Text, c.Kind, c.Reason, c.Stance)
			if c.Evidence != nil {
				line += fmt.Sprintf(" | %s, %s, %s", c.Evidence.VariableName, c.Evidence.PlaceName, c.Evidence.Date)
			}
			if c.Suggestion != "" {
				line += " | " + c.Phrase.Text + " ⇒ " + c.Suggestion
			}
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
		return lines
	})
}

func FuzzFind(f *testing.F) {
	for _, file := range []string{"testdata/marked.txt", "prose/testdata/context.txt", "prose/testdata/news.txt", "prose/testdata/relations.txt"} {
		data, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for _, c := range strings.Split(string(data), "\n\n") {
			text, _, _ := strings.Cut(c, "\n→")
			f.Add(text)
		}
	}
	engine := rigtest.Open(f, rigtest.Offline(f))
	f.Fuzz(func(t *testing.T, text string) {
		if strings.TrimSpace(text) != "" && utf8.ValidString(text) {
			checkOffsets(t, check(t, engine, text))
		}
	})
}

func checkOffsets(t *testing.T, report stat.Report) {
	runes := []rune(report.Text)
	locate := func(e stat.Excerpt) {
		if e.Start < 0 || e.End < e.Start || e.End > len(runes) || string(runes[e.Start:e.End]) != e.Text {
			t.Fatalf("%+v is not in %q", e, report.Text)
		}
	}
	end := 0
	for _, c := range report.Claims {
		locate(c.Excerpt)
		locate(c.Phrase)
		if c.Phrase.Start < end || c.Start < c.Phrase.Start || c.End > c.Phrase.End {
			t.Fatalf("the phrase %+v overlaps another, or lacks its figure %+v, in %q", c.Phrase, c.Excerpt, report.Text)
		}
		end = c.Phrase.End
	}
	for _, u := range report.Unchecked {
		locate(u.Excerpt)
	}
}

// Shuffled words reach corners of the grammar that bytes changed at random seldom do.
func TestShuffledTextHasValidOffsets(t *testing.T) {
	var words []string
	for _, file := range []string{"testdata/relations.txt", "prose/testdata/levels.txt", "prose/testdata/news.txt", "prose/testdata/context.txt"} {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if !strings.HasPrefix(line, "→") {
				words = append(words, strings.Split(line, " ")...)
			}
		}
	}
	words = append(words, slices.Repeat([]string{`[DC("population of Peru") --> "5 million"]`, `[DC("GDP") --> ""]`, `|| [DC("population")]`, "(", ")", ","}, 12)...)
	engine, random := rigtest.Open(t, rigtest.Offline(t)), rand.New(rand.NewPCG(1, 2))
	for range *shuffles {
		var text []string
		for range 1 + random.IntN(6) {
			at := random.IntN(len(words))
			text = append(text, words[at:min(len(words), at+1+random.IntN(6))]...)
		}
		checkOffsets(t, check(t, engine, strings.Join(text, " ")+"."))
	}
}

var shuffles = flag.Int("shuffles", 1000, "how many shuffled texts to check")

// BenchmarkFind shows that time grows in step with the text, whatever its shape.
func BenchmarkFind(b *testing.B) {
	engine := rigtest.Open(b, rigtest.Offline(b))
	for _, shape := range []struct{ name, unit string }{
		{"prose", "Kenya had 51 million people in 2019, up from 31 million in 2000. Little else is known for certain. "},
		{"one sentence", "Kenya had 51 million people and "},
		{"digits", "1234567890"},
		{"figures", "5, 6, 7, 8, 9, 5, 6, 7, 8, 9, 5, 6, 7, 8, 9, 5, 6, 7, 8, 9. "},
		{"table", "| Kenya | 51 million | 2019 |\n"},
		{"one row", "| 5 | Kenya "},
		{"calls", `[DC("population of Kenya in 2019") --> "51 million"] `},
	} {
		for _, size := range []int{20_000, 200_000} {
			text := strings.Repeat(shape.unit, size/len(shape.unit))
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					check(b, engine, text)
				}
			})
		}
	}
}

func TestAChangeUsesLevelsWhereItHasBothEnds(t *testing.T) {
	report := check(t, rigtest.Open(t, rigtest.Offline(t)), "Peru's population grew 90% between 2000 and 2019.")
	if c := report.Claims[0]; c.Verdict != stat.Contradicted || len(c.Evidence.Inputs) != 2 || c.Evidence.Variable != "Count_Person" {
		t.Errorf("got %s, from %+v", c.Explanation, c.Evidence)
	}
}
