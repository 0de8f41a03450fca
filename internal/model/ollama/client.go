// Package ollama runs rigor's built-in model on an Ollama process of its own.
package ollama

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"net/http"
	"runtime"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"rigor/internal/model"
	"rigor/stat"
)

const (
	contextTokens    = 4096
	defaultMaxTokens = 1024
	// Without its tuning the model rambles for as long as it is let.
	maxBaseTokens = 400
	maxThreads    = 4
	// Requests wait their turn, so silence may be another's answer.
	idleTimeout = 2 * time.Minute
)

var capabilities = model.Capabilities{Prefill: true, LogProbs: true}

// A rawModel is a ChatML model in an Ollama server. It writes the template itself, since only a raw
// prompt is sure to be continued in mid-sentence.
type rawModel struct {
	api  *api.Client
	name string
}

func (m rawModel) stream(ctx context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	return model.Relay(ctx, "the built-in model", idleTimeout, func(ctx context.Context, emit func(model.Chunk) error) error {
		generate := m.request()
		generate.Prompt, generate.Raw, generate.Logprobs = chatML(req), true, true
		generate.Options["temperature"] = req.Temperature
		limit := cmp.Or(req.MaxTokens, defaultMaxTokens)
		if req.Base {
			limit = min(limit, maxBaseTokens)
		}
		generate.Options["num_predict"] = limit
		return explain(m.api.Generate(ctx, generate, func(resp api.GenerateResponse) error { return emit(chunk(resp)) }))
	})
}

// load brings the model into memory.
func (m rawModel) load(ctx context.Context) error {
	return m.api.Generate(ctx, m.request(), func(api.GenerateResponse) error { return nil })
}

// request has the settings that must not differ between requests, or Ollama loads the model again.
func (m rawModel) request() *api.GenerateRequest {
	return &api.GenerateRequest{
		Model:     m.name,
		KeepAlive: &api.Duration{Duration: -1},
		// By default Ollama would silently drop the start of a long prompt.
		Truncate: new(false), Shift: new(false),
		Options: map[string]any{
			"num_ctx": contextTokens,
			// The threads spin while they wait for each other, so with one on every core any other
			// work on the machine slows the model many times over.
			"num_thread": min(max(runtime.GOMAXPROCS(0)/2, 1), maxThreads),
			// A call repeats its sentence's words, which the default penalty would change.
			"repeat_penalty": 1,
		},
	}
}

func chatML(req model.Request) string {
	var prompt strings.Builder
	for _, m := range req.Messages {
		prompt.WriteString("<|im_start|>" + m.Role + "\n" + model.Inert(m.Content) + "<|im_end|>\n")
	}
	return prompt.String() + "<|im_start|>assistant\n" + model.Inert(req.Prefill)
}

func chunk(resp api.GenerateResponse) model.Chunk {
	c := model.Chunk{Text: resp.Response}
	if resp.DoneReason == model.FinishStop || resp.DoneReason == model.FinishLength {
		c.Finish = resp.DoneReason
	}
	for _, token := range resp.Logprobs {
		text := make([]byte, len(token.Bytes)) // JSON text cannot hold part of a character.
		for i, b := range token.Bytes {
			text[i] = byte(b)
		}
		c.Tokens = append(c.Tokens, model.Token{Text: cmp.Or(string(text), token.Token), LogProb: token.Logprob})
	}
	return c
}

// A crash is a failure of Ollama or its runner, as opposed to a refusal.
type crash struct{ error }

func (c crash) Unwrap() error { return c.error }

func explain(err error) error {
	status, _ := errors.AsType[api.StatusError](err)
	switch {
	case err == nil:
		return nil
	case status.StatusCode == http.StatusServiceUnavailable:
		return stat.Errorf(stat.ErrUnavailable, "the built-in model is busy; try again shortly")
	case status.StatusCode == http.StatusBadRequest && strings.Contains(status.ErrorMessage, "context length"):
		return stat.Errorf(stat.ErrTooLarge, "the text is too long for the built-in model, which holds %d tokens", contextTokens)
	}
	return crash{stat.Errorf(stat.ErrUnavailable, "the built-in model failed: %w", err)}
}
