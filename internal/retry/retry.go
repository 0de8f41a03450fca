// Package retry makes resty clients that try again after a passing failure.
package retry

import (
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/go-resty/resty/v2"
)

// A Policy bounds a client's patience.
type Policy struct {
	Attempts int
	// The waits between attempts grow from FirstWait. A server that asks for more than MaxWait is
	// not tried again.
	FirstWait, MaxWait time.Duration
	// Timeout covers one attempt, and MaxBytes one reply once it is unpacked.
	Timeout  time.Duration
	MaxBytes int
	// Connections is how many are kept open to a host.
	Connections int
}

// Client returns a client that follows the policy. It logs nothing, and keeps no cookies.
func (p Policy) Client() *resty.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = p.Connections
	return resty.NewWithClient(&http.Client{Transport: transport, Timeout: p.Timeout}).
		SetHeader("User-Agent", "rigor").SetLogger(silence{}).SetResponseBodyLimit(p.MaxBytes).
		SetRetryCount(p.Attempts - 1).SetRetryWaitTime(p.FirstWait).SetRetryMaxWaitTime(p.MaxWait).
		SetRetryAfter(func(_ *resty.Client, r *resty.Response) (time.Duration, error) { return After(r), nil }).
		AddRetryCondition(p.worthRetrying)
}

func (p Policy) worthRetrying(r *resty.Response, err error) bool {
	if err != nil {
		lookup, failed := errors.AsType[*net.DNSError](err)
		return !errors.Is(err, resty.ErrResponseBodyTooLarge) && (!failed || !lookup.IsNotFound)
	}
	return Passing(r.StatusCode()) && After(r) <= p.MaxWait
}

// Passing reports whether a status may be another the next time.
func Passing(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}

// After returns the wait that a reply asks for, in seconds or as a date, or else 0.
func After(r *resty.Response) time.Duration {
	header := r.Header().Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}

// Cause strips the method and URL from the error of a request that got no whole reply.
func Cause(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

// silence keeps resty off the terminal. Callers report the failures that last.
type silence struct{}

func (silence) Errorf(string, ...any) {}
func (silence) Warnf(string, ...any)  {}
func (silence) Debugf(string, ...any) {}
