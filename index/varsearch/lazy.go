package varsearch

import (
	"context"
	"io"
	"sync/atomic"
)

// A lazy opens a file at its first use. Unlike sync.OnceValues it tries again after a failure,
// such as a download that broke off, and a caller can stop waiting.
type lazy[T io.Closer] struct {
	open   func(context.Context) (T, error)
	turn   chan struct{}
	opened atomic.Pointer[T]
}

func newLazy[T io.Closer](open func(context.Context) (T, error)) *lazy[T] {
	return &lazy[T]{open: open, turn: make(chan struct{}, 1)}
}

func (l *lazy[T]) get(ctx context.Context) (value T, err error) {
	if opened := l.opened.Load(); opened != nil {
		return *opened, nil
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if opened := l.opened.Load(); opened != nil {
		return *opened, nil
	}
	fresh, err := l.open(ctx)
	if err == nil {
		l.opened.Store(&fresh)
	}
	return fresh, err
}

func (l *lazy[T]) close() error {
	if opened := l.opened.Swap(nil); opened != nil {
		return (*opened).Close()
	}
	return nil
}
