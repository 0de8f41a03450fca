package live_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rigor/datacommons"
	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/live"
	"rigor/stat"
)

const secret = "s3cret-key"

var kenyaPeople = stat.Key{Variable: "Count_Person", Place: "country/KEN"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sampleServer(t testing.TB, districts int, latency time.Duration) *standin.Server {
	return standin.Start(t, standin.Options{Data: datasettest.Set(t, standin.Sample(districts)), Key: secret, Latency: latency})
}

// open shares nothing with other services but the cache folder, as a new process would.
func open(t testing.TB, server *standin.Server, opts live.Options) *live.Service {
	t.Helper()
	client, err := datacommons.New(datacommons.Options{URL: server.URL, Key: secret})
	must(t, err)
	if opts.CacheDir == "" {
		opts.CacheDir = t.TempDir()
	}
	service := live.New(client, opts)
	t.Cleanup(func() { _ = service.Close() })
	return service
}

// yields are n keys, spread over the crops, and their only points.
func yields(n int) (keys []stat.Key, points []stat.Point) {
	for i := range n {
		key, point := standin.SampleYield(i%10, i)
		keys, points = append(keys, key), append(points, point)
	}
	return keys, points
}

// failures counts the keys that failed, after checking that each of the others has its own point.
func failures(t testing.TB, found []stat.Found, points []stat.Point) (failed int) {
	t.Helper()
	for i, f := range found {
		switch {
		case errors.Is(f.Err, stat.ErrUnavailable) && len(f.Series) == 0:
			failed++
		case f.Err != nil, len(f.Series) != 1, !slices.Equal(f.Series[0].Points, points[i:i+1]):
			t.Errorf("key %d: got %+v, want %v", i, f, points[i])
		}
	}
	return failed
}

func wantRequests(t *testing.T, server *standin.Server, want int) {
	t.Helper()
	if got := server.Requests(); len(got) != want {
		t.Errorf("got %d requests, want %d: %.1000v", len(got), want, fmt.Sprint(got))
	}
	server.Reset()
}

func TestRepliesOutliveTheProcessButNotTheirAge(t *testing.T) {
	server, opts := sampleServer(t, 10, 0), live.Options{CacheDir: t.TempDir()}
	keys, points := yields(10)
	keys = append(keys, stat.Key{Variable: "Yield_0", Place: "nowhere"})
	observe := func(ctx context.Context, server *standin.Server, opts live.Options, requests int) {
		t.Helper()
		found := open(t, server, opts).Observe(ctx, keys[1:])
		if none := found[9]; failures(t, found[:9], points[1:]) > 0 || none.Err != nil || len(none.Series) > 0 {
			t.Errorf("got %+v", found)
		}
		wantRequests(t, server, requests)
	}
	observe(t.Context(), server, opts, 1)
	observe(t.Context(), server, opts, 0)
	observe(live.Afresh(t.Context()), server, opts, 1)
	observe(t.Context(), sampleServer(t, 10, 0), opts, 1)
	observe(t.Context(), server, live.Options{CacheDir: opts.CacheDir, MaxAge: time.Nanosecond}, 1)
	if text, err := os.ReadFile(cacheFile(t, opts)); err != nil || strings.Contains(string(text), secret) {
		t.Errorf("the cache holds the key, or cannot be read: %v", err)
	}
}

func cacheFile(t *testing.T, opts live.Options) string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(opts.CacheDir, "*"))
	if err != nil || len(files) != 1 {
		t.Fatalf("got %v, %v", files, err)
	}
	return files[0]
}

func TestTheCacheIsBoundedAndMendsItself(t *testing.T) {
	server, opts := sampleServer(t, 600, 0), live.Options{CacheDir: t.TempDir(), MaxBytes: 64 << 10}
	keys, points := yields(600)
	failed := failures(t, open(t, server, opts).Observe(t.Context(), keys), points)
	if info, err := os.Stat(cacheFile(t, opts)); err != nil || failed > 0 || info.Size() > 2*opts.MaxBytes {
		t.Errorf("%d failed, and the cache is %+v, %v", failed, info, err)
	}
	must(t, os.WriteFile(cacheFile(t, opts), []byte(strings.Repeat("rubbish", 1000)), 0o600))
	server.Reset()
	for _, requests := range []int{1, 0} {
		failures(t, open(t, server, opts).Observe(t.Context(), keys[:5]), points)
		wantRequests(t, server, requests)
	}
}

func TestProcessesShareACache(t *testing.T) {
	server, opts := sampleServer(t, 80, 0), live.Options{CacheDir: t.TempDir()}
	keys, points := yields(80)
	var all sync.WaitGroup
	for i := 0; i < len(keys); i += 10 {
		all.Go(func() { failures(t, open(t, server, opts).Observe(t.Context(), keys[i:i+10]), points[i:]) })
	}
	all.Wait()
	server.Reset()
	failures(t, open(t, server, opts).Observe(t.Context(), keys), points)
	wantRequests(t, server, 0)
}

func TestCallersShareARequestThatOutlivesTheFirst(t *testing.T) {
	server := sampleServer(t, 1, 200*time.Millisecond)
	service := open(t, server, live.Options{})
	keys, points := yields(1)
	ctx, leave := context.WithCancel(t.Context())
	server.Fail(func(standin.Request) standin.Fault { leave(); return standin.None })
	if err := service.Observe(ctx, keys)[0].Err; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	var all sync.WaitGroup
	for range 20 {
		all.Go(func() {
			if failures(t, service.Observe(t.Context(), keys), points) > 0 {
				t.Error("one caller's leaving failed another")
			}
		})
	}
	all.Wait()
	wantRequests(t, server, 1)
}

func TestARefusedKeyFailsAloneAndIsNotRemembered(t *testing.T) {
	t.Parallel()
	server := sampleServer(t, 10, 0)
	service := open(t, server, live.Options{})
	keys, points := yields(10)
	server.Fail(func(r standin.Request) standin.Fault {
		if strings.Contains(r.Body, keys[3].Place) {
			return standin.Internal
		}
		return standin.None
	})
	if found := service.Observe(t.Context(), keys); failures(t, found, points) != 1 || found[3].Err == nil {
		t.Errorf("got %+v", found)
	}
	server.Fail(nil)
	server.Reset()
	if failures(t, service.Observe(t.Context(), keys), points) > 0 {
		t.Error("a failure was cached")
	}
	wantRequests(t, server, 1)
}

func TestAThirdOfRequestsFailingGivesNoWrongRow(t *testing.T) {
	t.Parallel()
	server := sampleServer(t, 300, 0)
	server.Fail(standin.Randomly(1, 1.0/3, standin.Quota, standin.Internal, standin.Gateway, standin.Portal, standin.Cut, standin.Drop))
	keys, points := yields(300)
	opts := live.Options{CacheDir: t.TempDir()}
	var all sync.WaitGroup
	var failed atomic.Int64
	for i := 0; i < len(keys); i += 10 {
		all.Go(func() {
			failed.Add(int64(failures(t, open(t, server, opts).Observe(t.Context(), keys[i:i+10]), points[i:])))
		})
	}
	all.Wait()
	server.Fail(nil)
	if later := failures(t, open(t, server, opts).Observe(t.Context(), keys), points); later > 0 || failed.Load() >= 100 {
		t.Errorf("%d of %d keys failed despite retries, and %d once the service was well", failed.Load(), len(keys), later)
	}
}
