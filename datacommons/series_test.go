package datacommons_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rigor/datacommons"
	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

var (
	kenyaPeople = stat.Key{Variable: "Count_Person", Place: "country/KEN"}
	kenyaAge    = stat.Key{Variable: "Median_Age_Person", Place: "country/KEN"}
)

const awkwardReply = `{"byVariable": {
	"Count_Person": {"byEntity": {"country/KEN": {"orderedFacets": [
		{"facetId": "1", "observations": [{"date": "2021", "value": 0}, {"date": "2020", "value": 7}, {"date": "2019"},
			{"value": 3}, {"date": "2018-W01", "value": 4}, {"date": "2017", "value": -666666666}]},
		{"facetId": "2", "observations": [{"date": "2020", "value": 8}]},
		{"facetId": "3", "observations": [{"date": "2020", "value": 9}]}]}}},
	"Median_Age_Person": {"byEntity": {"country/KEN": {"orderedFacets": [
		{"facetId": "1", "observations": [{"date": "2019", "value": 0}, {"date": "2020", "value": 1}]}]}}}},
	"facets": {"1": {"importName": "A", "provenanceUrl": "example.org/a", "observationPeriod": "Annual", "scalingFactor": "100", "new": 1},
		"2": {"importName": "B", "isDcAggregate": true}, "3": {"importName": "B", "isDcAggregate": true}}}`

func TestSeriesKeepZeroAndDropPlaceholders(t *testing.T) {
	got, err := answering(t, awkwardReply).Series(t.Context(), []stat.Key{kenyaPeople, kenyaAge})
	must(t, err)
	people := got[kenyaPeople]
	if len(people) != 3 || len(got[kenyaAge]) != 0 {
		t.Fatalf("got %+v", got)
	}
	if want := []stat.Point{{Date: "2020", Value: 7}, {Date: "2021", Value: 0}}; !slices.Equal(people[0].Points, want) {
		t.Errorf("got %v, want %v", people[0].Points, want)
	}
	if want := (stat.Facet{Source: "A", URL: "https://example.org/a", Period: "P1Y", ScalingFactor: "100", Origin: stat.OriginLive}); people[0].Facet != want {
		t.Errorf("got %+v", people[0].Facet)
	}
	if people[1].Facet.Derivation == "" || people[1].Facet.Margin == 0 || people[1].Facet == people[2].Facet {
		t.Errorf("got %+v and %+v, want two derived facets that can be told apart", people[1].Facet, people[2].Facet)
	}
	e := people[0].Evidence(people[0].Points[0])
	if e.URL != "https://datacommons.org/tools/timeline#place=country/KEN&statsVar=Count_Person&mh=%7B%22Count_Person%22%3A%221%22%7D" || e.SourceURL != "https://example.org/a" {
		t.Errorf("the evidence leads to %s and %s", e.URL, e.SourceURL)
	}
}

func TestASelfHostedSiteIsLinkedToItself(t *testing.T) {
	got := connect(t, datacommons.Options{URL: "https://example.org/core/api/"}).Link(stat.Key{Variable: "a&b", Place: "c d"}, "7")
	if want := "https://example.org/tools/timeline#place=c%20d&statsVar=a%26b&mh=%7B%22a%5Cu0026b%22%3A%227%22%7D"; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzSeries(f *testing.F) {
	f.Add(awkwardReply)
	var body atomic.Value
	client := connect(f, datacommons.Options{URL: serve(f, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body.Load()) })})
	f.Fuzz(func(t *testing.T, reply string) {
		body.Store(reply)
		got, _ := client.Series(t.Context(), []stat.Key{kenyaPeople})
		for _, series := range got[kenyaPeople] {
			_ = series.Points[0]
			for i, p := range series.Points {
				if !stat.ValidDate(p.Date) || i > 0 && series.Points[i-1].Date >= p.Date {
					t.Fatalf("got %v", series.Points)
				}
			}
		}
	})
}

func TestBatchesDrawFewNeedlessSeries(t *testing.T) {
	grid := func(crops, districts int, diagonal bool) (keys []stat.Key) {
		for crop := range crops {
			for district := range districts {
				if key, _ := standin.SampleYield(crop, district); !diagonal || crop == district {
					keys = append(keys, key)
				}
			}
		}
		return keys
	}
	for name, c := range map[string]struct {
		keys []stat.Key
		want int
	}{
		"ten claims":                  {grid(10, 10, true), 1},
		"forty claims":                {grid(40, 40, true), 4},
		"four measures of the states": {grid(4, 52, false), 1},
		"the counties":                {grid(1, 3200, false), 8},
		"the counties and one claim":  {append(grid(1, 3200, false), kenyaPeople), 9},
	} {
		if got := datacommons.Batches(c.keys); len(got) != c.want || len(slices.Concat(got...)) != len(c.keys) {
			t.Errorf("%s: got %d batches of %d keys", name, len(got), len(slices.Concat(got...)))
		}
	}
}

func TestBothKindsOfServiceDescribeAlike(t *testing.T) {
	sample := standin.Sample(1)
	for _, selfHosted := range []bool{false, true} {
		server := standin.Start(t, standin.Options{Data: datasettest.Set(t, sample), SelfHosted: selfHosted, PageSize: 2})
		client := connect(t, datacommons.Options{URL: server.URL})
		places, err := client.Places(t.Context(), []string{"town/tall", "nowhere"})
		must(t, err)
		variables, err := client.Variables(t.Context(), []string{"Count_Person_Female", "nothing"})
		must(t, err)
		town := stat.Place{DCID: "town/tall", Name: "Lamu", Types: []string{"City", "AdministrativeArea2"}, Parents: []string{"Earth", "africa", "country/KEN", "district/0"}}
		if diff := cmp.Diff(map[string]stat.Place{town.DCID: town}, places) + cmp.Diff(map[string]stat.Variable{"Count_Person_Female": sample.Variables[1]}, variables); diff != "" {
			t.Errorf("self-hosted %v: %s", selfHosted, diff)
		}
	}
}
