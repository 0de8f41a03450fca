package web

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"

	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/web/view"
)

func TestMain(m *testing.M) { rigtest.Main(m) }

// realEngine has the built-in data and no encoder, as on a first start with no network.
func realEngine(t *testing.T, model rig.ModelConfig) *rig.Engine {
	config := rigtest.Offline(t)
	config.Model = model
	return rigtest.Open(t, config)
}

func TestTheExamplesWorkOnTheBuiltInData(t *testing.T) {
	engine := realEngine(t, rig.ModelConfig{})
	handler := handlerFor(t, engine, Options{})
	examples, err := view.Examples()
	if err != nil {
		t.Fatal(err)
	}
	get := func(path string, phrases ...string) {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, request("GET", path, ""))
		expect(t, w, http.StatusOK, phrases...)
	}
	for _, example := range examples.Check {
		report, err := engine.Check(t.Context(), rig.CheckRequest{Text: example.Text})
		if tally := report.Tally(); err != nil || tally.Verified == 0 || tally.Contradicted == 0 {
			t.Fatalf("%s: %+v, %v; want a mix of verdicts", example.Title, tally, err)
		}
		for _, claim := range report.Claims {
			if claim.Evidence == nil {
				t.Errorf("%s: %q has no evidence: %s", example.Title, claim.Text, claim.Explanation)
			}
		}
		get(view.ReportURL(report.ID), "<ins>", "data-chart")
	}
	for _, example := range slices.Concat(examples.Ask, examples.Explore) {
		if answer, err := engine.Query(t.Context(), example.Text); err != nil || answer.Reason != "" {
			t.Errorf("%s: %s %v", example.Text, answer.Explanation, err)
		}
		get("/explore?q="+url.QueryEscape(example.Text), "Download CSV")
	}
}
