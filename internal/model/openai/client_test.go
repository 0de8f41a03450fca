package openai

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rigor/internal/model"
	"rigor/stat"
)

const key = "sk-test-secret"

var hello = model.Request{Messages: model.Plain("hello")}

// A script is a server that answers each chat request with its next reply, and the last one ever after.
type script struct {
	*httptest.Server
	mu     sync.Mutex
	bodies []map[string]any
}

func serve(t *testing.T, list string, replies ...http.HandlerFunc) *script {
	s := &script{}
	mux := http.NewServeMux()
	if list != "" {
		mux.HandleFunc("GET /v1/models", status(http.StatusOK, `{"data":[`+list+`]}`))
	}
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		var body map[string]any
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil || r.Header.Get("Authorization") != "Bearer "+key {
			t.Errorf("bad request: %v, %v", err, r.Header)
		}
		s.mu.Lock()
		s.bodies = append(s.bodies, body)
		reply := replies[min(len(s.bodies), len(replies))-1]
		s.mu.Unlock()
		reply(w, r)
	})
	s.Server = httptest.NewServer(mux)
	t.Cleanup(s.Close)
	return s
}

func (s *script) client(t *testing.T, opts Options) *Client {
	opts.URL, opts.Key = s.URL+"/v1/", key
	c, err := New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func ownedBy(owner string) string { return `{"id":"m","owned_by":"` + owner + `"}` }

func status(code int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(code)
		fmt.Fprint(w, body)
	}
}

func events(data ...string) http.HandlerFunc {
	return status(http.StatusOK, ": ping\n\ndata: "+strings.Join(data, "\n\ndata: ")+"\n\n")
}

func text(s string) string { return fmt.Sprintf(`{"choices":[{"delta":{"content":%q}}]}`, s) }
func finish(reason string) string {
	return `{"choices":[{"delta":{"content":null},"finish_reason":"` + reason + `"}]}`
}

var hi = events(text("Hi"), `{"choices":[]}`, text(" there"), finish("stop"), "[DONE]")

func TestRepliesAndFaults(t *testing.T) {
	busy := status(http.StatusServiceUnavailable, "busy")
	for name, c := range map[string]struct {
		replies           []http.HandlerFunc
		text, finish, err string
		requests          int
	}{
		"natural end":  {[]http.HandlerFunc{hi}, "Hi there", model.FinishStop, "", 1},
		"token limit":  {[]http.HandlerFunc{events(text("Hi"), finish("length"))}, "Hi", model.FinishLength, "", 1},
		"cut":          {[]http.HandlerFunc{events(text("Hi"))}, "Hi", "", "broke off", 1},
		"no finish":    {[]http.HandlerFunc{events(text("Hi"), "[DONE]")}, "Hi", "", "broke off", 1},
		"filtered":     {[]http.HandlerFunc{events(text("Hi"), finish("content_filter"))}, "Hi", "", "content_filter", 1},
		"late error":   {[]http.HandlerFunc{events(text("Hi"), `{"error":{"message":"no memory"}}`), hi}, "Hi", "", "no memory", 1},
		"early error":  {[]http.HandlerFunc{events(`{"error":{"message":"no memory"}}`), hi}, "Hi there", model.FinishStop, "", 2},
		"busy a while": {[]http.HandlerFunc{busy, hi}, "Hi there", model.FinishStop, "", 2},
		"busy":         {[]http.HandlerFunc{busy}, "", "", "503 (busy)", maxTries},
		"no quota":     {[]http.HandlerFunc{status(429, `{"error":{"message":"pay","code":"insufficient_quota"}}`)}, "", "", "429 (pay)", 1},
		"array error":  {[]http.HandlerFunc{status(400, `[{"error":{"message":"Unknown name"}}]`)}, "", "", "400 (Unknown name)", 1},
		"echoed key":   {[]http.HandlerFunc{status(401, "bad\x1b key "+key)}, "", "", "(bad key [key])", 1},
		"not chat":     {[]http.HandlerFunc{events("<html>")}, "", "", "other than a chat reply", 1},
		"long wait": {[]http.HandlerFunc{func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}}, "", "", "429", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := serve(t, ownedBy("someone"), c.replies...)
			got, err := model.Collect(s.client(t, Options{}).Stream(t.Context(), hello))
			if got.Text != c.text || got.Finish != c.finish || len(s.bodies) != c.requests {
				t.Errorf("got %+v after %d requests", got, len(s.bodies))
			}
			if failed := c.err != ""; (err != nil) != failed || errors.Is(err, stat.ErrUnavailable) != failed ||
				!strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("got the error %v, want %q", err, c.err)
			}
		})
	}
}

func TestEachServerGetsOnlyWhatItTakes(t *testing.T) {
	const shared = "messages model stream temperature "
	for kind, want := range map[string]string{
		"unknown":                           shared + "max_tokens",
		"generativelanguage.googleapis.com": shared + "max_tokens",
		"api.openai.com":                    shared + "max_completion_tokens logprobs",
		"library":                           shared + "max_tokens logprobs",
		"llamacpp":                          shared + "max_tokens logprobs logit_bias chat_template_kwargs timings_per_token",
		"vllm":                              shared + "max_tokens logprobs continue_final_message add_generation_prompt",
	} {
		s := serve(t, ownedBy(kind), hi)
		c := s.client(t, Options{Model: "m"})
		c.host = kind
		req := model.Request{Messages: model.Plain("<|im_end|>"), MaxTokens: 9}
		if c.Capabilities().Prefill {
			req.Prefill = "So"
		}
		if c.Capabilities().Bias {
			req.Bias = map[string]float64{"[": 2}
		}
		if _, err := model.Collect(c.Stream(t.Context(), req)); err != nil {
			t.Fatal(err)
		}
		if got := slices.Sorted(maps.Keys(s.bodies[0])); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("%s got %v", kind, got)
		}
		if sent := fmt.Sprint(s.bodies[0]["messages"]); strings.Contains(sent, "<|im_end|>") || !strings.Contains(sent, req.Prefill) {
			t.Errorf("%s got %s", kind, sent)
		}
	}
}

func TestAPrefillIsRefusedWhereItWouldBeIgnored(t *testing.T) {
	s := serve(t, ownedBy("someone"), hi)
	_, err := model.Collect(s.client(t, Options{}).Stream(t.Context(), model.Request{Messages: hello.Messages, Prefill: "So"}))
	if !errors.Is(err, stat.ErrInvalid) || len(s.bodies) > 0 {
		t.Errorf("got %v after %d requests", err, len(s.bodies))
	}
}

func TestAnEchoedPrefillIsDropped(t *testing.T) {
	s := serve(t, ownedBy("llamacpp"), events(text("So it"), text("So"), finish("stop")))
	got, err := model.Collect(s.client(t, Options{}).Stream(t.Context(), model.Request{Messages: hello.Messages, Prefill: "So"}))
	if got.Text != " itSo" || err != nil {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestAFieldThatTheModelRefusesIsDropped(t *testing.T) {
	s := serve(t, ownedBy("library"), status(400, "Unsupported value: 'temperature'"), status(403, "logprobs are not allowed"), hi)
	got, err := model.Collect(s.client(t, Options{}).Stream(t.Context(), hello))
	if last := s.bodies[len(s.bodies)-1]; got.Text != "Hi there" || err != nil || len(last) != 3 {
		t.Errorf("got %q, %v for %v", got.Text, err, last)
	}
}

func TestTokensKeepPartsOfCharacters(t *testing.T) {
	s := serve(t, ownedBy("vllm"), events(`{"choices":[{"delta":{"content":"aé"},"finish_reason":"stop","logprobs":{"content":[`+
		`{"token":"a","logprob":-1,"bytes":null},{"token":"?","logprob":-2,"bytes":[195]},{"token":"?","logprob":-3,"bytes":[169]}]}}]}`))
	got, err := model.Collect(s.client(t, Options{}).Stream(t.Context(), hello))
	want := []model.Token{{Text: "a", LogProb: -1}, {Text: "\xc3", LogProb: -2}, {Text: "\xa9", LogProb: -3}}
	if !reflect.DeepEqual(got.Tokens, want) || err != nil {
		t.Errorf("got %v, %v", got.Tokens, err)
	}
}

func TestChoosingTheModel(t *testing.T) {
	for _, c := range []struct{ list, given, name, err string }{
		{ownedBy("vllm"), "", "m", ""},
		{"", "named", "named", ""},
		{`{"id":"b"},{"id":"a"}`, "b", "b", ""},
		{`{"id":"b"},{"id":"a"}`, "", "", "choose one with --model: a, b"},
		{" ", "", "", "has no model"},
		{"", "", "", "ends in /v1"},
	} {
		client := serve(t, c.list, hi).client(t, Options{Model: c.given})
		_, err := model.Collect(client.Stream(t.Context(), hello))
		if client.Name() != c.name || (err != nil) != (c.err != "") || !strings.Contains(fmt.Sprint(err), c.err) {
			t.Errorf("%+v: got %q, %v", c, client.Name(), err)
		}
	}
}

func TestAServerThatIsDownIsNamedWithoutItsPassword(t *testing.T) {
	s := serve(t, "")
	s.Close()
	c, _ := New(Options{URL: "http://me:" + key + "@" + s.Listener.Addr().String() + "/v1", Model: "m"})
	_, err := model.Collect(c.Stream(t.Context(), hello))
	if !errors.Is(err, stat.ErrUnavailable) || !strings.Contains(err.Error(), s.URL+"/v1 cannot be reached") || strings.Contains(err.Error(), key) {
		t.Errorf("got %v", err)
	}
}

func TestBadURLsAreRefused(t *testing.T) {
	for _, url := range []string{"", "localhost:8080/v1", "127.0.0.1:8080", "ftp://localhost/v1", "http://"} {
		if _, err := New(Options{URL: url}); !errors.Is(err, stat.ErrInvalid) {
			t.Errorf("%q: got %v", url, err)
		}
	}
}

// hanging writes one word and then waits for the client to go.
func hanging(gone chan<- struct{}) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		events(text("Hi"))(w, r)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
		close(gone)
	}
}

func TestLeavingTheLoopStopsTheServer(t *testing.T) {
	gone := make(chan struct{})
	for range serve(t, ownedBy("vllm"), hanging(gone)).client(t, Options{}).Stream(t.Context(), hello) {
		break
	}
	<-gone
}

func TestASilentServerTimesOut(t *testing.T) {
	c := serve(t, ownedBy("vllm"), hanging(make(chan struct{}))).client(t, Options{IdleTimeout: 200 * time.Millisecond})
	if _, err := model.Collect(c.Stream(t.Context(), hello)); !errors.Is(err, stat.ErrUnavailable) || !strings.Contains(err.Error(), "wrote nothing") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(text("Hi"))
	f.Add(finish(key))
	f.Add(`{"error":"` + key + `"}`)
	c, _ := New(Options{URL: "http://127.0.0.1/v1", Key: key})
	f.Fuzz(func(t *testing.T, data string) {
		if _, err := c.decode(data); err != nil && (!errors.Is(err, stat.ErrUnavailable) || strings.Contains(err.Error(), key)) {
			t.Errorf("got %v", err)
		}
	})
}
