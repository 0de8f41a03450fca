package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"rigor/rig"
	"rigor/stat"
)

const (
	eventStream      = "text/event-stream"
	progressInterval = 250 * time.Millisecond
)

type textEvent struct {
	Text string `json:"text"`
}

// stream sends work's events as they come, and then its result as the event "report".
// A failure is an HTTP status until the first event, and the event "error" after it.
func (s *server) stream(c *gin.Context, work func(emit func(rig.Event)) (any, error)) {
	out := &eventWriter{c: c}
	result, err := func() (any, error) {
		defer s.relayProgress(out)()
		return work(out.emit)
	}()
	switch {
	case err == nil:
		out.send("report", result)
	case c.Writer.Written():
		out.send("error", s.problemOf(err))
	default:
		s.fail(c, err)
	}
}

// relayProgress sends the engine's downloads whenever they change, until stop is called.
func (s *server) relayProgress(out *eventWriter) (stop func()) {
	done := make(chan struct{})
	var relay sync.WaitGroup
	relay.Go(func() {
		var sent []stat.Progress
		for ticks := time.Tick(progressInterval); ; {
			select {
			case <-done:
				return
			case <-ticks:
			}
			if now := s.currentActivity(); !slices.Equal(now.Tasks, sent) {
				out.send("progress", now)
				sent = now.Tasks
			}
		}
	})
	return func() {
		close(done)
		relay.Wait()
	}
}

// An eventWriter writes server-sent events, from any goroutine.
type eventWriter struct {
	mu sync.Mutex
	c  *gin.Context
}

func (w *eventWriter) emit(e rig.Event) {
	if e.Text != "" {
		w.send("text", textEvent{e.Text})
	}
	if e.Claim != nil {
		w.send("claim", e.Claim)
	}
}

// send ignores a client that has gone: its request's context ends the work.
func (w *eventWriter) send(name string, data any) {
	line, err := json.Marshal(data)
	if err != nil {
		w.send("error", problem(http.StatusInternalServerError, "The %s event cannot be written.", name))
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.c.Header("Content-Type", eventStream+"; charset=utf-8")
	// The space after a colon is optional, and gin leaves it out, but hand-written clients expect it.
	_, _ = fmt.Fprintf(w.c.Writer, "event: %s\ndata: %s\n\n", name, line)
	w.c.Writer.Flush()
}
