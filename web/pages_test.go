package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"rigor/rig"
	"rigor/stat"
)

func expectRedirect(t *testing.T, w *httptest.ResponseRecorder, to string) {
	t.Helper()
	if got := w.Header().Get("Location"); w.Code != http.StatusSeeOther || got != to {
		t.Errorf("%d to %q, want a redirect to %q", w.Code, got, to)
	}
}

func TestTheBoxWorksAsAPlainForm(t *testing.T) {
	engine := newFake()
	expectRedirect(t, serve(t, engine, request("POST", "/check", "text=one%0D%0Atwo&as_of=2021-03-04")), "/reports/r1")
	if want := (rig.CheckRequest{Text: "one\ntwo", AsOf: "2021-03-04"}); engine.checked != want {
		t.Errorf("checked %+v, want %+v", engine.checked, want)
	}
	expectRedirect(t, serve(t, engine, request("POST", "/ask", "text=why")), "/reports/r1")
	expectRedirect(t, serve(t, engine, upload("/check", "draft.md", "A draft.")), "/reports/r1")
	if engine.asked.Question != "why" || engine.checked.Text != "A draft." {
		t.Errorf("asked %+v and checked %+v", engine.asked, engine.checked)
	}
	expect(t, serve(t, engine, upload("/ask", "draft.md", "A draft.")), 400, "press Check")
}

func TestARefusedTextStaysInTheBox(t *testing.T) {
	engine := &fakeEngine{err: stat.Errorf(stat.ErrUnavailable, "the model server is down")}
	expect(t, serve(t, engine, request("POST", "/ask", "text=my+question&discard=true")), 503, "The model server is down.", "my question</textarea>", " checked>")
}

func TestADraftThatIsNotKeptOffersNothingThatNeedsKeeping(t *testing.T) {
	for _, accept := range []string{"text/html", eventStream} {
		w := serve(t, newFake(), request("POST", "/check", "text=x&discard=true", "Accept", accept))
		expect(t, w, 200, "Not kept", "The census counted fewer.")
		if strings.Contains(w.Body.String(), "/reports/") || !strings.Contains(w.Header().Get("Cache-Control"), "no-store") {
			t.Errorf("for %s the draft links to a report, or may be cached: %v", accept, w.Header())
		}
	}
}

func TestTheReportPage(t *testing.T) {
	expect(t, serve(t, newFake(), request("GET", "/reports/r1", "")), 200,
		"<span>12 million</span>", "Contradicted", "<ins>3.9 million</ins>", "3.9 million · 2020", "3,900,000",
		`href="https://example.org/census"`, "CC0", "data-chart=", `<option value="Count_Person_Female">`, "export?format=csv")
	expect(t, serve(t, newFake(), request("GET", "/reports/gone", "", "Accept", "text/html")), 404, "<h1>Not Found</h1>", "There is no report")
}

func TestWordsStayWords(t *testing.T) {
	const script = `"><script>alert(1)</script>`
	engine := newFake()
	claim := &engine.report.Claims[0]
	engine.report.Text, engine.report.CheckedText, engine.report.Question = strings.Repeat(script, 2), script, script
	claim.Explanation, claim.Phrase.Text, claim.Revision.Text, claim.Query.Candidates[1].Name = script, script, script, script
	claim.Evidence.Source, claim.Evidence.PlaceName, claim.Evidence.URL = script, script, "javascript:alert(1)"
	engine.answer.Rows, engine.history = []stat.Evidence{*claim.Evidence}, []stat.Summary{{ID: "r1", Title: script}}
	for _, path := range []string{"/reports/r1", "/history", "/explore?q=%3Cscript%3E"} {
		w := serve(t, engine, request("GET", path, ""))
		expect(t, w, 200, "&lt;script&gt;")
		if page := w.Body.String(); strings.Contains(page, "<script>") || strings.Contains(page, "javascript:") {
			t.Errorf("%s lets a script through", path)
		}
	}
}

func TestCorrectingAMatch(t *testing.T) {
	engine := newFake()
	expectRedirect(t, serve(t, engine, request("POST", "/reports/r1/figures/1", "variable=v&place=listed&place_name=+typed&date=2010")), "/reports/r1?figure=1#figure-1")
	if want := (rig.Correction{Variable: "v", Place: "typed", Date: "2010"}); engine.corrected != 0 || engine.correction != want {
		t.Errorf("corrected %d with %+v", engine.corrected, engine.correction)
	}
	engine.err = stat.Errorf(stat.ErrInvalid, "no place is called that")
	expect(t, serve(t, engine, request("POST", "/reports/r1/figures/1", "place_name=x")), 400, "contradicted open", "No place is called that.")
}

func TestTheHistoryPage(t *testing.T) {
	engine := newFake()
	expect(t, serve(t, engine, request("GET", "/history", "")), 200, "No reports yet")
	for i := historyPageSize + 1; i > 0; i-- {
		engine.history = append(engine.history, stat.Summary{ID: fmt.Sprintf("r%02d", i), Tally: stat.Tally{Contradicted: i}})
	}
	expect(t, serve(t, engine, request("GET", "/history", "")), 200, "26 contradicted", "/history?before=r02")
	expect(t, serve(t, engine, request("GET", "/history?before=r02", "")), 200, "/reports/r01/delete", "Newest")
	expectRedirect(t, serve(t, engine, request("POST", "/reports/r01/delete", "")), "/history")
	if engine.deleted != "r01" {
		t.Errorf("deleted %q", engine.deleted)
	}
}

func TestExplore(t *testing.T) {
	engine := newFake()
	expect(t, serve(t, engine, request("GET", "/explore?q=a%26b", "")), 200, "Population: Ruritania", "3,900,000", "One figure", "/explore.csv?q=a%26b")
	engine.answer.Rows[0].PlaceName = "=1+1"
	expect(t, serve(t, engine, request("GET", "/explore.csv?q=x", "")), 200, "'=1+1", "3900000")

	engine.answer.Rows, engine.answer.Query.Variables = nil, nil
	engine.answer.Reason, engine.answer.Explanation = stat.ReasonNoVariable, "Nothing measures that."
	expect(t, serve(t, engine, request("GET", "/explore?q=x", "")), 200, "No measure matches", "Nothing measures that.", "Female population")
	expectProblem(t, serve(t, engine, request("GET", "/explore.csv?q=x", "")), 404, "Nothing measures that.")
}

func TestPagesUseOnlyTheirOwnFiles(t *testing.T) {
	expect(t, serve(t, newFake(), request("GET", "/about", "")), 200, "Data page")
	links := regexp.MustCompile(`<(?:link|script)[^>]* (?:href|src)="([^"]+)"`).FindAllStringSubmatch(serve(t, newFake(), request("GET", "/", "")).Body.String(), -1)
	if len(links) == 0 {
		t.Fatal("the home page links to no file")
	}
	for _, link := range links {
		if w := serve(t, newFake(), request("GET", link[1], "")); w.Code != 200 || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %d %v", link[1], w.Code, w.Header())
		}
	}
	expectProblem(t, serve(t, newFake(), request("GET", "/assets/any/css/", "")), 404, "no such file")
}
