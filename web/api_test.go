package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rigor/internal/export"
	"rigor/rig"
	"rigor/stat"
)

func TestBodiesAreExactlyTheCoresValues(t *testing.T) {
	engine := newFake()
	for _, c := range []struct {
		method, path, body string
		want               any
	}{
		{"POST", "/api/v1/check", `{"text":"x","unknown":1,"as_of":null}`, engine.report},
		{"POST", "/api/v1/ask", `{"question":"x"}`, engine.report},
		{"POST", "/api/v1/query", `{"question":"x"}`, engine.answer},
		{"POST", "/api/v1/map", `{"question":"x"}`, engine.answer.Query},
		{"GET", "/api/v1/reports/r1", "", engine.report},
		{"POST", "/api/v1/reports/r1/claims/0/correct", `{"date":"2010"}`, engine.report},
	} {
		w := serve(t, engine, request(c.method, c.path, c.body))
		want, _ := json.Marshal(c.want)
		if got := strings.TrimSpace(w.Body.String()); got != string(want) || !strings.HasPrefix(w.Header().Get("Content-Type"), "application/json") {
			t.Errorf("%s gave %s\n%s\nwant\n%s", c.path, w.Header().Get("Content-Type"), got, want)
		}
	}
}

func TestRequestsReachTheCore(t *testing.T) {
	engine := newFake()
	serve(t, engine, request("POST", "/api/v1/check", `{"text":"a+b&c","as_of":"2021","finder":"model","discard":true}`))
	if want := (rig.CheckRequest{Text: "a+b&c", AsOf: "2021", Finder: "model", Discard: true}); engine.checked != want {
		t.Errorf("checked %+v, want %+v", engine.checked, want)
	}
	serve(t, engine, request("POST", "/api/v1/ask", `{"question":"q","mode":"baseline","intervene":false,"discard":true}`))
	if want := (rig.AskRequest{Question: "q", Mode: "baseline", Intervene: new(false), Discard: true}); !reflect.DeepEqual(engine.asked, want) {
		t.Errorf("asked %+v, want %+v", engine.asked, want)
	}
	serve(t, engine, request("POST", "/api/v1/reports/r1/claims/3/correct", `{"variable":"v","place":"p","date":"d"}`))
	if want := (rig.Correction{Variable: "v", Place: "p", Date: "d"}); engine.correction != want || engine.corrected != 3 {
		t.Errorf("corrected %d with %+v", engine.corrected, engine.correction)
	}
	expect(t, serve(t, engine, request("DELETE", "/api/v1/reports/r1", "")), http.StatusNoContent)
	if engine.deleted != "r1" {
		t.Errorf("deleted %q", engine.deleted)
	}
}

func TestEachClassOfErrorHasItsStatus(t *testing.T) {
	for class, status := range map[error]int{stat.ErrInvalid: 400, stat.ErrNotFound: 404, stat.ErrTooLarge: 413, stat.ErrUnavailable: 503} {
		engine := &fakeEngine{err: stat.Errorf(class, "the cause")}
		expectProblem(t, serve(t, engine, request("POST", "/api/v1/check", `{"text":"x"}`)), status, "the cause")
		expectProblem(t, serve(t, engine, request("POST", "/api/v1/ask", `{"question":"x"}`)), status, "the cause")
		expectProblem(t, serve(t, engine, request("POST", "/api/v1/ask", `{"question":"x","stream":true}`)), status, "the cause")
	}
}

func TestFaultsAreLoggedAndNotShown(t *testing.T) {
	for _, engine := range []*fakeEngine{{err: errors.New("private cause")}, {work: func(func(rig.Event)) { panic("private cause") }}} {
		for _, body := range []string{`{"question":"x"}`, `{"question":"x","stream":true}`} {
			var log bytes.Buffer
			w := httptest.NewRecorder()
			handlerFor(t, engine, Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}).ServeHTTP(w, request("POST", "/api/v1/ask", body))
			if strings.Contains(w.Body.String(), "private") || !strings.Contains(log.String(), "private cause") {
				t.Errorf("body %q, log %q", w.Body, &log)
			}
			expectProblem(t, w, 500, "log")
		}
	}
}

func TestBadRequestsAreToldWhy(t *testing.T) {
	for _, c := range []struct {
		method, path, body string
		status             int
		detail             string
	}{
		{"POST", "/api/v1/check", `{"text":`, 400, "not valid JSON"},
		{"POST", "/api/v1/check", ``, 400, "body is required"},
		{"POST", "/api/v1/check", `{"text":5}`, 422, "body.text: expected string"},
		{"POST", "/api/v1/query", `{}`, 422, "question"},
		{"GET", "/api/v1/reports?limit=0", "", 422, "query.limit"},
		{"GET", "/api/v1/reports/none", "", 404, "no report"},
		{"GET", "/api/v1/reports/r1/export?format=xls", "", 400, "html, md, csv, json"},
		{"GET", "/api/v1/check", "", 405, "takes POST"},
		{"GET", "/api/v2", "", 404, "nothing at this address"},
	} {
		expectProblem(t, serve(t, newFake(), request(c.method, c.path, c.body)), c.status, c.detail)
	}
}

func upload(path, name, content string, fields ...string) *http.Request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	file, _ := form.CreateFormFile("file", name)
	_, _ = file.Write([]byte(content))
	_ = form.Close()
	return request("POST", path, body.String(), "Content-Type", form.FormDataContentType())
}

func TestAnUploadIsCheckedAsItsText(t *testing.T) {
	engine := newFake()
	expect(t, serve(t, engine, upload("/api/v1/check", "a.html", "<p>Six <b>million</b></p>", "as_of", "2020")), 200, `"claims"`)
	if strings.TrimSpace(engine.checked.Text) != "Six million" || engine.checked.AsOf != "2020" {
		t.Errorf("checked %+v", engine.checked)
	}
	expectProblem(t, serve(t, engine, upload("/api/v1/check", "a.bin", "\x00\x01")), 400, "not UTF-8 text")
	expectProblem(t, serve(t, engine, upload("/api/v1/check", "a.txt", "one", "text", "two")), 400, "both a text and a document")
}

func TestReportsArePaged(t *testing.T) {
	engine := &fakeEngine{history: []stat.Summary{{ID: "d"}, {ID: "c"}, {ID: "b"}, {ID: "a"}}}
	first := decode[reportList](t, serve(t, engine, request("GET", "/api/v1/reports?limit=2", "")).Body)
	last := decode[reportList](t, serve(t, engine, request("GET", "/api/v1/reports?limit=2&before="+first.Next, "")).Body)
	if got := slices.Concat(first.Reports, last.Reports); !slices.Equal(got, engine.history) || last.Next != "" {
		t.Errorf("pages %+v and %+v", first, last)
	}
	expect(t, serve(t, &fakeEngine{}, request("GET", "/api/v1/reports", "")), 200, `"reports":[]`)
}

func TestExportsAreDownloads(t *testing.T) {
	for _, format := range export.Formats {
		w := serve(t, newFake(), request("GET", "/api/v1/reports/r1/export?format="+format.Name, ""))
		expect(t, w, 200, "Ruritanian census")
		if h := w.Header(); h.Get("Content-Type") != format.MediaType || h.Get("Content-Disposition") != "attachment; filename=rigor-r1."+format.Name {
			t.Errorf("%s has the headers %v", format.Name, h)
		}
	}
}

func TestOpenAPIDescribesEveryJSONRoute(t *testing.T) {
	w := serve(t, newFake(), request("GET", "/openapi.json", ""))
	expect(t, w, 200, "text/event-stream", "multipart/form-data", "application/problem+json", `/Evidence"},{"type":"null"}`)
	paths := decode[struct{ Paths map[string]map[string]any }](t, w.Body).Paths
	for _, r := range new(server).routes() {
		path := regexp.MustCompile(`:(\w+)`).ReplaceAllString(r.path, "{$1}")
		if strings.HasPrefix(path, "/api/") && paths[path][strings.ToLower(r.method)] == nil {
			t.Errorf("%s %s is not described", r.method, path)
		}
	}
}

func TestAProbeMayAskForHealthWithHEAD(t *testing.T) {
	expect(t, serve(t, newFake(), request("HEAD", "/healthz", "")), 200)
}

func TestMetricsCountByRoute(t *testing.T) {
	handler := handlerFor(t, newFake(), Options{})
	for _, path := range []string{"/api/v1/reports/r1", "/api/v1/reports/r1", "/stray", "/healthz"} {
		handler.ServeHTTP(httptest.NewRecorder(), request("GET", path, ""))
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, request("GET", "/metrics", ""))
	expect(t, w, 200,
		`rigor_http_requests_total{method="GET",route="/api/v1/reports/:id",status="200"} 2`,
		`rigor_http_requests_total{method="any",route="unmatched",status="404"} 1`,
		`rigor_http_request_duration_seconds_count{method="GET",route="/healthz"} 1`)
}

// BenchmarkRoutes measures the door alone: the engine behind it does no work.
func BenchmarkRoutes(b *testing.B) {
	handler := handlerFor(b, newFake(), Options{})
	for route, field := range map[string]string{"query": "question", "check": "text"} {
		b.Run(route, func(b *testing.B) {
			body := fmt.Sprintf(`{%q:"population of Ruritania in 2020"}`, field)
			for b.Loop() {
				handler.ServeHTTP(httptest.NewRecorder(), request("POST", "/api/v1/"+route, body))
			}
		})
	}
}
