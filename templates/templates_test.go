package templates

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

type values = map[string]float64

func series(variable, place, source, unit string, v values) stat.Series {
	s := datasettest.Series(variable, place, v)
	s.Facet = stat.Facet{Source: source, Unit: unit}
	return s
}

func runner(t *testing.T) *Runner {
	months := values{}
	for month := 1; month <= 12; month++ {
		months[fmt.Sprintf("2020-%02d", month)] = float64(month)
	}
	months["2021-01"] = 9
	data := datasettest.Data{Series: []stat.Series{
		series("Count_Person", "a", "census", "", values{"2000": 100, "2010": 200, "2019": 160, "2020": 150, "2021": 170, "2099": 999}),
		series("Count_Person", "a", "survey", "", values{"1990": 80, "2020": 140}),
		series("Count_Person", "b", "census", "", values{"2010": 100, "2020": 300}),
		series("Count_Person", "c", "census", "", values{"2010": 50, "2020": 40}),
		series("Count_Person_Poor", "a", "survey", "", values{"2005": 7, "2020": 14}),
		series("Count_Person_Poor", "b", "survey", "", values{"2010": 120, "2020": 60}),
		series("Count_Person_Poor", "c", "survey", "", values{"2020": 2}),
		series("Count_Death_AsAFractionOfCount_Person", "a", "census", "Per1000Persons", values{"2020": 7.04}),
		series("Median_Age_Person", "a", "census", "Year", values{"2010": 30}),
		series("Median_Age_Person", "b", "census", "Year", values{"2020": 40}),
		series("UnemploymentRate_Person", "a", "labour", "Percent", months),
		series("UnemploymentRate_Person", "b", "labour", "Percent", values{"2010": 4.1, "2020": 6.3}),
	}}
	for _, dcid := range []string{"a", "b", "c", "d"} {
		data.Places = append(data.Places, stat.Place{DCID: dcid, Name: dcid, Types: []string{"State"}, Parents: []string{"land"}})
	}
	set := datasettest.Set(t, data)
	return New(set, listed{set})
}

type listed struct{ *dataset.Set }

func (l listed) Children(_ context.Context, parent, childType string) ([]stat.Place, error) {
	return l.Set.Children(parent, childType)
}

func refs(dcids string) (refs []stat.Ref) {
	for dcid := range strings.FieldsSeq(dcids) {
		refs = append(refs, stat.Ref{DCID: dcid, Name: dcid})
	}
	return refs
}

func show(a stat.Answer) string {
	var parts []string
	for _, row := range a.Rows {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s %.4g %s", row.Place, row.Date, row.Value, row.Unit)))
	}
	if a.Reason != "" {
		parts = append(parts, string(a.Reason))
	}
	if a.Nearest != nil {
		parts = append(parts, "nearest "+a.Nearest.Date)
	}
	if a.Lacking > 0 {
		parts = append(parts, fmt.Sprint("lacking ", a.Lacking))
	}
	if a.Correlation != nil {
		parts = append(parts, fmt.Sprintf("r %.2f", *a.Correlation))
	}
	return strings.Join(parts, "; ")
}

func TestTemplates(t *testing.T) {
	r, people := runner(t), &stat.Ref{DCID: "Count_Person", Name: "people"}
	for _, c := range []struct {
		name, template, variables, places, date string
		more                                    stat.Query
		want                                    string
	}{
		{"a projection is not the latest", "point", "Count_Person", "a", "", stat.Query{}, "a 2021 170"},
		{"a missing year is not the latest", "point", "Count_Person", "a", "2012", stat.Query{}, "date_not_covered; nearest 2010"},
		{"no data", "point", "Count_Person", "d", "", stat.Query{}, "no_data"},
		{"a year is its twelve months", "point", "UnemploymentRate_Person", "a", "2020", stat.Query{}, "a 2020 6.5 Percent"},
		{"a year is not one month", "point", "UnemploymentRate_Person", "a", "2021", stat.Query{}, "date_not_covered; nearest 2021-01"},
		{"a share has its source's denominator", "point", "Count_Person_Poor", "a", "", stat.Query{Denominator: people, Per: 100}, "a 2020 10 Percent"},
		{"a share has one date", "point", "Count_Person_Poor", "a", "2005", stat.Query{Denominator: people, Per: 100}, "date_not_covered; nearest 2020"},
		{"no share is over 100%", "series", "Count_Person_Poor", "b", "", stat.Query{Denominator: people, Per: 100}, "b 2020 20 Percent"},
		{"a rate", "point", "Count_Person_Poor", "c", "", stat.Query{Denominator: people, Per: 1000}, "c 2020 50 per 1,000 people"},
		{"a published rate at the size asked for", "point", "Count_Death_AsAFractionOfCount_Person", "a", "", stat.Query{Per: 100000}, "a 2020 704 per 100,000 people"},
		{"a median is not divided", "point", "Median_Age_Person", "a", "", stat.Query{Denominator: people, Per: 1}, "no_data"},
		{"bounds are inclusive", "series", "Count_Person", "a", "2010/2020", stat.Query{}, "a 2010 200; a 2019 160; a 2020 150"},
		{"the year of the maximum", "series", "Count_Person", "a", "", stat.Query{Order: stat.Highest}, "a 2010 200"},
		{"compared in a shared year", "compare", "Count_Person", "b a d", "", stat.Query{}, "b 2020 300; a 2020 150; lacking 1"},
		{"compared without one", "compare", "Median_Age_Person", "a b", "", stat.Query{}, "a 2010 30 Year; b 2020 40 Year"},
		{"contained", "contained", "Count_Person", "land", "2010", stat.Query{ChildType: "State"}, "a 2010 200; b 2010 100; c 2010 50; lacking 1"},
		{"no such children", "contained", "Count_Person", "land", "", stat.Query{ChildType: "City"}, "no_data"},
		{"ranked in one year", "rank_places", "Count_Person", "land", "", stat.Query{ChildType: "State", Order: stat.Lowest, Limit: 2}, "c 2020 40; a 2020 150; lacking 1"},
		{"variables ranked", "rank_variables", "Count_Person_Poor Count_Person", "b", "", stat.Query{}, "b 2020 300; b 2020 60"},
		{"a change", "change", "Count_Person", "a", "2000/2010", stat.Query{}, "a 2010 100 Percent"},
		{"a change keeps to one facet", "change", "Count_Person", "a", "1990/..", stat.Query{}, "a 2020 75 Percent"},
		{"or is not given", "change", "Count_Person", "a", "1990/2010", stat.Query{}, "date_not_covered; nearest 1990"},
		{"a change in one year", "change", "Count_Person", "a", "2020", stat.Query{}, "a 2020 -6.25 Percent"},
		{"a rate changes by points", "change", "UnemploymentRate_Person", "b", "", stat.Query{}, "b 2020 2.2 percentage points"},
		{"changes ranked", "change", "Count_Person", "land", "", stat.Query{ChildType: "State"}, "b 2020 200 Percent; c 2020 -20 Percent; a 2020 -25 Percent; lacking 1"},
		{"over", "filter", "Count_Person", "land", "", stat.Query{ChildType: "State", Threshold: &stat.Threshold{Op: ">", Value: 150}}, "b 2020 300; lacking 1"},
		{"at least", "filter", "Count_Person", "land", "", stat.Query{ChildType: "State", Threshold: &stat.Threshold{Op: ">=", Value: 150}}, "b 2020 300; a 2020 150; lacking 1"},
		{"a count is not a percentage", "filter", "Count_Person", "land", "", stat.Query{ChildType: "State", Threshold: &stat.Threshold{Op: ">", Value: 5, Unit: "%"}}, "not_comparable"},
		{"a correlation", "correlation", "Count_Person Count_Person_Poor", "land", "", stat.Query{ChildType: "State"}, "a 2020 150; a 2020 14; b 2020 300; b 2020 60; c 2020 40; c 2020 2; lacking 1; r 0.97"},
		{"too few pairs", "correlation", "Count_Person Count_Person_Poor", "a", "", stat.Query{}, "no_data"},
		{"a topic", "topic", "Count_Person Median_Age_Person", "a", "", stat.Query{}, "a 2021 170; a 2010 30 Year"},
		{"declined", "point", "Count_Person", "a", "", stat.Query{Reason: stat.ReasonAmbiguous}, "ambiguous"},
	} {
		q := c.more
		q.Template, q.Variables, q.Places, q.Date = stat.Template(c.template), refs(c.variables), refs(c.places), c.date
		if got := show(r.Run(t.Context(), q)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestADerivedValueListsItsInputs(t *testing.T) {
	q := stat.Query{Template: "point", Variables: refs("Count_Person_Poor"), Places: refs("a"), Denominator: &refs("Count_Person")[0], Per: 100}
	row := runner(t).Run(t.Context(), q).Rows[0]
	if got := show(stat.Answer{Rows: row.Inputs}); got != "a 2020 14; a 2020 140" || row.VariableName != "Count_Person_Poor relative to Count_Person" {
		t.Errorf("got %s from %s", row.VariableName, got)
	}
}

type downSource struct{ batches [][]stat.Key }

func (d *downSource) Observe(_ context.Context, keys []stat.Key) []stat.Found {
	d.batches = append(d.batches, keys)
	found := make([]stat.Found, len(keys))
	found[0].Err = errors.New("down")
	return found
}

func TestLookupsAreBatchedAndAFailureStaysWithItsKey(t *testing.T) {
	source := &downSource{}
	a, b := stat.Query{Variables: refs("v"), Places: refs("a")}, stat.Query{Variables: refs("v"), Places: refs("b")}
	got := New(source, nil).Gather(t.Context(), []stat.Query{a, b, a})
	if len(source.batches) != 1 || len(source.batches[0]) != 2 || got[0].Err == nil || got[1].Err != nil {
		t.Errorf("got %v from %v", got, source.batches)
	}
	if answer := New(source, nil).Run(t.Context(), a); answer.Reason != stat.ReasonSourceError {
		t.Errorf("got %s", answer.Reason)
	}
}
