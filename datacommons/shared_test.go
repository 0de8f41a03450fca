//go:build shared

package datacommons_test

import (
	"context"
	"encoding/json"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rigor/datacommons"
	"rigor/datacommons/standin"
	"rigor/stat"
)

func replaying(t *testing.T) (*datacommons.Client, []standin.Recording) {
	recordings, err := standin.ReadRecordings(os.DirFS("../../shared/datacommons/recorded"))
	must(t, err)
	return connect(t, datacommons.Options{URL: standin.Start(t, standin.Options{Recordings: recordings}).URL}), recordings
}

func decoded[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	must(t, json.Unmarshal(text, &value))
	return value
}

// Each reply is fetched through the client, written out again and compared with its file, so that
// no field is lost, added or changed.
func TestEveryRecordedReplyIsDecodedWhole(t *testing.T) {
	_, recordings := replaying(t)
	if len(recordings) != 75 {
		t.Fatalf("found %d recordings", len(recordings))
	}
	for _, r := range recordings {
		// Both backends were recorded for some requests, so each reply has a server of its own.
		client := connect(t, datacommons.Options{URL: standin.Start(t, standin.Options{Recordings: []standin.Recording{r}}).URL})
		reply, err := fetch(t.Context(), t, client, r)
		must(t, err)
		again, err := json.Marshal(reply)
		must(t, err)
		if got, want := decoded[any](t, again), decoded[any](t, r.Reply); !cmp.Equal(got, want) {
			t.Errorf("%s: %.2000s", r.File, cmp.Diff(want, got))
		}
	}
}

func fetch(ctx context.Context, t *testing.T, client *datacommons.Client, r standin.Recording) (any, error) {
	switch path.Base(r.Endpoint) {
	case "observation":
		return client.Observation(ctx, decoded[datacommons.ObservationRequest](t, r.Body))
	case "node":
		return client.NodePage(ctx, decoded[datacommons.NodeRequest](t, r.Body))
	}
	byName, err := client.Resolve(ctx, decoded[datacommons.ResolveRequest](t, r.Body))
	var reply datacommons.ResolveReply
	for _, entity := range decoded[struct{ Entities []struct{ Node string } }](t, r.Reply).Entities {
		reply.Entities = append(reply.Entities, datacommons.Resolved{Node: entity.Node, Candidates: byName[entity.Node]})
	}
	return reply, err
}

func TestRecordedObservationsBecomeSeries(t *testing.T) {
	_, recordings := replaying(t)
	kept, dropped := 0, 0
	for _, r := range recordings {
		if path.Base(r.Endpoint) != "observation" {
			continue
		}
		var keys []stat.Key
		want := map[stat.Key][]stat.Point{}
		for variable, v := range decoded[datacommons.ObservationReply](t, r.Reply).ByVariable {
			for place, e := range v.ByEntity {
				key := stat.Key{Variable: variable, Place: place}
				keys = append(keys, key)
				for _, facet := range e.OrderedFacets {
					for _, o := range facet.Observations {
						if o.Date == "" || variable == "Median_Age_Person" && *o.Value <= 1 {
							dropped++
						} else {
							want[key] = append(want[key], stat.Point{Date: o.Date, Value: *o.Value})
						}
					}
				}
			}
		}
		got, err := answering(t, string(r.Reply)).Series(t.Context(), keys)
		must(t, err)
		for _, key := range keys {
			var points []stat.Point
			for _, series := range got[key] {
				points = append(points, series.Points...)
			}
			if kept += len(points); !slices.Equal(points, want[key]) {
				t.Errorf("%s, %v: got %v, want %v", r.File, key, points, want[key])
			}
		}
	}
	if kept != 31_108 || dropped != 6 {
		t.Errorf("kept %d observations and dropped %d", kept, dropped)
	}
}

func TestRecordedNodesBecomeEntries(t *testing.T) {
	client, _ := replaying(t)
	variables, err := client.Variables(t.Context(), []string{"Count_Person_Female", "foo", "test_var_1"})
	must(t, err)
	if v := variables["Count_Person_Female"]; len(variables) != 2 || v.PopulationType != "Person" || !cmp.Equal(v.Constraints, map[string]string{"gender": "Female"}) {
		t.Errorf("got %+v", variables)
	}
	counties, err := client.Children(t.Context(), "geoId/06", "County")
	if err != nil || len(counties) != 58 || counties[0].Name == "" || !slices.Equal(counties[0].Types, []string{"County"}) {
		t.Errorf("got %+v, %v", counties, err)
	}
}
