package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"rigor/rig"
	"rigor/rig/rigtest"
)

func TestAnAnswerIsSettledReplayedAndCompared(t *testing.T) {
	const reply = `Narnia has [DC("population of Narnia") --> "4,000"] people. Kenya had 30 million people in 2019. Both are <b>very</b> pleasant places.`
	engine := realEngine(t, rigtest.Scripted(t, reply, "stop"))
	handler := handlerFor(t, engine, Options{})
	send := func(method, path, body string, status int, phrases ...string) *httptest.ResponseRecorder {
		t.Helper()
		w, r := httptest.NewRecorder(), request(method, path, body)
		if !strings.HasPrefix(path, "/api") {
			r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		}
		handler.ServeHTTP(w, r)
		expect(t, w, status, phrases...)
		return w
	}
	report, err := engine.Ask(t.Context(), rig.AskRequest{Question: "What was the population of Kenya in 2019?"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	page := "/reports/" + report.ID
	send("GET", page, "", http.StatusOK, "Timeline", "Statements without a number", "Both are &lt;b&gt;very", "Settle it yourself")

	send("POST", "/api/v1"+page+"/claims/1/settle", `{"verdict": "verified"}`, http.StatusBadRequest, "has settled")
	send("POST", "/api/v1"+page+"/claims/0/settle", `{"verdict": "contradicted"}`, http.StatusOK, `"decision":{"verdict":"contradicted"`)
	send("POST", page+"/figures/1/settle", "verdict=verified&note=I+counted", http.StatusSeeOther)
	send("GET", page, "", http.StatusOK, "Settled as verified by a person", "I counted")

	send("POST", "/api/v1"+page+"/replay", "", http.StatusOK, `"replay":{"live":false,"changes":[]}`)
	send("POST", "/api/v1"+page+"/replay", `{"live": true}`, http.StatusOK, `"replay":{"live":true,"changes":[]}`)
	send("POST", page+"/replay", "live=true", http.StatusOK, "what the sources say now")

	compared := send("POST", page+"/compare", "", http.StatusSeeOther).Header().Get("Location")
	send("GET", compared, "", http.StatusOK, ">RIG<", ">RAG<", ">Baseline<")
	send("GET", "/compare", "", http.StatusBadRequest)
	send("GET", "/metrics", "", http.StatusOK, `rigor_step_duration_seconds_count{step="lookup"}`, `step="first_token"`)
}
