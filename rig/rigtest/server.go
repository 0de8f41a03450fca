package rigtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"rigor/internal/model"
	"rigor/rig"
)

// The kinds of server that a script can pass for.
const (
	// Hosted cannot resume a reply.
	Hosted = ""
	// LlamaCpp resumes, and takes a bias. VLLM only resumes.
	LlamaCpp, VLLM = "llamacpp", "vllm"
)

// A Prompt is one request to a scripted server.
type Prompt struct {
	// Question is the user's last message.
	Question, Prefill string
	Bias              [][2]any
}

// A Script says how a model server behaves.
type Script struct {
	Kind  string
	Reply func(Prompt) string
	// Split cuts a reply into tokens. The default gives words, and runs of punctuation.
	Split func(string) []string
	// Confidence gives a token's probability. The default is 1.
	Confidence func(token string) float64
	// Pace is the time that each token takes.
	Pace time.Duration
	// Finish is the finish reason, "stop" by default. With Cut, none is given; with Stall, the stream stays open.
	Finish     string
	Cut, Stall bool
}

// A Server plays a script.
type Server struct {
	Config rig.ModelConfig
	// Left hears of each stalled stream that its client closes.
	Left chan struct{}

	script  Script
	mu      sync.Mutex
	prompts []Prompt
}

// Serve starts a server that lasts as long as the test.
func Serve(tb testing.TB, script Script) *Server {
	s := &Server{script: script, Left: make(chan struct{}, 100)}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data":[{"id":"scripted","owned_by":%q}]}`, script.Kind)
	})
	routes.HandleFunc("POST /v1/chat/completions", s.chat)
	server := httptest.NewServer(routes)
	tb.Cleanup(server.Close)
	s.Config = rig.ModelConfig{URL: server.URL + "/v1", Name: "scripted"}
	return s
}

// Scripted starts a server that cannot resume, and always gives one reply and finish reason. With no reason, the stream is cut.
func Scripted(tb testing.TB, reply, finish string) rig.ModelConfig {
	return Serve(tb, Script{Reply: func(Prompt) string { return reply }, Finish: finish, Cut: finish == ""}).Config
}

// Prompts returns the requests so far.
func (s *Server) Prompts() []Prompt {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.prompts)
}

var wordsAndMarks = regexp.MustCompile(`(?s) ?[\pL\pN]+| ?[^\pL\pN\s]+|.`)

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Messages []model.Message
		Bias     [][2]any `json:"logit_bias"`
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	prompt := Prompt{Bias: body.Bias}
	for _, m := range body.Messages {
		if prompt.Prefill = m.Content; m.Role != model.RoleAssistant {
			prompt.Question, prompt.Prefill = m.Content, ""
		}
	}
	s.mu.Lock()
	s.prompts = append(s.prompts, prompt)
	s.mu.Unlock()

	reply := s.script.Reply(prompt)
	tokens := wordsAndMarks.FindAllString(reply, -1)
	if s.script.Split != nil {
		tokens = s.script.Split(reply)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	began := time.Now()
	for i, token := range tokens {
		time.Sleep(time.Until(began.Add(time.Duration(i+1) * s.script.Pace)))
		if r.Context().Err() != nil {
			return
		}
		s.send(w, token)
	}
	switch {
	case s.script.Stall:
		<-r.Context().Done()
		s.Left <- struct{}{}
	case !s.script.Cut:
		fmt.Fprintf(w, `data: {"choices":[{"delta":{},"finish_reason":%q}]}`+"\n\ndata: [DONE]\n\n", cmp.Or(s.script.Finish, "stop"))
	}
}

func (s *Server) send(w http.ResponseWriter, token string) {
	logProb := 0.0
	if s.script.Confidence != nil {
		logProb = math.Log(s.script.Confidence(token))
	}
	text, _ := json.Marshal(token) // Any string can be written.
	fmt.Fprintf(w, `data: {"choices":[{"delta":{"content":%s},"logprobs":{"content":[{"token":%[1]s,"logprob":%g}]}}]}`+"\n\n", text, logProb)
	_ = http.NewResponseController(w).Flush() // A client that has left is noticed at the next token.
}
