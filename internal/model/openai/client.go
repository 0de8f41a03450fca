// Package openai is the adapter for servers that speak OpenAI's chat API: llama.cpp, vLLM, Ollama,
// OpenAI and Gemini. It uses resty, since OpenAI's own client would dominate rigor's build time.
package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-resty/resty/v2"

	"rigor/internal/model"
	"rigor/stat"
)

const (
	connectTimeout = 2 * time.Second
	listTimeout    = 5 * time.Second
	// A server may load its model, or think unseen, before the first token.
	defaultIdleTimeout = 2 * time.Minute
	maxReplyBytes      = 4 << 20
)

// Options says which server and model to use.
type Options struct {
	// URL is the API's root, which usually ends in /v1.
	URL string
	// Model may be empty where the server has only one.
	Model string
	Key   string
	// IdleTimeout is the longest silence to wait through. Zero means two minutes.
	IdleTimeout time.Duration
}

// A Client is a model behind an OpenAI-compatible server.
type Client struct {
	opts Options
	http *resty.Client
	host string
	// who names the server in errors, without any credentials that its URL holds.
	who    string
	target atomic.Pointer[target]
}

// A target is the model to ask for and the kind of server that has it.
type target struct {
	name string
	dialect
}

// New checks the options and does no I/O.
func New(opts Options) (*Client, error) {
	root, err := url.Parse(opts.URL)
	if err != nil || root.Host == "" || root.Scheme != "http" && root.Scheme != "https" {
		return nil, stat.Errorf(stat.ErrInvalid, "the model server's URL must look like http://127.0.0.1:8080/v1")
	}
	opts.Key = strings.TrimSpace(opts.Key)
	opts.IdleTimeout = cmp.Or(opts.IdleTimeout, defaultIdleTimeout)
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DialContext = (&net.Dialer{Timeout: connectTimeout}).DialContext
	return &Client{
		opts: opts,
		http: resty.New().SetTransport(transport).SetDisableWarn(true).SetDoNotParseResponse(true).
			SetBaseURL(opts.URL).SetAuthToken(opts.Key),
		host: root.Hostname(),
		who:  "the model server at " + root.Scheme + "://" + root.Host + root.Path,
	}, nil
}

// Name is the model's name; where none was given, it is empty until the server has told it.
func (c *Client) Name() string {
	if t := c.target.Load(); t != nil {
		return t.name
	}
	return c.opts.Model
}

// Capabilities asks the server what it is, the first time. One that does not answer has none.
func (c *Client) Capabilities() model.Capabilities {
	t, err := c.identify(context.Background())
	if err != nil {
		return model.Capabilities{}
	}
	return t.Capabilities
}

// Stream implements model.Model.
func (c *Client) Stream(ctx context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	return model.Relay(ctx, c.who, c.opts.IdleTimeout, func(ctx context.Context, emit func(model.Chunk) error) error {
		call := &call{Client: c, req: req, emit: emit}
		return call.run(ctx)
	})
}

// identify finds the model's name and the server's dialect, and remembers them.
func (c *Client) identify(ctx context.Context) (*target, error) {
	if t := c.target.Load(); t != nil {
		return t, nil
	}
	t := &target{c.opts.Model, dialects[c.host]}
	if _, hosted := dialects[c.host]; !hosted || t.name == "" {
		models, err := c.listModels(ctx)
		// Where the model is named, the server need not have a list.
		if f, ok := errors.AsType[*failure](err); ok && (f.silent || f.transient) || err != nil && t.name == "" {
			return nil, err
		}
		if t.name == "" {
			if t.name, err = c.onlyModel(models); err != nil {
				return nil, err
			}
		}
		if !hosted && len(models) > 0 {
			t.dialect = dialects[models[0].Owner]
		}
	}
	c.target.Store(t)
	return t, nil
}

type listedModel struct {
	ID    string `json:"id"`
	Owner string `json:"owned_by"`
}

func (c *Client) listModels(ctx context.Context) ([]listedModel, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	body, err := c.send(c.http.R().SetContext(ctx), http.MethodGet, "/models")
	if err != nil {
		return nil, err
	}
	defer body.Close()
	var list struct{ Data []listedModel }
	if err := json.NewDecoder(io.LimitReader(body, maxReplyBytes)).Decode(&list); err != nil {
		return nil, c.unavailable("did not list its models; check that the URL ends in /v1")
	}
	return list.Data, nil
}

func (c *Client) onlyModel(models []listedModel) (string, error) {
	switch len(models) {
	case 0:
		return "", c.unavailable("has no model")
	case 1:
		return models[0].ID, nil
	}
	var names []string
	for _, m := range models {
		names = append(names, m.ID)
	}
	slices.Sort(names)
	return "", stat.Errorf(stat.ErrInvalid, "%s has %d models, so choose one with --model: %s",
		c.who, len(models), c.quote(strings.Join(names, ", ")))
}

// send returns the body of a successful reply.
func (c *Client) send(req *resty.Request, method, path string) (io.ReadCloser, error) {
	resp, err := req.Execute(method, path)
	if err != nil {
		return nil, c.unreachable(err)
	}
	if !resp.IsSuccess() {
		defer resp.RawBody().Close()
		return nil, c.refused(resp)
	}
	return resp.RawBody(), nil
}
