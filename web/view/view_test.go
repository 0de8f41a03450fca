package view

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rigor/stat"
)

// reportOf makes a claim of each {figure} in a text.
func reportOf(marked string) stat.Report {
	var r stat.Report
	var text strings.Builder
	at := 0
	for i, part := range strings.Split(strings.ReplaceAll(marked, "}", "{"), "{") {
		length := utf8.RuneCountInString(part)
		if i%2 == 1 {
			figure := stat.Excerpt{Text: part, Start: at, End: at + length}
			r.Claims = append(r.Claims, stat.Claim{Excerpt: figure, Phrase: figure, Judgement: stat.Judged(stat.ReasonNoData, "No data.")})
		}
		text.WriteString(part)
		at += length
	}
	r.Text = text.String()
	return r
}

// rowsOf writes each passage back with its braces, and with ¶ where it opens a paragraph.
func rowsOf(r stat.Report) []string {
	var rows []string
	for _, p := range NewReport(r, Focus{}).Passages {
		row := map[bool]string{true: "¶"}[p.Opens]
		for _, piece := range p.Pieces {
			row += piece.Text
			if piece.Mark != nil {
				row += "{" + piece.Mark.Written + "}"
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestPassages(t *testing.T) {
	for marked, want := range map[string][]string{
		"":                                  nil,
		"No figures.\n\nNone.":              {"¶No figures.\n\nNone."},
		"🌍 Côte has {5} and {6}.":           {"¶🌍 Côte has {5} and {6}."},
		"A {1}.\n\nB {2}.\nC {3}.\n":        {"¶A {1}.", "¶B {2}.", "C {3}."},
		"Title\nBy line\n\nA {1}.\n\nEnd.":  {"¶Title\nBy line", "¶A {1}.", "¶End."},
		"A {1}.\nplain\nB {2}.":             {"¶A {1}.", "plain", "B {2}."},
		"Wrapped {5\nmillion} here.":        {"¶Wrapped {5\nmillion} here."},
		strings.Repeat("{1} ", 8) + ". {2}": {"¶" + strings.Repeat("{1} ", 8) + ".", "{2}"},
	} {
		if got := rowsOf(reportOf(marked)); !slices.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", marked, got, want)
		}
	}
}

func TestPassagesKeepEveryWordAndFigure(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"word", "é", " ", ". ", "\n", "\n\n", "{7}", "{}"}
	bare := strings.NewReplacer(" ", "", "\n", "", "¶", "", "{", "", "}", "").Replace
	for range 2000 {
		var marked string
		for range random.IntN(40) {
			marked += parts[random.IntN(len(parts))]
		}
		r := reportOf(marked)
		for i := range r.Claims {
			r.Claims[i].Phrase.End += random.IntN(3) * random.IntN(3) // Some overlap, or pass the end.
		}
		got := strings.Join(rowsOf(r), "")
		if bare(got) != bare(r.Text) || strings.Count(got, "{") != len(r.Claims) {
			t.Fatalf("%q became %q", marked, got)
		}
	}
}

func TestEveryFigureOfALongReportCanBeReached(t *testing.T) {
	r := reportOf(strings.Repeat("It is {5}. ", 3*mostPanels))
	if last := NewReport(r, Focus{}).Figures[599]; last.hasPanel || last.Link != "#note-600" {
		t.Errorf("in a draft the last figure links to %q", last.Link)
	}
	r.ID = "r1"
	if link := NewReport(r, Focus{}).Figures[599].Link; link != "/reports/r1?figure=600#figure-600" {
		t.Errorf("the last figure links to %q", link)
	}
	for _, number := range []int{1, 300, 600} {
		if !NewReport(r, Focus{Number: number}).Figures[number-1].hasPanel {
			t.Errorf("figure %d has no panel on its own page", number)
		}
	}
}

func TestAFailedLookupIsNotShownAsNoData(t *testing.T) {
	note := func(r stat.Reason) string { return officialNote(&stat.Claim{Judgement: stat.Judged(r, "")}) }
	for _, reason := range []stat.Reason{stat.ReasonSourceError, stat.ReasonBudget, stat.ReasonAmbiguous} {
		if note(reason) == note(stat.ReasonNoData) {
			t.Errorf("%s reads %q", reason, note(reason))
		}
	}
}

func TestTheHeadlineNeverOverstates(t *testing.T) {
	const yes, no, unknown = stat.Verified, stat.Contradicted, stat.Unverified
	for want, verdicts := range map[string][]stat.Verdict{
		"No statistics found":                    nil,
		"The one figure checked is unverified":   {unknown},
		"1 of 3 figures is contradicted":         {yes, yes, no},
		"2 of 3 figures are verified":            {yes, yes, unknown},
		"None of the 2 figures could be settled": {unknown, unknown},
	} {
		var r Report
		for _, v := range verdicts {
			r.Claims = append(r.Claims, stat.Claim{Judgement: stat.Judgement{Verdict: v}})
		}
		if got := r.Finding(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheStatedValueIsPlottedInTheSeriesUnit(t *testing.T) {
	f := Figure{Claim: &stat.Claim{Stated: stat.Stated{Value: new(9.0), Unit: "per 1000"}, Query: stat.Query{Date: "2023"}}}
	f.Evidence = &stat.Evidence{Date: "2020", Facet: stat.Facet{Unit: "Percent"}}
	f.History = []stat.Point{{Date: "2019-07", Value: 1}, {Date: "2020", Value: 2}}
	chart := f.Chart()
	if chart.Stated.X != 2023 || chart.Stated.Y != 0.9 || chart.Series[0].Points[0].X != 2019.5 {
		t.Errorf("stated %+v on %+v", chart.Stated, chart.Series)
	}
	if f.Reason = stat.ReasonNotComparable; f.Chart().Stated != nil {
		t.Error("a figure that cannot be compared is plotted")
	}
}

func TestAnswersAreDrawnByTheirShape(t *testing.T) {
	rows := func(variables, places, dates string) (all []stat.Evidence) {
		for place := range strings.FieldsSeq(places) {
			for variable := range strings.FieldsSeq(variables) {
				for date := range strings.FieldsSeq(dates) {
					all = append(all, stat.Evidence{Variable: variable, Place: place, Date: date, Value: float64(len(all))})
				}
			}
		}
		return all
	}
	states := "geoId/01 geoId/02 geoId/04 geoId/05 geoId/06 geoId/08 geoId/09 geoId/10"
	for _, c := range []struct {
		template stat.Template
		rows     []stat.Evidence
		want     string
	}{
		{stat.TemplatePoint, rows("a", "p", "2020"), "figure"},
		{stat.TemplateTopic, rows("a b", "p", "2020"), "figure figure"},
		{stat.TemplateSeries, rows("a", "p", "2019 2020"), "line"},
		{stat.TemplateCompare, rows("a b", "p q", "2019 2020"), "line line"},
		{stat.TemplateCompare, rows("a", "p q", "2020"), "bars"},
		{stat.TemplateCompare, rows("a b", "p q", "2020"), "bars bars"},
		{stat.TemplateRankVariables, rows("a b", "p", "2020"), "bars"},
		{stat.TemplateContained, rows("a", states, "2020"), "mapus-states bars"},
		{stat.TemplateContained, rows("a", states+" geoId/06001", "2020"), "bars"},
		{stat.TemplateCorrelation, rows("a b", "p q r", "2020"), "scatter"},
	} {
		page := Explore{Result: NewResult("q", stat.Answer{Query: stat.Query{Template: c.template}, Rows: c.rows})}
		drawn := slices.Repeat([]string{"figure"}, len(page.Result.Headlines))
		for _, chart := range page.Result.Charts {
			drawn = append(drawn, chart.Kind+chart.Atlas)
		}
		if got := strings.Join(drawn, " "); got != c.want {
			t.Errorf("%s of %d rows is drawn as %q, want %q", c.template, len(c.rows), got, c.want)
		}
		if err := renderer(t).Page(io.Discard, page); err != nil {
			t.Error(err)
		}
	}
}

func TestAChangeIsNamedAsOne(t *testing.T) {
	row := stat.Evidence{VariableName: "Rainfall", Date: "2020", Inputs: []stat.Evidence{{Date: "2010"}, {Date: "2020"}}}
	r := NewResult("q", stat.Answer{Query: stat.Query{Template: stat.TemplateChange}, Rows: []stat.Evidence{row}})
	if r.Heading != "Change in Rainfall" || r.Dates != "2010 to 2020" || r.Table.Rows[0][1].Text != r.Dates {
		t.Errorf("%q, %q, %+v", r.Heading, r.Dates, r.Table)
	}
}

func TestAHeadingDoesNotPassPartsOffAsTheWhole(t *testing.T) {
	q := stat.Query{ChildType: "CensusTract", Places: []stat.Ref{{Name: "Ohio"}}}
	r := NewResult("q", stat.Answer{Query: q, Rows: []stat.Evidence{{VariableName: "Rainfall"}}})
	if want := "Rainfall by census tract: Ohio"; r.Heading != want {
		t.Errorf("%q, want %q", r.Heading, want)
	}
}

func TestPeriods(t *testing.T) {
	for notation, want := range map[string]string{
		"2020": "2020", "2020-04": "April 2020", "2020-04-05": "5 April 2020", "2020-Q2": "Q2 2020",
		"2014/2020": "2014 to 2020", "2014/..": "since 2014", "../2019": "up to 2019",
	} {
		if got := period(notation); got != want {
			t.Errorf("period(%q) = %q, want %q", notation, got, want)
		}
	}
}

func renderer(t testing.TB) *Renderer {
	r, err := NewRenderer()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func BenchmarkReportOf5000Claims(b *testing.B) {
	r, pages := reportOf(strings.Repeat("The town had {5,000} people in that year. ", 5000)), renderer(b)
	for b.Loop() {
		if err := pages.Page(io.Discard, NewReport(r, Focus{})); err != nil {
			b.Fatal(err)
		}
	}
}
