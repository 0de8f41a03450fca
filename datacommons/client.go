// Package datacommons is a client of Data Commons' REST API v2, public or self-hosted.
// docs/live-data.md says how it treats keys and failures.
package datacommons

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-resty/resty/v2"

	"rigor/internal/retry"
	"rigor/stat"
)

const (
	defaultTimeout = 20 * time.Second
	maxReplyBytes  = 64 << 20
	maxParallel    = 16
	// maxPages holds half a million edges, more than there are variables or places of one type.
	maxPages = 1000
)

// Options say which service to call.
type Options struct {
	// URL ends before /v2/. Empty means the public service.
	URL string
	// Key is sent only to the public service, to a proxy on this machine, or to KeyHost.
	Key string
	// KeyHost names another host that is trusted with the key, such as a company's gateway.
	KeyHost string
	// Timeout covers one request with its retries. It defaults to 20 seconds.
	Timeout time.Duration
}

// A Client is safe for concurrent use. Its failures are of the class stat.ErrUnavailable.
type Client struct {
	url, key string
	sendsKey bool
	timeout  time.Duration
	http     *resty.Client
	slots    chan struct{}
	outage   outage
	// cannotChain says that the service has refused to list ancestors in one request.
	cannotChain atomic.Bool
}

// New does no I/O.
func New(opts Options) (*Client, error) {
	u, err := parseURL(opts.URL)
	if err != nil {
		return nil, err
	}
	c := &Client{
		url: u.String(), key: strings.TrimSpace(opts.Key),
		timeout: cmp.Or(opts.Timeout, defaultTimeout), slots: make(chan struct{}, maxParallel),
	}
	if strings.ContainsFunc(c.key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, stat.Errorf(stat.ErrInvalid, "the key holds a space or a character that no key has: copy it again from %s", KeysURL)
	}
	c.http = retry.Policy{
		Attempts: 4, FirstWait: 100 * time.Millisecond, MaxWait: c.timeout / 4,
		Timeout: c.timeout / 2, MaxBytes: maxReplyBytes, Connections: maxParallel,
	}.Client().SetBaseURL(c.url + "/v2")
	// A redirect would carry the key along, and turn the POST into a GET.
	c.http.GetClient().CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if c.sendsKey = c.key != "" && takesKey(u, opts.KeyHost); c.sendsKey {
		c.http.SetHeader("X-API-Key", c.key)
	}
	return c, nil
}

// URL is the service's address, up to /v2/. It holds no secret.
func (c *Client) URL() string { return c.url }

// SendsKey reports whether there is a key, and this service is trusted with it.
func (c *Client) SendsKey() bool { return c.sendsKey }

// Check makes one small request that needs the URL and the key to be right.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.Node(ctx, []string{"Earth"}, "->name")
	return err
}

// Observation calls /v2/observation.
func (c *Client) Observation(ctx context.Context, request ObservationRequest) (ObservationReply, error) {
	return post[ObservationReply](ctx, c, "/observation", request)
}

// Resolve calls /v2/resolve, and returns the candidates by the name that they are for.
func (c *Client) Resolve(ctx context.Context, request ResolveRequest) (map[string][]Candidate, error) {
	reply, err := post[ResolveReply](ctx, c, "/resolve", request)
	if err != nil {
		return nil, err
	}
	candidates := map[string][]Candidate{}
	for _, entity := range reply.Entities {
		candidates[entity.Node] = entity.Candidates
	}
	return candidates, nil
}

// NodePage calls /v2/node once.
func (c *Client) NodePage(ctx context.Context, request NodeRequest) (NodeReply, error) {
	return post[NodeReply](ctx, c, "/node", request)
}

// Node follows a property from each node, through every page. It never returns only some pages.
func (c *Client) Node(ctx context.Context, dcids []string, property string) (map[string]Node, error) {
	nodes, tokens := map[string]Node{}, map[string]bool{}
	request := NodeRequest{Nodes: dcids, Property: property}
	for !tokens[request.NextToken] && len(tokens) < maxPages {
		tokens[request.NextToken] = true
		page, err := c.NodePage(ctx, request)
		if err != nil {
			return nil, err
		}
		for dcid, more := range page.Data {
			nodes[dcid] = nodes[dcid].with(more)
		}
		if request.NextToken = page.NextToken; request.NextToken == "" {
			return nodes, nil
		}
	}
	return nil, c.failf("sent pages without end")
}

func (n Node) with(more Node) Node {
	if n.Arcs == nil {
		n.Arcs = map[string]Arc{}
	}
	for property, arc := range more.Arcs {
		n.Arcs[property] = Arc{append(n.Arcs[property].Nodes, arc.Nodes...)}
	}
	n.Properties = append(n.Properties, more.Properties...)
	return n
}

func post[Reply any](ctx context.Context, c *Client, path string, request any) (reply Reply, err error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return reply, ctx.Err()
	}
	if err := c.outage.check(); err != nil {
		return reply, err
	}
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	response, err := c.http.R().SetContext(limited).SetBody(request).Post(path)
	if ctx.Err() != nil {
		return reply, ctx.Err() // The caller's giving up says nothing about the service.
	}
	failed := c.decode(response, err, &reply)
	c.outage.record(failed)
	if failed != nil {
		return *new(Reply), failed
	}
	return reply, nil
}
