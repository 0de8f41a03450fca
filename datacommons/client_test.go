package datacommons_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"rigor/datacommons"
	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

const secret = "s3cret-key"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t testing.TB, opts datacommons.Options) *datacommons.Client {
	t.Helper()
	client, err := datacommons.New(opts)
	must(t, err)
	return client
}

func serve(t testing.TB, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answering(t testing.TB, body string) *datacommons.Client {
	return connect(t, datacommons.Options{URL: serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })})
}

func wantFailure(t *testing.T, err error, words string) {
	t.Helper()
	if !errors.Is(err, stat.ErrUnavailable) || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), secret) {
		t.Errorf("got %v, want a failure that says %q and holds no key", err, words)
	}
}

// No request is made here: a client only says what it would do.
func TestTheKeyIsOnlyForItsHost(t *testing.T) {
	for _, c := range []struct {
		url, keyHost string
		want         bool
	}{
		{"", "", true},
		{"https://API.datacommons.org:443/v2/", "", true},
		{"http://api.datacommons.org", "", false},
		{"https://api.datacommons.org.example.org", "", false},
		{"https://example.org/api.datacommons.org", "", false},
		{"https://example.org/core/api", "", false},
		{"https://example.org/core/api", "example.org", true},
		{"https://example.org", "other.example.org", false},
		{"http://example.org", "example.org", false},
		{"http://127.0.0.1:8099", "", true},
		{"http://localhost:8080/core/api/v2", "", false},
	} {
		if got := connect(t, datacommons.Options{URL: c.url, Key: secret, KeyHost: c.keyHost}).SendsKey(); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestBadSettingsAreRefusedWithoutBeingQuoted(t *testing.T) {
	for _, opts := range []datacommons.Options{
		{URL: "example.org"}, {URL: "ftp://example.org"}, {URL: "https://example.org?key=" + secret},
		{URL: "https://me:" + secret + "@example.org"}, {Key: secret + "\nHost: other"},
	} {
		if _, err := datacommons.New(opts); !errors.Is(err, stat.ErrInvalid) || strings.Contains(err.Error(), secret) {
			t.Errorf("%+v: got %v", opts, err)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := standin.Start(t, standin.Options{})
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusTemporaryRedirect)
	})
	wantFailure(t, connect(t, datacommons.Options{URL: url, Key: secret}).Check(t.Context()), "redirects are not followed")
	if got := elsewhere.Requests(); len(got) > 0 {
		t.Errorf("the other host got %+v", got)
	}
}

func TestKeyProblemsNameTheirRemedy(t *testing.T) {
	server := standin.Start(t, standin.Options{Key: "right"})
	check := func(path, key string) error {
		return connect(t, datacommons.Options{URL: server.URL + path, Key: key}).Check(t.Context())
	}
	must(t, check("", " right\n"))
	wantFailure(t, check("", ""), "it needs a key")
	wantFailure(t, check("", secret), "Invalid ApiKey [key]")
	wantFailure(t, check("/core/api", secret), "DC_API_KEY was not sent")
	wantFailure(t, check("/wrong", secret), "check the URL")
	if got := server.Requests(); len(got) != 5 || got[3].Key != "" || strings.Contains(got[2].Query+got[2].Body, secret) {
		t.Errorf("got %+v, want five requests with the key only in a header", got)
	}
}

func TestPassingFaultsAreRetriedAFewTimes(t *testing.T) {
	for fault, words := range map[standin.Fault]string{
		standin.Quota: "the quota is spent", standin.Internal: "500 (internal error)", standin.Gateway: "502 (Bad Gateway)",
		standin.Cut: "cannot be reached", standin.Drop: "cannot be reached",
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			server := standin.Start(t, standin.Options{})
			client := connect(t, datacommons.Options{URL: server.URL})
			server.Fail(standin.First(fault))
			must(t, client.Check(t.Context()))
			server.Reset()
			server.Fail(standin.Always(fault))
			wantFailure(t, client.Check(t.Context()), words)
			if got := len(server.Requests()); got != 4 {
				t.Errorf("made %d attempts", got)
			}
		})
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	server.Fail(standin.First(standin.QuotaWait))
	start := time.Now()
	must(t, connect(t, datacommons.Options{URL: server.URL}).Check(t.Context()))
	if waited := time.Since(start); waited < time.Second {
		t.Errorf("tried again after %s", waited)
	}

	// A wait that is too long to sit out is not cut short either.
	server.Reset()
	server.Fail(standin.First(standin.QuotaWait))
	hurried := connect(t, datacommons.Options{URL: server.URL, Timeout: 3 * time.Second})
	wantFailure(t, hurried.Check(t.Context()), "429")
	wantFailure(t, hurried.Check(t.Context()), "429")
	if got := len(server.Requests()); got != 1 {
		t.Errorf("made %d requests", got)
	}
}

func TestAServiceThatIsDownIsLeftAlone(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	server.Fail(standin.Always(standin.Gateway))
	client := connect(t, datacommons.Options{URL: server.URL})
	for range 5 {
		wantFailure(t, client.Check(t.Context()), "502")
	}
	if got := len(server.Requests()); got != 8 {
		t.Errorf("made %d requests, want the attempts of two calls", got)
	}
}

func TestSilenceHasADeadlineButACallersLeavingIsNoOutage(t *testing.T) {
	t.Parallel()
	server := standin.Start(t, standin.Options{})
	server.Fail(standin.Always(standin.Stall))
	wantFailure(t, connect(t, datacommons.Options{URL: server.URL, Timeout: 200 * time.Millisecond}).Check(t.Context()), "did not answer within 200ms")

	client := connect(t, datacommons.Options{URL: server.URL})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := client.Check(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	server.Fail(nil)
	must(t, client.Check(t.Context()))
}

func TestOnlyTheServicesJSONPassesForNoData(t *testing.T) {
	for body, words := range map[string]string{
		"<html>Sign in</html>":                  "web page",
		"":                                      "instead of data",
		"null":                                  "instead of data",
		`{"byVariable": {"x"`:                   "cannot be read",
		`{"message": "try\nlater"}`:             "(try later)",
		`{"error": {"code": 503}}`:              "reported an error",
		"{" + strings.Repeat(" ", 64<<20) + "}": "limit of 64 MiB",
	} {
		_, err := answering(t, body).Series(t.Context(), []stat.Key{kenyaPeople})
		wantFailure(t, err, words)
	}
	got, err := answering(t, "{}").Series(t.Context(), []stat.Key{kenyaPeople})
	if err != nil || len(got[kenyaPeople]) > 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestPagesAreJoinedOrNoneIsReturned(t *testing.T) {
	server := standin.Start(t, standin.Options{Data: datasettest.Set(t, standin.Sample(8)), PageSize: 3})
	client := connect(t, datacommons.Options{URL: server.URL})
	children, err := client.Children(t.Context(), "africa", "County")
	if err != nil || len(children) != 8 || children[7].Name != "District 7" || len(server.Requests()) != 3 {
		t.Errorf("got %+v, %v in %d requests", children, err, len(server.Requests()))
	}
	server.Fail(standin.First(standin.None, standin.Portal))
	if children, err = client.Children(t.Context(), "africa", "County"); err == nil || children != nil {
		t.Errorf("got %+v, %v", children, err)
	}
	if _, err = client.Children(t.Context(), "africa", "County}->name"); !errors.Is(err, stat.ErrInvalid) {
		t.Errorf("got %v", err)
	}
	wantFailure(t, answering(t, `{"nextToken": "again"}`).Check(t.Context()), "without end")
}
