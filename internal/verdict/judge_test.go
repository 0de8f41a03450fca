package verdict

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rigor/internal/quantity"
	"rigor/stat"
)

var today = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)

func claim(phrase, date string, series ...stat.Series) Case {
	return Case{
		Stated: quantity.Parse(phrase), Phrase: phrase, Query: stat.Query{Date: date},
		Found: stat.Found{Series: series}, AsOf: today,
	}
}

func number(s string) float64 {
	v, _ := strconv.ParseFloat(s, 64)
	return v
}

func seriesOf(dcid, name, fields, points string) stat.Series {
	field := func(key string) string {
		match := regexp.MustCompile(`\b` + key + `=(.*?)( \w+=|$)`).FindStringSubmatch(fields)
		if match == nil {
			return ""
		}
		return match[1]
	}
	s := stat.Series{
		Variable: stat.Ref{DCID: dcid, Name: name}, Place: stat.Ref{DCID: "place", Name: "Freedonia"},
		Facet: stat.Facet{
			Source: field("source"), Unit: field("unit"), Period: field("period"), Method: field("method"),
			Basis: stat.Basis(field("basis")), Origin: stat.Origin(field("origin")), Derivation: field("derivation"),
			Margin: number(field("margin")), MarginFloor: number(field("floor")),
		},
	}
	if s.Facet.Source == "" {
		s.Facet.Source = "Statistics Office"
	}
	for _, point := range slices.Sorted(strings.FieldsSeq(points)) {
		date, value, _ := strings.Cut(point, "=")
		s.Points = append(s.Points, stat.Point{Date: date, Value: number(value)})
	}
	return s
}

func (c *Case) set(setting string) {
	switch key, value, _ := strings.Cut(setting, "="); key {
	case "as_of":
		c.AsOf, _ = time.Parse(time.DateOnly, value)
	case "basis":
		c.Query.Basis = stat.Basis(value)
	case "place":
		c.Found.Series[0].Place.DCID = value
	case "failed":
		c.Found.Err = errors.New("source is down")
	}
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		c := Case{AsOf: today}
		for i, line := range strings.Split(string(data), "\n") {
			cells := strings.Split(line+"|||||", "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			switch cells[0] {
			case "":
				c = Case{AsOf: today}
			case "series":
				c.Found.Series = append(c.Found.Series, seriesOf(cells[1], cells[2], cells[3], cells[4]))
			case "set":
				c.set(cells[1])
			case "claim":
				c.Phrase, c.Stated, c.Query.Date = cells[1], quantity.Parse(cells[1]), cells[2]
				j := Judge(c)
				if string(j.Reason) != cells[3] || j.Suggestion != cells[4] || !strings.Contains(j.Explanation, cells[5]) {
					t.Errorf("%s:%d: %s\n\tgot %s | %s | %s", file, i+1, line, j.Reason, j.Suggestion, j.Explanation)
				}
				if held := len(c.Found.Series) > 0; held != (j.Evidence != nil && j.History != nil && j.Official != "") {
					t.Errorf("%s:%d: evidence must be shown just when there is some", file, i+1)
				}
			}
		}
	}
}

func TestDeclinedQueryKeepsItsReason(t *testing.T) {
	c := claim("5%", "2020")
	c.Query.Reason, c.Query.Explanation = stat.ReasonNoPlace, "No place is named."
	if j := Judge(c); j.Verdict != stat.Unverified || j.Reason != stat.ReasonNoPlace || j.Explanation != c.Query.Explanation {
		t.Errorf("got %+v", j)
	}
}

func TestFacetsThatDisagreeAreShown(t *testing.T) {
	j := Judge(claim("about 20 million", "2020",
		seriesOf("Count_Person", "", "source=Estimates", "2019=19e6 2020=17.4e6"),
		seriesOf("Count_Person", "", "source=Census", "2020=20201249")))
	if j.Evidence.Source != "Census" || len(j.Others) != 1 || j.Others[0].Value != 17.4e6 || j.Official != "20.2 million" {
		t.Errorf("got %+v", j)
	}
}

func TestHistoryJoinsTheEditionsOfOneSource(t *testing.T) {
	j := Judge(claim("5 million", "2020",
		seriesOf("Count_Person", "", "", "1990=3e6 2000=3.9e6"),
		seriesOf("Count_Person", "", "source=Survey", "1980=2e6"),
		seriesOf("Count_Person", "", "", "2000=4e6 2020=5e6")))
	if want := []stat.Point{{Date: "1990", Value: 3e6}, {Date: "2000", Value: 4e6}, {Date: "2020", Value: 5e6}}; !slices.Equal(j.History, want) {
		t.Errorf("got %v", j.History)
	}
}

func TestTolerancesAreSettable(t *testing.T) {
	c := claim("3.0%", "2020", seriesOf("UnemploymentRate_Person", "", "", "2020=3.4"))
	c.Tolerances = stat.Tolerances{Revision: 0.2}
	if j := Judge(c); j.Verdict != stat.Verified {
		t.Errorf("got %+v", j)
	}
}

// The sentence may hold a figure's scale or direction outside the phrase that a suggestion replaces.
func TestSuggestionFitsItsSentence(t *testing.T) {
	for _, c := range []struct{ text, name, points, want string }{
		{"from 3 to 4 million", "Population", "2020=5200000", "5.2"},
		{"it fell by about 5%", "Growth (%)", "2020=-2.3", "about 2.3%"},
		{"it fell by about 5%", "Growth (%)", "2020=2.3", ""},
	} {
		m := quantity.Scan(c.text)[0]
		in := claim(c.text[m.PhraseStart:m.PhraseEnd], "2020", seriesOf("x", c.name, "", c.points))
		in.Stated = m.Stated
		if j := Judge(in); j.Verdict != stat.Contradicted || j.Suggestion != c.want {
			t.Errorf("%q against %s: got %s, %q", c.text, c.points, j.Verdict, j.Suggestion)
		}
	}
}

func BenchmarkJudge(b *testing.B) {
	var points []string
	for year := 1960; year < 2025; year++ {
		points = append(points, fmt.Sprintf("%d=%d", year, (year-1900)*320_000))
	}
	series := seriesOf("Count_Person", "Population, total", "", strings.Join(points, " "))
	for name, c := range map[string]Case{
		"verified":     claim("38.4 million", "2020", series),
		"contradicted": claim("about 12 million", "2020", series),
		"undated":      claim("39.7 million", "", series),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Judge(c)
			}
		})
	}
}
