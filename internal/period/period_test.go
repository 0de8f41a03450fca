package period

import (
	"os"
	"strings"
	"testing"
	"time"

	"rigor/stat"
)

var asOf = time.Date(2024, time.May, 20, 0, 0, 0, 0, time.UTC)

func cases(t testing.TB) map[string]string {
	file, err := os.ReadFile("testdata/mentions.txt")
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for line := range strings.Lines(string(file)) {
		if text, want, ok := strings.Cut(line, " |"); ok && line[0] != '#' {
			all[text] = strings.TrimSpace(want)
		}
	}
	return all
}

func TestFind(t *testing.T) {
	for text, want := range cases(t) {
		var found []string
		for _, m := range Find(text, asOf) {
			found = append(found, strings.Fields(text[m.Start:m.End]+" = "+m.Span.String()+" "+string(m.Basis)+" ;")...)
		}
		if got := strings.TrimSuffix(strings.Join(found, " "), " ;"); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestADateCountsFromAnotherInTheText(t *testing.T) {
	for _, c := range [][3]string{
		{"a year earlier", "2019-03", "2018-03"},
		{"the previous month", "2019-01", "2018-12"},
		{"the same month last year", "2024-03", "2023-03"},
		{"five years later", "2010", "2015"},
		{"since the year before.", "2010", "2009/.."},
		{"that year", "2010", "2010"},
		{"a year earlier", "", "2023"},
		{"last year", "2010", "2023"},
	} {
		if got := Find(c[0], asOf)[0].After(stat.ParseSpan(c[1])).String(); got != c[2] {
			t.Errorf("%q after %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestDateline(t *testing.T) {
	for text, want := range map[string]string{
		"NAIROBI, March 5, 2024 (Wire) - Prices rose.":     "2024-03-05",
		"# Prices rise\n\nPublished on 5 March 2024\nText": "2024-03-05",
		"Prices rise\n2024-03-05\n":                        "2024-03-05",
		"Tuesday, March 5, 2024\n":                         "2024-03-05",
		"On July 1, 2023, the state had 39 million.":       "",
		"The census of April 1, 2020 counted them.":        "",
		"NAIROBI, March 5 (Wire) - Prices rose.":           "",
	} {
		day, ok := Dateline(text)
		if ok != (want != "") || ok && day.Format(time.DateOnly) != want {
			t.Errorf("%q: got %v, %v", text, day, ok)
		}
	}
}

func FuzzFind(f *testing.F) {
	for text := range cases(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Dateline(text)
		end := 0
		for _, m := range Find(text, asOf) {
			if m.Start < end || m.End <= m.Start || m.End > len(text) || stat.ParseSpan(m.Span.String()) != m.Span {
				t.Fatalf("%+v is out of order or unprintable", m)
			}
			end = m.End
		}
	})
}

func BenchmarkFind(b *testing.B) {
	article := strings.Repeat("Prices rose 3.2% in March from a year earlier, the most since 2011, the statistics office said on Tuesday. ", 100)
	for b.Loop() {
		Find(article, asOf)
	}
}
