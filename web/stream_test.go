package web

import (
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"rigor/rig"
	"rigor/stat"
)

func TestStream(t *testing.T) {
	for name, c := range map[string]struct {
		err        error
		last, says string
	}{
		"finished":      {nil, "report", `"checked_text"`},
		"failed midway": {stat.Errorf(stat.ErrUnavailable, "the model stopped"), "error", `"status":503,"detail":"the model stopped"`},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				engine := newFake()
				engine.err, engine.tasks = c.err, []stat.Progress{{Task: "Downloading", Done: 1, Total: 2}}
				engine.work = func(emit func(rig.Event)) {
					time.Sleep(time.Minute)
					emit(rig.Event{Text: "one\n\nevent:report"})
					emit(rig.Event{Claim: &engine.report.Claims[0]})
				}
				w := serve(t, engine, request("POST", "/api/v1/ask", `{"question":"x","stream":true}`))
				expect(t, w, 200, `"task":"Downloading"`, `data: {"text":"one\n\nevent:report"}`, c.says)
				got := regexp.MustCompile(`(?m)^event:.*$`).FindAllString(w.Body.String(), -1)
				if want := []string{"event: progress", "event: text", "event: claim", "event: " + c.last}; !slices.Equal(got, want) {
					t.Errorf("events %q, want %q", got, want)
				}
			})
		})
	}
}
