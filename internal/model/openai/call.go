package openai

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/tmaxmax/go-sse"

	"rigor/internal/model"
)

const (
	maxTries     = 3
	firstWait    = 250 * time.Millisecond
	maxRetryTime = 20 * time.Second
)

// A call is one request for a reply, across its attempts.
type call struct {
	*Client
	req  model.Request
	emit func(model.Chunk) error
	// begun is set once text has been passed on. Another attempt would repeat it.
	begun bool
}

// run makes attempts until one has written text or the failure is a lasting one.
func (c *call) run(ctx context.Context) error {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval = firstWait
	var err error
	_, _ = backoff.Retry(ctx, func() (any, error) { // Its own error would hide the server's.
		err = c.attempt(ctx)
		if c.begun || !transient(err) {
			return nil, nil
		}
		if f, _ := errors.AsType[*failure](err); f.retryAfter > 0 {
			return nil, backoff.RetryAfter(f.retryAfter)
		}
		return nil, err
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(maxRetryTime))
	return err
}

func (c *call) attempt(ctx context.Context) error {
	t, err := c.identify(ctx)
	if err != nil {
		return err
	}
	if err := t.Check(c.req); err != nil {
		return err
	}
	events, err := c.open(ctx, t.body(c.req))
	if err != nil {
		return err
	}
	defer events.Close()
	return c.read(events, t.dialect)
}

// open posts the request, and again without an optional field that the server names in a refusal.
func (c *call) open(ctx context.Context, body map[string]any) (io.ReadCloser, error) {
	events, err := c.send(c.http.R().SetContext(ctx).SetBody(body), http.MethodPost, "/chat/completions")
	if f, ok := errors.AsType[*failure](err); ok && !f.transient {
		for _, field := range optionalFields {
			if _, sent := body[field]; sent && strings.Contains(f.Error(), field) {
				delete(body, field)
				return c.open(ctx, body)
			}
		}
	}
	return events, err
}

// read passes on the reply's chunks.
func (c *call) read(events io.Reader, d dialect) error {
	for event, err := range sse.Read(events, &sse.ReadConfig{MaxEventSize: maxReplyBytes}) {
		if err != nil {
			return &failure{error: c.unavailable("broke off before the reply was finished"), transient: true}
		}
		if event.Data == "[DONE]" {
			break
		}
		chunk, err := c.decode(event.Data)
		if err != nil {
			return err
		}
		if !c.begun && chunk.Text != "" {
			c.begun = true
			if d.echoesPrefill {
				chunk.Text = strings.TrimPrefix(chunk.Text, model.Inert(c.req.Prefill))
			}
		}
		if err := c.emit(chunk); err != nil {
			return err
		}
	}
	return nil
}

type streamEvent struct {
	Error   any
	Timings struct {
		Reused   int `json:"cache_n"`
		Computed int `json:"prompt_n"`
	}
	Choices []struct {
		Delta    struct{ Content string }
		Finish   string `json:"finish_reason"`
		LogProbs struct {
			Content []struct {
				Token   string
				Bytes   []byte
				LogProb float64
			}
		}
	}
}

func (c *Client) decode(data string) (chunk model.Chunk, err error) {
	var event streamEvent
	switch err := json.Unmarshal([]byte(data), &event); {
	case data == "":
		return chunk, nil
	case err != nil:
		return chunk, c.unavailable("sent something other than a chat reply: %s", c.quote(data))
	case event.Error != nil:
		return chunk, &failure{error: c.unavailable("failed: %s", c.quote(errorMessage([]byte(data)))), transient: true}
	case len(event.Choices) == 0:
		return chunk, nil
	}
	choice := event.Choices[0]
	chunk.Text, chunk.Reused, chunk.Computed = choice.Delta.Content, event.Timings.Reused, event.Timings.Computed
	for _, token := range choice.LogProbs.Content {
		if len(token.Bytes) > 0 {
			token.Token = string(token.Bytes) // JSON text cannot hold part of a character.
		}
		chunk.Tokens = append(chunk.Tokens, model.Token{Text: token.Token, LogProb: token.LogProb})
	}
	switch choice.Finish {
	case "", model.FinishStop, model.FinishLength:
		chunk.Finish = choice.Finish
	case "eos", "eos_token", "end_turn":
		chunk.Finish = model.FinishStop
	default:
		return chunk, c.unavailable("stopped the reply: %s", c.quote(choice.Finish))
	}
	return chunk, nil
}
