package varsearch

import (
	"testing"

	"rigor/internal/dataset"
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
