package web

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"rigor/internal/dataset"
	"rigor/rig"
	"rigor/stat"
)

// A fakeEngine gives what it is told to, and remembers the last request of each kind.
type fakeEngine struct {
	report  stat.Report
	answer  stat.Answer
	history []stat.Summary
	tasks   []stat.Progress
	err     error
	// work runs inside Ask and Query, before they return.
	work func(emit func(rig.Event))

	checked    rig.CheckRequest
	asked      rig.AskRequest
	deleted    string
	corrected  int
	correction rig.Correction
}

func (e *fakeEngine) kept(discard bool) (stat.Report, error) {
	report := e.report
	if discard {
		report.ID = ""
	}
	return report, e.err
}

func (e *fakeEngine) Check(_ context.Context, req rig.CheckRequest) (stat.Report, error) {
	e.checked = req
	return e.kept(req.Discard)
}

func (e *fakeEngine) Ask(_ context.Context, req rig.AskRequest, emit func(rig.Event)) (stat.Report, error) {
	e.asked = req
	if e.work != nil {
		e.work(emit)
	}
	return e.kept(req.Discard)
}

func (e *fakeEngine) Query(context.Context, string) (stat.Answer, error) {
	if e.work != nil {
		e.work(nil)
	}
	return e.answer, e.err
}

func (e *fakeEngine) Map(context.Context, string) (stat.Query, error) { return e.answer.Query, e.err }

func (e *fakeEngine) Report(_ context.Context, id string) (stat.Report, error) {
	if id != e.report.ID {
		return stat.Report{}, stat.Errorf(stat.ErrNotFound, "there is no report %q", id)
	}
	return e.report, nil
}

func (e *fakeEngine) History(_ context.Context, before string, limit int) ([]stat.Summary, error) {
	var page []stat.Summary
	for _, line := range e.history {
		if (before == "" || line.ID < before) && len(page) < limit {
			page = append(page, line)
		}
	}
	return page, e.err
}

func (e *fakeEngine) Delete(_ context.Context, id string) error {
	e.deleted = id
	return e.err
}

func (e *fakeEngine) Correct(_ context.Context, _ string, claim int, c rig.Correction) (stat.Report, error) {
	e.corrected, e.correction = claim, c
	return e.report, e.err
}

func (e *fakeEngine) Settle(context.Context, string, int, stat.Verdict, string) (stat.Report, error) {
	return e.report, e.err
}

func (e *fakeEngine) Replay(context.Context, string, bool) (stat.Report, error) {
	return e.report, e.err
}

func (e *fakeEngine) Activity() []stat.Progress { return e.tasks }
func (e *fakeEngine) Datasets() []dataset.Info {
	return []dataset.Info{{Name: "Test figures", Observations: 12345}}
}

// newFake holds a report and an answer about a place that does not exist.
func newFake() *fakeEngine {
	evidence := stat.Evidence{
		Variable: "Count_Person", VariableName: "Population", Place: "test/Ruritania", PlaceName: "Ruritania",
		Date: "2020", Value: 3_900_000, RetrievedAt: time.Unix(1e9, 0).UTC(),
		Facet: stat.Facet{Source: "Ruritanian census", URL: "https://example.org/census", Licence: "CC0"},
	}
	query := stat.Query{
		Template: stat.TemplatePoint, Date: "2020",
		Variables: []stat.Ref{{DCID: "Count_Person", Name: "Population"}}, Places: []stat.Ref{{DCID: "test/Ruritania", Name: "Ruritania"}},
		Candidates: []stat.Candidate{{DCID: "Count_Person", Name: "Population"}, {DCID: "Count_Person_Female", Name: "Female population"}},
	}
	figure := stat.Excerpt{Text: "12 million", Start: 14, End: 24}
	claim := stat.Claim{
		Excerpt: figure, Phrase: figure, Kind: stat.KindLevel, Query: query, Stated: stat.Stated{Value: new(12e6)},
		Judgement: stat.Judged(stat.ReasonDiffers, "The census counted fewer."),
		Revision:  &stat.Excerpt{Text: "3.9 million", Start: 14, End: 25},
	}
	claim.Evidence, claim.Official = &evidence, "3.9 million"
	claim.History = []stat.Point{{Date: "2010", Value: 3.5e6}, {Date: "2020", Value: 3.9e6}}
	return &fakeEngine{
		answer: stat.Answer{Query: query, Rows: []stat.Evidence{evidence}},
		report: stat.Report{
			ID: "r1", Status: stat.Complete, Claims: []stat.Claim{claim}, Unchecked: []stat.Unchecked{},
			Text: "Ruritania had 12 million people in 2020.", CheckedText: "Ruritania had 3.9 million people in 2020.",
		},
	}
}

func handlerFor(t testing.TB, engine Engine, options Options) http.Handler {
	t.Helper()
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	options.Jobs = cmp.Or[Queue](options.Jobs, idleQueue{})
	handler, err := New(engine, options)
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

// request makes what curl would send. Headers come as name, value, name, value.
func request(method, path, body string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, "http://localhost:8080"+path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func serve(t testing.TB, engine Engine, r *http.Request) *httptest.ResponseRecorder {
	t.Helper()
	w := httptest.NewRecorder()
	handlerFor(t, engine, Options{}).ServeHTTP(w, r)
	return w
}

func decode[T any](t testing.TB, body io.Reader) (value T) {
	t.Helper()
	if err := json.NewDecoder(body).Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

// expect fails unless the response has the status and holds each of the phrases.
func expect(t testing.TB, w *httptest.ResponseRecorder, status int, phrases ...string) {
	t.Helper()
	if w.Code != status {
		t.Fatalf("status %d, want %d: %.300s", w.Code, status, w.Body)
	}
	for _, phrase := range phrases {
		if !strings.Contains(w.Body.String(), phrase) {
			t.Errorf("the body lacks %q: %.2000s", phrase, w.Body)
		}
	}
}

func expectProblem(t testing.TB, w *httptest.ResponseRecorder, status int, detail string) {
	t.Helper()
	expect(t, w, status)
	if got := w.Header().Get("Content-Type"); got != "application/problem+json" {
		t.Errorf("content type %q, want problem details", got)
	}
	p := decode[struct {
		Status        int
		Title, Detail string
	}](t, w.Body)
	if p.Status != status || p.Title == "" || !strings.Contains(p.Detail, detail) {
		t.Errorf("problem %+v, want status %d and %q", p, status, detail)
	}
}
