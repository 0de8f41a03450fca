package quantity

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"rigor/stat"
)

func table(t testing.TB, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return rows(string(data))
}

func describe(s stat.Stated) string {
	if s.Value == nil {
		return "none"
	}
	bound := func(v *float64) string {
		if v == nil {
			return ""
		}
		return strconv.FormatFloat(*v, 'f', -1, 64)
	}
	parts := []string{s.Exact, "[" + s.Unit + "]", string(s.Hedge), bound(s.Low) + ".." + bound(s.High), string(s.Direction), string(s.Prices)}
	text := strings.NewReplacer("[]", "", " .. ", " ").Replace(strings.Join(parts, " "))
	return strings.Join(strings.Fields(text), " ")
}

func TestParse(t *testing.T) {
	for _, row := range table(t, "values.txt") {
		stated := Parse(row[0])
		if got := describe(stated); got != row[1] {
			t.Errorf("Parse(%q) = %s, want %s", row[0], got, row[1])
		}
		if got := StatedUnit(stated).String(); got != stated.Unit {
			t.Errorf("the unit %q of %q reads back as %q", stated.Unit, row[0], got)
		}
	}
}

func TestPrecision(t *testing.T) {
	for value, want := range map[string][2]float64{
		"39.5 million": {1e5, 0}, "40 million": {1e6, 1e7}, "3.0 million": {1e5, 0},
		"39,000": {1, 1000}, "3.0%": {0.1, 0}, "two hundred": {1, 100}, "0": {1, 0},
	} {
		if s := Parse(value); [2]float64{s.Step, s.Rounding} != want {
			t.Errorf("%q has step %v and rounding %v, want %v", value, s.Step, s.Rounding, want)
		}
	}
}

func TestScan(t *testing.T) {
	for _, row := range table(t, "prose.txt") {
		text := row[0]
		var got []string
		for _, m := range Scan(text) {
			shown := text[m.PhraseStart:m.Start] + "[" + text[m.Start:m.End] + "]" + text[m.End:m.PhraseEnd]
			names := []string{"year", "ordinal", "words", "multiple", "fraction", "label"}
			for i, set := range []bool{m.Year, m.Ordinal, m.Words, m.Multiple, m.Fraction, m.Label} {
				if set {
					shown += " " + names[i]
				}
			}
			got = append(got, shown)
		}
		if got := strings.Join(got, "; "); got != row[1] {
			t.Errorf("Scan(%q)\n got %s\nwant %s", text, got, row[1])
		}
	}
}

func TestScanSharesAScaleAndStopsAtABlankLine(t *testing.T) {
	for text, want := range map[string]string{
		"from 3 to 4 million":     "3000000",
		"from 800 to 1.2 million": "800",
		"from 3 to 4%":            "3 [%]",
		"39\nmillion":             "39000000",
		"39\n\nMillion":           "39",
		"39\n538":                 "39",
		"list:\n- 5% of them":     "5 [%]",
	} {
		if got := describe(Scan(text)[0].Stated); got != want {
			t.Errorf("%q starts with %s, want %s", text, got, want)
		}
	}
}

func TestUnitOfAndFormat(t *testing.T) {
	for _, row := range table(t, "series.txt") {
		variable, facet := stat.Ref{DCID: row[0], Name: row[1]}, stat.Facet{Unit: row[2], ScalingFactor: row[3]}
		value, _ := strconv.ParseFloat(row[5], 64)
		dimension, shown := UnitOf(facet, variable).Dimension, Format(value, facet, variable)
		if string(dimension) != row[4] || shown != row[6] {
			t.Errorf("%v: got %q, %q", row, dimension, shown)
		}
	}
}

func TestChangesAreToldFromLevels(t *testing.T) {
	for name, want := range map[string]bool{
		"Output growth (annual %)": true, "Inflation, consumer prices": true, "Change in stocks": true,
		"Exchange rate": false, "Inflation-adjusted income": false, "Enrolment (% net)": false, "Climate change finance": false,
	} {
		if got := UnitOf(stat.Facet{}, stat.Ref{DCID: "x", Name: name}).Change; got != want {
			t.Errorf("%q: Change = %v", name, got)
		}
	}
}

func TestConvert(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     float64 // of one; 0 where there is no conversion
	}{
		{"%", "per 10,000", 100}, {"per 1,000", "%", 0.1}, {"kt", "million tonnes", 0.001},
		{"square miles", "km2", 2.589988110336}, {"cents per kWh", "$ per MWh", 10}, {"per km2", "per hectare", 0.01},
		{"EUR", "USD", 0}, {"%", "pp", 0}, {"USD", "USD per person", 0}, {"t", "kWh", 0}, {"°C", "°F", 0},
		{"$ per day", "$ per month", 0}, {"$ per household", "$ per person", 0},
	} {
		if got, ok := ParseUnit(c.from).Convert(1, ParseUnit(c.to)); got != c.want || ok != (c.want != 0) {
			t.Errorf("1 %s = %v %s (%v), want %v", c.from, got, c.to, ok, c.want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, name := range []string{"values.txt", "prose.txt"} {
		for _, row := range table(f, name) {
			f.Add(row[0])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, m := range Scan(text) {
			if m.CueStart > m.PhraseStart || m.PhraseStart < end || m.Start < m.PhraseStart || m.End <= m.Start ||
				m.PhraseEnd < m.End || m.CueEnd < m.PhraseEnd || m.CueEnd > len(text) {
				t.Fatalf("offsets out of order: %+v", m)
			}
			if utf8.ValidString(text) && !utf8.ValidString(text[m.Start:m.End]) {
				t.Fatalf("a character is split: %+v", m)
			}
			if v := m.Stated.Value; v == nil || math.IsNaN(*v) || math.IsInf(*v, 0) {
				t.Fatalf("no finite value: %+v", m)
			}
			end = m.PhraseEnd
		}
		if style, ok := StyleOf(text, Parse(text)); ok {
			style.Figure(1234.5)
			style.Reword(-0.5, func(stat.Stated) bool { return false })
		}
		Format(1234.5, stat.Facet{Unit: text}, stat.Ref{Name: text})
	})
}

func BenchmarkScan(b *testing.B) {
	for name, piece := range map[string]string{
		"prose":  "In 2019 the country had about 39.5 million people, and its output rose by 2.3% to $3.1 trillion. ",
		"groups": "1,22,", "spaces": "123 ", "words": "one hundred ", "ranges": "1-",
	} {
		for _, size := range []int{100_000, 1_000_000} {
			text := strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Scan(text)
				}
			})
		}
	}
}

func TestADerivedFigureDoesNotTakeItsMeasuresUnit(t *testing.T) {
	for unit, want := range map[string]string{stat.UnitTimes: "2.00 times", stat.UnitRank: "2nd"} {
		if got := Format(2, stat.Facet{Unit: unit}, stat.Ref{DCID: "x", Name: "Inflation (annual %)"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
