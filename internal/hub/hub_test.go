package hub

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rigor/stat"
)

var (
	weights = []byte(strings.Repeat("0123456789", 10_000))
	pinned  = File{Name: "weights.bin", SHA256: fmt.Sprintf("%x", sha256.Sum256(weights)), Size: int64(len(weights))}
	model   = Model{Name: "owner/model", Files: []File{pinned}}
)

func serveWeights(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/owner/model/resolve/main/weights.bin" {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
}

// start returns a hub whose endpoint is handler, and a count of the requests made to it.
func start(t *testing.T, handler http.HandlerFunc) (*Hub, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	return New(t.TempDir(), nil), &requests
}

func fetchWhole(t *testing.T, h *Hub) {
	t.Helper()
	dir, err := h.Fetch(t.Context(), model)
	if err == nil {
		err = pinned.Verify(filepath.Join(dir, pinned.Name))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestFetchDownloadsOnceAndReportsProgress(t *testing.T) {
	h, requests := start(t, serveWeights)
	var last stat.Progress
	h.progress = func(p stat.Progress) { last = p }
	if h.Has(model) {
		t.Error("Has is true of an empty cache")
	}
	fetchWhole(t, h)
	fetchWhole(t, h)
	want := stat.Progress{Task: "Downloading owner/model", Done: pinned.Size, Total: pinned.Size, Bytes: true, Finished: true}
	if requests.Load() != 1 || last != want || !h.Has(model) {
		t.Errorf("%d requests, last report %+v, Has %t", requests.Load(), last, h.Has(model))
	}
}

func TestHubsSharingAFolderDownloadOnce(t *testing.T) {
	h, requests := start(t, serveWeights)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { fetchWhole(t, New(h.cacheDir, nil)) })
	}
	group.Wait()
	if requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestACutDownloadIsResumed(t *testing.T) {
	h, requests := start(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") == "bytes=30000-" {
			serveWeights(w, r)
			return
		}
		w.Header().Set("Content-Length", fmt.Sprint(len(weights)))
		_, _ = w.Write(weights[:30_000])
	})
	fetchWhole(t, h)
	if requests.Load() != 2 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestWhatAKilledProcessLeft(t *testing.T) {
	ignoreRange := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(weights) }
	for name, c := range map[string]struct {
		left     []byte
		handler  http.HandlerFunc
		requests int32
	}{
		"a start":                 {weights[:777], serveWeights, 1},
		"a start, with no ranges": {weights[:777], ignoreRange, 1},
		"everything":              {weights, serveWeights, 0},
		"wrong bytes":             {make([]byte, 777), serveWeights, 2},
		"too many bytes":          {make([]byte, len(weights)+1), serveWeights, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h, requests := start(t, c.handler)
			part := filepath.Join(h.dir(model), pinned.Name+".part")
			if err := errors.Join(os.MkdirAll(h.dir(model), 0o700), os.WriteFile(part, c.left, 0o600)); err != nil {
				t.Fatal(err)
			}
			fetchWhole(t, h)
			if requests.Load() != c.requests {
				t.Errorf("%d requests, want %d", requests.Load(), c.requests)
			}
		})
	}
}

func TestFailuresNameTheirCauseAndPublishNothing(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"404 Not Found": http.NotFound,
		"SHA-256":       func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 2*len(weights))) },
		"ended after 5": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(weights[:5]) },
		"EOF":           func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"sent nothing": func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		},
	} {
		t.Run(cause, func(t *testing.T) {
			h, _ := start(t, handler)
			if cause == "sent nothing" {
				h.patience = 50 * time.Millisecond
			}
			_, err := h.Fetch(t.Context(), model)
			if !errors.Is(err, stat.ErrUnavailable) || errors.Is(err, stat.ErrInvalid) || !strings.Contains(err.Error(), cause) || h.Has(model) {
				t.Errorf("error %v, Has %t", err, h.Has(model))
			}
		})
	}
}

func TestCancellingIsNotAnOutage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	h, _ := start(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := h.Fetch(ctx, model); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func TestDownloadReplacesATruncatedFile(t *testing.T) {
	h, _ := start(t, serveWeights)
	path := filepath.Join(t.TempDir(), "archive")
	if err := os.WriteFile(path, weights[:9], 0o600); err != nil {
		t.Fatal(err)
	}
	err := h.Download(t.Context(), h.endpoint+"/owner/model/resolve/main/weights.bin", pinned, path)
	if err := errors.Join(err, pinned.Verify(path)); err != nil {
		t.Error(err)
	}
}

func TestFetchVerifiedReplacesADamagedFile(t *testing.T) {
	h, requests := start(t, serveWeights)
	fetchWhole(t, h)
	if err := os.WriteFile(filepath.Join(h.dir(model), pinned.Name), make([]byte, pinned.Size), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		dir, err := h.FetchVerified(t.Context(), model)
		if err := errors.Join(err, model.Verify(dir)); err != nil || requests.Load() != 2 {
			t.Errorf("error %v after %d requests", err, requests.Load())
		}
	}
}
