package verdict

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"rigor/stat"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// spell writes a value to three or four significant digits, in one of the ways that writers do.
// The pattern places the number among its unit's words: "$%s", "%s years".
func spell(r *rand.Rand, value float64, pattern string) string {
	size, scale := math.Abs(value), ""
	for _, s := range []struct {
		size  float64
		words []string
	}{
		{1e12, []string{" trillion", "T", "tn"}}, {1e9, []string{" billion", "B", "bn"}},
		{1e7, []string{" crore", "", "", ""}}, {1e6, []string{" million", "M", " mn"}}, {1e4, []string{""}},
	} {
		if word := pick(r, s.words...); size >= s.size && word != "" && !strings.Contains(pattern, "%%") && r.IntN(5) > 0 {
			size, scale = size/s.size, word
			break
		}
	}
	decimals := 0
	if size > 0 {
		decimals = max(0, pick(r, 2, 3)-int(math.Floor(math.Log10(size))))
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(size, 'f', decimals, 64), ".")
	n, _ := strconv.ParseInt(whole, 10, 64)
	whole = strings.ReplaceAll(humanize.Comma(n), ",", pick(r, ",", ",", "", "\u202f"))
	if fraction != "" && len(fraction) != 3 && n < 1000 {
		whole += pick(r, ".", ".", ".", ",") + fraction
	} else if fraction != "" {
		whole += "." + fraction
	}
	phrase := fmt.Sprintf(pattern, whole+scale)
	if value < 0 {
		phrase = pick(r, "-", "−", "minus ") + phrase
	}
	return phrase
}

func TestSuggestionsAreVerified(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	kinds := []struct {
		name     string
		patterns []string
		from, to float64 // powers of ten
		signed   bool
	}{
		{"Population", []string{"%s", "%s people"}, 2, 10, false},
		{"Balance (current US$)", []string{"$%s", "%s US dollars", "USD %s"}, 3, 13, true},
		{"Growth (%)", []string{"%s%%", "%s per cent"}, -2, 2, true},
		{"Deaths (per 1,000 people)", []string{"%s per 1,000", "%s deaths per 100,000 people"}, -1, 2, false},
		{"Land (sq. km)", []string{"%s km2", "%s square miles", "%s hectares"}, 1, 7, false},
	}
	hedges := []string{"", "", "about ", "more than ", "at least ", "under ", "up to ", "nearly ", "just over ", "just under "}
	contradicted := 0
	for range 5000 {
		kind := pick(r, kinds...)
		official := math.Pow(10, kind.from+r.Float64()*(kind.to-kind.from))
		if kind.signed {
			official *= pick(r, 1.0, -1)
		}
		series := seriesOf("x", kind.name, "", fmt.Sprintf("2020=%v", official))
		phrase := pick(r, hedges...) + spell(r, official*pick(r, 0.1, 0.5, 0.8, 1.3, 10, 1000), pick(r, kind.patterns...))
		j := Judge(claim(phrase, "2020", series))
		if j.Verdict != stat.Contradicted {
			continue
		}
		contradicted++
		if again := Judge(claim(j.Suggestion, "2020", series)); again.Verdict != stat.Verified {
			t.Errorf("%q against %v: the suggestion %q is %s", phrase, official, j.Suggestion, again.Reason)
		}
	}
	if contradicted < 2500 {
		t.Errorf("only %d claims were contradicted", contradicted)
	}
}
