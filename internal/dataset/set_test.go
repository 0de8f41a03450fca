package dataset_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

type (
	data   = datasettest.Data
	values = map[string]float64
)

var (
	builtIn     = dataset.Info{Origin: stat.OriginSnapshot}
	kenyaPeople = stat.Key{Variable: "Count_Person", Place: "country/KEN"}
)

func people(facet stat.Facet, byDate values) []stat.Series {
	s := datasettest.Series(kenyaPeople.Variable, kenyaPeople.Place, byDate)
	s.Facet = facet
	return []stat.Series{s}
}

func observe(t *testing.T, set *dataset.Set, key stat.Key) []stat.Series {
	t.Helper()
	found := set.Observe(t.Context(), []stat.Key{key})[0]
	if found.Err != nil {
		t.Fatal(found.Err)
	}
	return found.Series
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestObserveDescribesSeriesFromTheWholeSet(t *testing.T) {
	imported := time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
	observations := datasettest.Dataset(t, data{
		Info:   dataset.Info{CreatedAt: imported},
		Series: people(stat.Facet{Source: "Census"}, values{"2020": 2, "2019": 1}),
	})
	catalogue, err := datasettest.Build(t, dataset.Info{}, func(w *dataset.Writer) error {
		return errors.Join(
			w.AddVariable(stat.Variable{DCID: "Count_Person", Name: "Population", Unit: "Head"}),
			w.AddPlace(stat.Place{DCID: "country/KEN", Name: "Kenya"}),
			w.AddUnit("Head", "heads"), w.AddProvenance("Census", "https://example.org"))
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range []*dataset.Set{dataset.NewSet(observations, catalogue), dataset.NewSet(catalogue, observations)} {
		equal(t, observe(t, set, kenyaPeople), []stat.Series{{
			Variable: stat.Ref{DCID: "Count_Person", Name: "Population"}, Place: stat.Ref{DCID: "country/KEN", Name: "Kenya"},
			Facet:  stat.Facet{Source: "Census", URL: "https://example.org", Unit: "Head", UnitLabel: "heads", Origin: stat.OriginImport},
			Points: []stat.Point{{Date: "2019", Value: 1}, {Date: "2020", Value: 2}}, RetrievedAt: imported,
		}})
	}
}

func TestNewerRowsSupersede(t *testing.T) {
	census, survey, old := stat.Facet{Source: "census"}, stat.Facet{Source: "survey"}, stat.Facet{Source: "old"}
	for name, c := range map[string]struct {
		datasets []data
		want     map[string]values
	}{
		"an import replaces the snapshot's period, whatever its facet": {
			[]data{{Info: builtIn, Series: people(old, values{"2018": 1, "2019": 2})}, {Series: people(census, values{"2019": 3})}},
			map[string]values{"old": {"2018": 1}, "census": {"2019": 3}},
		},
		"a snapshot series that is wholly replaced goes": {
			[]data{{Info: builtIn, Series: people(old, values{"2019": 2})}, {Series: people(census, values{"2019": 3})}},
			map[string]values{"census": {"2019": 3}},
		},
		"a month does not replace its year": {
			[]data{{Info: builtIn, Series: people(old, values{"2019": 2})}, {Series: people(census, values{"2019-01": 3})}},
			map[string]values{"old": {"2019": 2}, "census": {"2019-01": 3}},
		},
		"a quarter replaces itself under another of its months": {
			[]data{
				{Info: builtIn, Series: people(stat.Facet{Source: "old", Period: "P3M"}, values{"2019-01": 2})},
				{Series: people(stat.Facet{Source: "census", Period: "P3M"}, values{"2019-03": 3})},
			},
			map[string]values{"census": {"2019-03": 3}},
		},
		"a later import revises and extends the same facet": {
			[]data{{Series: people(census, values{"2018": 1, "2019": 2})}, {Series: people(census, values{"2019": 3, "2020": 4})}},
			map[string]values{"census": {"2018": 1, "2019": 3, "2020": 4}},
		},
		"imports of different facets stand side by side": {
			[]data{{Series: people(census, values{"2019": 2})}, {Series: people(survey, values{"2019": 3})}},
			map[string]values{"census": {"2019": 2}, "survey": {"2019": 3}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := map[string]values{}
			for _, s := range observe(t, datasettest.Set(t, c.datasets...), kenyaPeople) {
				got[s.Facet.Source] = values{}
				for _, p := range s.Points {
					got[s.Facet.Source][p.Date] += p.Value
				}
			}
			equal(t, got, c.want)
		})
	}
}

func TestImportedEntriesJoinBuiltInOnes(t *testing.T) {
	set := datasettest.Set(t, data{
		Info:      builtIn,
		Variables: []stat.Variable{{DCID: "v", Name: "Population", Sentences: []string{"people"}}},
		Places:    []stat.Place{{DCID: "p", Name: "Kenya", Types: []string{"Country"}}},
		Topics:    []stat.Topic{{DCID: "t", Name: "People", Members: []string{"v"}}},
	}, data{
		Variables: []stat.Variable{{DCID: "v", Name: "Residents", Sentences: []string{"people"}}, {DCID: "v", NoPerCapita: true}},
		Places:    []stat.Place{{DCID: "p", Name: "Republic of Kenya", Parents: []string{"africa"}, Population: 5}},
		Topics:    []stat.Topic{{DCID: "t", Members: []string{"w", "v"}}, {DCID: "u"}},
	})
	variable, _, variableErr := set.Variable("v")
	place, _, placeErr := set.Place("p")
	topic, _, topicErr := set.Topic("t")
	_, known, unknownErr := set.Variable("nothing")
	if err := errors.Join(variableErr, placeErr, topicErr, unknownErr); err != nil || known {
		t.Fatalf("error %v, unknown variable found: %v", err, known)
	}
	equal(t, variable, stat.Variable{DCID: "v", Name: "Population", Sentences: []string{"people", "Residents"}, NoPerCapita: true})
	equal(t, place, stat.Place{
		DCID: "p", Name: "Kenya", Types: []string{"Country"}, Parents: []string{"africa"}, Population: 5, Aliases: []string{"Republic of Kenya"},
	})
	equal(t, topic, stat.Topic{DCID: "t", Name: "People", Members: []string{"v", "w"}})
	var topics []stat.Topic
	for topic, err := range set.Topics() {
		if err != nil {
			t.Fatal(err)
		}
		topics = append(topics, topic)
	}
	equal(t, topics, []stat.Topic{topic, {DCID: "u"}})
}

func TestChildren(t *testing.T) {
	set := datasettest.Set(t, data{Places: []stat.Place{
		{DCID: "b", Types: []string{"County"}, Parents: []string{"state", "country"}},
		{DCID: "city", Types: []string{"City"}, Parents: []string{"b", "state", "country"}},
		{DCID: "c", Types: []string{"County"}},
	}}, data{Places: []stat.Place{
		{DCID: "a", Types: []string{"City", "County"}, Parents: []string{"state", "country"}},
		{DCID: "b", Types: []string{"County"}, Parents: []string{"state"}},
		{DCID: "c", Parents: []string{"country"}},
	}})
	children, err := set.Children("country", "County")
	if err != nil {
		t.Fatal(err)
	}
	var dcids []string
	for _, p := range children {
		dcids = append(dcids, p.DCID)
	}
	equal(t, dcids, []string{"a", "b", "c"})
}

func TestCoverage(t *testing.T) {
	set := datasettest.Set(t,
		data{Series: people(stat.Facet{Source: "a"}, values{"2001": 1, "2020": 2})},
		data{Series: people(stat.Facet{Source: "b"}, values{"1999-06": 1, "2020-06": 2})})
	if span, ok, err := set.Coverage(kenyaPeople); span != (stat.Span{From: "1999-06", To: "2020"}) || !ok || err != nil {
		t.Errorf("Coverage = %v, %v, %v", span, ok, err)
	}
	if _, ok, err := set.Coverage(stat.Key{Variable: "Count_Person", Place: "Earth"}); ok || err != nil {
		t.Errorf("Coverage of another place = %v, %v", ok, err)
	}
	for variable, want := range map[string]bool{"Count_Person": true, "Count": false} {
		if got, err := set.HasData(variable); got != want || err != nil {
			t.Errorf("HasData(%s) = %v, %v", variable, got, err)
		}
	}
}

func TestAFailedLookupIsNotNoData(t *testing.T) {
	set := datasettest.Set(t, data{Series: people(stat.Facet{}, values{"2020": 1})})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if found := set.Observe(cancelled, []stat.Key{kenyaPeople}); !errors.Is(found[0].Err, context.Canceled) {
		t.Errorf("cancelled: %+v", found)
	}
	if err := set.Datasets()[0].Close(); err != nil {
		t.Fatal(err)
	}
	if found := set.Observe(t.Context(), []stat.Key{kenyaPeople}); found[0].Err == nil {
		t.Errorf("closed: %+v", found)
	}
}
