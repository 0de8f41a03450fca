package varsearch

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/encoder"
	"rigor/stat"
)

func open(tb testing.TB, enc Encoder, datasets ...*dataset.Dataset) *Index {
	tb.Helper()
	x, err := Open(tb.Context(), dataset.NewSet(datasets...), enc, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { x.Close() })
	return x
}

func search(tb testing.TB, x *Index, r Request) Match {
	tb.Helper()
	m, err := x.Search(tb.Context(), r)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// credulous finds all texts alike, which is the worst that an encoder can do to precision.
type credulous struct {
	calls atomic.Int64
	// broken makes every call fail.
	broken atomic.Bool
}

var errNoModel = errors.New("no model")

func (e *credulous) Encode(context.Context, string) ([]float32, error) {
	e.calls.Add(1)
	if e.broken.Load() {
		return nil, errNoModel
	}
	vector := make([]float32, encoder.Dimensions)
	vector[0] = 1
	return vector, nil
}

func (e *credulous) EncodeTokens(ctx context.Context, text string) ([]float32, []encoder.Word, error) {
	vector, err := e.Encode(ctx, text)
	return vector, nil, err
}

func datasetOf(tb testing.TB, variables ...stat.Variable) *dataset.Dataset {
	tb.Helper()
	return datasettest.Dataset(tb, datasettest.Data{Variables: variables})
}
