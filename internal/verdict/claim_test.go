package verdict

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"rigor/internal/quantity"
	"rigor/stat"
	"rigor/templates"
)

var claimDay = time.Date(2021, time.March, 1, 0, 0, 0, 0, time.UTC)

func headcount(place, source string, values map[string]float64) stat.Series {
	s := stat.Series{Variable: stat.Ref{DCID: "Count_Person", Name: "Population"}, Place: stat.Ref{DCID: place, Name: place}}
	s.Facet.Source = source
	for _, date := range slices.Sorted(maps.Keys(values)) {
		s.Points = append(s.Points, stat.Point{Date: date, Value: values[date]})
	}
	return s
}

func gathered(series ...stat.Series) templates.Gathered {
	g := templates.Gathered{Found: stat.Found{Series: series}}
	for _, s := range series {
		g.Places = append(g.Places, s.Place)
	}
	return g
}

func TestRank(t *testing.T) {
	in := func(place, date string, value float64) stat.Series {
		return headcount(place, "census", map[string]float64{date: value})
	}
	rest := []stat.Series{in("c", "2020", 500), in("d", "2020", 400), in("e", "2020", 300)}
	with := func(more ...stat.Series) templates.Gathered { return gathered(append(more, rest...)...) }
	uncovered := with(in("a", "2020", 900))
	uncovered.Places = append(uncovered.Places, stat.Ref{DCID: "x"}, stat.Ref{DCID: "y"}, stat.Ref{DCID: "z"})
	failed := with(in("a", "2020", 100))
	failed.Err = errors.New("down")
	for name, c := range map[string]struct {
		found templates.Gathered
		date  string
		want  stat.Reason
	}{
		"first":                    {with(in("a", "2020", 900)), "2020", stat.ReasonAgrees},
		"last":                     {with(in("a", "2020", 100)), "2020", stat.ReasonDiffers},
		"second by a hair":         {with(in("a", "2020", 495)), "2020", stat.ReasonClose},
		"a leader lacks that year": {with(in("a", "2020", 900), in("b", "2019", 2000)), "2020", stat.ReasonClose},
		"behind a territory":       {with(in("a", "2020", 900), in("country/HKG", "2020", 2000)), "2020", stat.ReasonAgrees},
		"many places lack data":    {uncovered, "2020", stat.ReasonNoData},
		"a lookup failed":          {failed, "2020", stat.ReasonSourceError},
		"an old and narrow lead":   {gathered(in("a", "2010", 510), in("b", "2010", 500)), "", stat.ReasonStaleData},
		"an old and wide lead":     {gathered(in("a", "2010", 900), in("b", "2010", 500)), "", stat.ReasonAgrees},
	} {
		claim := stat.Claim{
			Kind: stat.KindRank, Subject: &stat.Ref{DCID: "a", Name: "a"}, Stated: stat.Stated{Value: new(1.0)},
			Query: stat.Query{Template: stat.TemplateRankPlaces, Order: stat.Highest, Date: c.date},
		}
		if got := JudgeClaim(claim, c.found, claimDay, stat.Tolerances{}); got.Reason != c.want {
			t.Errorf("%s: got %s (%s), want %s", name, got.Reason, got.Explanation, c.want)
		}
	}
}

func TestAChangeHasBothEndsFromOneSource(t *testing.T) {
	claim := stat.Claim{
		Kind: stat.KindChange, Stated: quantity.Parse("rose by 20%"),
		Query: stat.Query{Template: stat.TemplateChange, Date: "2010/2020"},
	}
	apart := gathered(headcount("a", "census", map[string]float64{"2010": 1000}), headcount("a", "survey", map[string]float64{"2020": 1200}))
	if got := JudgeClaim(claim, apart, claimDay, stat.Tolerances{}); got.Reason != stat.ReasonDateNotCovered {
		t.Errorf("two sources: %s", got.Explanation)
	}
	got := JudgeClaim(claim, gathered(headcount("a", "census", map[string]float64{"2010": 1000, "2020": 1200})), claimDay, stat.Tolerances{})
	if got.Reason != stat.ReasonAgrees || len(got.Evidence.Inputs) != 2 || got.Evidence.Inputs[0].Value != 1000 || got.Evidence.Variable != "Count_Person" {
		t.Errorf("one source: %+v", got)
	}
}
