//go:build models

package varsearch

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/encoder"
	"rigor/internal/hub"
)

// remembering is the real encoder, asked for each text once, since the tests index the same texts often.
type remembering struct {
	*encoder.Encoder
	vectors sync.Map
}

func (r *remembering) Encode(ctx context.Context, text string) ([]float32, error) {
	if vector, found := r.vectors.Load(text); found {
		return vector.([]float32), nil
	}
	vector, err := r.Encoder.Encode(ctx, text)
	if err == nil {
		r.vectors.Store(text, vector)
	}
	return vector, err
}

var realEncoder = sync.OnceValue(func() *remembering {
	cache, err := os.UserCacheDir()
	if err != nil {
		panic(err)
	}
	cache = filepath.Join(cache, "rigor")
	return &remembering{Encoder: encoder.New(encoder.Options{Hub: hub.New(cache, nil), CacheDir: cache})}
})

func builtIn(tb testing.TB) *dataset.Dataset {
	tb.Helper()
	d, err := dataset.Snapshot(tb.TempDir(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { d.Close() })
	return d
}
