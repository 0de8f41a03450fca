package openai

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-resty/resty/v2"

	"rigor/stat"
)

const maxQuotedRunes = 300

// A failure is an error from the server or from the way to it.
type failure struct {
	error
	// transient says that another attempt may succeed.
	transient bool
	// silent says that no reply came at all.
	silent bool
	// retryAfter is the wait in seconds that the server asked for.
	retryAfter int
}

func (f *failure) Unwrap() error { return f.error }

func transient(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.transient
}

func (c *Client) unavailable(format string, args ...any) error {
	return stat.Errorf(stat.ErrUnavailable, "%s %s", c.who, fmt.Sprintf(format, args...))
}

// unreachable reports a request that got no reply. A time-out has had its share of waiting already.
func (c *Client) unreachable(err error) error {
	timedOut := false
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err, timedOut = cause.Err, cause.Timeout()
	}
	return &failure{
		error:     c.unavailable("cannot be reached (%s); check that it is running", c.quote(err.Error())),
		transient: !timedOut, silent: true,
	}
}

// refused reports a reply whose status is not a success.
func (c *Client) refused(resp *resty.Response) error {
	body, _ := io.ReadAll(io.LimitReader(resp.RawBody(), maxReplyBytes))
	status, advice := resp.StatusCode(), ""
	f := &failure{transient: status >= http.StatusInternalServerError}
	switch status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		f.transient = !bytes.Contains(body, []byte("insufficient_quota"))
	case http.StatusUnauthorized:
		advice = "; check RIGOR_MODEL_KEY"
	case http.StatusNotFound:
		advice = "; check the model's name, and that the URL ends in /v1"
	}
	f.retryAfter, _ = strconv.Atoi(resp.Header().Get("Retry-After"))
	f.error = c.unavailable("answered %d (%s)%s", status, c.quote(errorMessage(body)), advice)
	return f
}

// errorMessage finds the message in an error's body, which Gemini wraps in an array.
func errorMessage(body []byte) string {
	var reply struct{ Error struct{ Message string } }
	if json.Unmarshal(bytes.Trim(body, "[] \r\n"), &reply) == nil && reply.Error.Message != "" {
		return reply.Error.Message
	}
	return string(body)
}

// quote makes a server's words fit for an error: one short line without the key.
func (c *Client) quote(text string) string {
	if c.opts.Key != "" {
		text = strings.ReplaceAll(text, c.opts.Key, "[key]")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) })
	return fmt.Sprintf("%.*s", maxQuotedRunes, strings.Join(words, " "))
}
