package datacommons

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-resty/resty/v2"

	"rigor/internal/retry"
	"rigor/stat"
)

const (
	// A service that is down is left alone for pause, or for as long as it asks, up to maxPause.
	pause    = 10 * time.Second
	maxPause = 5 * time.Minute
	// maxProblemBytes bounds the replies that are searched for a message.
	maxProblemBytes = 16 << 10
	maxQuotedRunes  = 200
)

type failure struct {
	error
	// ofRequest says that another request might have been answered.
	ofRequest bool
	// denied says that the key was missing or not accepted.
	denied bool
	// pause is how long the service should be left alone, if this failure is not the first in a row.
	pause time.Duration
	// certain waives that condition.
	certain bool
}

func (f *failure) Unwrap() error { return f.error }

// Refused reports whether the service failed over what was asked, so that a part of the request
// might succeed. Data Commons answers 500 to some bad requests, so that status counts too.
func Refused(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.ofRequest
}

// Denied reports whether the service wanted a key, or another one.
func Denied(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.denied
}

func (c *Client) failf(format string, args ...any) *failure {
	return &failure{error: stat.Errorf(stat.ErrUnavailable, "Data Commons at %s %s", c.url, fmt.Sprintf(format, args...))}
}

// decode fills reply, or says why not. Nothing but the service's own JSON may pass for "no data".
func (c *Client) decode(response *resty.Response, err error, reply any) *failure {
	switch {
	case err != nil:
		return c.unanswered(err)
	case response.StatusCode() != http.StatusOK:
		return c.rejected(response)
	}
	body := bytes.TrimSpace(response.Body())
	if !bytes.HasPrefix(body, []byte("{")) {
		return c.failf("sent a web page or other text instead of data; check the URL, and any proxy or sign-in on the way")
	}
	if message := problem(body); message != "" {
		return c.failf("reported an error (%s)", c.quote(message))
	}
	if err := json.Unmarshal(body, reply); err != nil {
		f := c.failf("sent a reply that cannot be read (%s)", c.quote(err.Error()))
		f.ofRequest = true
		return f
	}
	return nil
}

func (c *Client) unanswered(err error) (f *failure) {
	switch {
	case errors.Is(err, resty.ErrResponseBodyTooLarge):
		f = c.failf("sent more than the limit of %d MiB", maxReplyBytes>>20)
		f.ofRequest = true
	case errors.Is(err, context.DeadlineExceeded):
		f = c.failf("did not answer within %s", c.timeout)
		f.pause, f.certain = pause, true
	default:
		f = c.failf("cannot be reached (%s)", c.quote(retry.Cause(err).Error()))
		f.pause = pause
	}
	return f
}

func (c *Client) rejected(response *resty.Response) *failure {
	status := response.StatusCode()
	message := cmp.Or(c.quote(problem(response.Body())), http.StatusText(status))
	denied := status == http.StatusUnauthorized || status == http.StatusForbidden
	f := c.failf("answered %d (%s)%s", status, message, c.advice(status, denied))
	f.denied = denied
	switch wait := retry.After(response); {
	case retry.Passing(status) && wait > 0:
		f.pause, f.certain = min(wait, maxPause), true
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge,
		status == http.StatusInternalServerError, status == http.StatusNotImplemented:
		f.ofRequest = true
	case retry.Passing(status):
		f.pause = pause
	}
	return f
}

func (c *Client) advice(status int, denied bool) string {
	switch {
	case denied && c.key == "":
		return "; it needs a key: get one at " + KeysURL + " and set DC_API_KEY"
	case denied && !c.sendsKey:
		return "; DC_API_KEY was not sent, because it goes only to the public service, or over https to the host that --dc-key-host names"
	case denied:
		return "; the key (in DC_API_KEY, or else saved on the Data page) was not accepted: check it at " + KeysURL
	case status == http.StatusTooManyRequests:
		return "; the quota is spent: wait, or use a key of your own from " + KeysURL
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		return "; check the URL, which ends before /v2/ (for a self-hosted site, in " + customPath + ")"
	case status/100 == 3:
		return "; redirects are not followed, so give the service's final URL"
	}
	return ""
}

// problem finds the message in an error's body, which each layer of the service shapes differently.
func problem(body []byte) string {
	var reply struct {
		Message string
		Fault   struct{ FaultString string }
		Error   json.RawMessage
	}
	if len(body) > maxProblemBytes || json.Unmarshal(body, &reply) != nil {
		return ""
	}
	return cmp.Or(reply.Message, reply.Fault.FaultString, strings.TrimPrefix(string(reply.Error), "null"))
}

// quote makes a server's words one short line without the key.
func (c *Client) quote(text string) string {
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, "[key]")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) })
	return fmt.Sprintf("%.*s", maxQuotedRunes, strings.Join(words, " "))
}

// An outage remembers that the service is down, so that callers need not each wait to learn it.
type outage struct {
	mu sync.Mutex
	// last is the latest request's failure, if it was the service's as a whole.
	last  *failure
	until time.Time
}

func (o *outage) check() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if time.Now().Before(o.until) {
		return o.last
	}
	return nil
}

func (o *outage) record(f *failure) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if f == nil || f.pause == 0 {
		o.last, o.until = nil, time.Time{}
		return
	}
	if f.certain || o.last != nil {
		o.until = time.Now().Add(f.pause)
	}
	o.last = f
}
