package ollama

import (
	"context"
	"errors"
	"iter"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"rigor/internal/hub"
	"rigor/internal/model"
	"rigor/stat"
)

// Options says where the built-in model comes from and where it is kept.
type Options struct {
	Hub *hub.Hub
	// CacheDir is rigor's cache folder. The model keeps to a subfolder.
	CacheDir string
	// Dir is a folder that holds the base model's files, to be used instead of downloading.
	Dir      string
	Progress stat.ProgressFunc
}

// Builtin is SmolLM2 with rigor's adapter, a model of the style model.Tuned.
type Builtin struct {
	opts Options
	// home holds the converted weights and all that Ollama keeps.
	home string
	// life ends with Close. Set-up runs under it, so that a client that leaves wastes none.
	life   context.Context
	end    context.CancelFunc
	setUps singleflight.Group

	// mu is held during set-up.
	mu     sync.Mutex
	server *server
	// loaded maps a variant's name to the server that has it in memory.
	loaded sync.Map
}

// NewBuiltin does no I/O: the first Stream downloads, converts and starts whatever is missing.
func NewBuiltin(opts Options) *Builtin {
	life, end := context.WithCancel(context.Background())
	return &Builtin{opts: opts, home: filepath.Join(opts.CacheDir, "writer"), life: life, end: end}
}

// Name implements model.Model.
func (*Builtin) Name() string { return "SmolLM2-135M-Instruct (built in)" }

// Capabilities implements model.Model.
func (*Builtin) Capabilities() model.Capabilities { return capabilities }

// Close ends any set-up and stops Ollama.
func (b *Builtin) Close() error {
	b.end()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.server != nil {
		b.server.stop()
	}
	return nil
}

// Prepare does the set-up that a request would otherwise wait for, which may be a long download.
func (b *Builtin) Prepare(ctx context.Context, req model.Request) error {
	_, err := b.ready(ctx, variantFor(req))
	return err
}

// Stream implements model.Model.
func (b *Builtin) Stream(ctx context.Context, req model.Request) iter.Seq2[model.Chunk, error] {
	return func(yield func(model.Chunk, error) bool) {
		begun, err := b.attempt(ctx, req, yield)
		if !begun && errors.As(err, new(crash)) {
			_, err = b.attempt(ctx, req, yield)
		}
		if err != nil {
			yield(model.Chunk{}, err)
		}
	}
}

func (b *Builtin) attempt(ctx context.Context, req model.Request, yield func(model.Chunk, error) bool) (begun bool, err error) {
	if err := capabilities.Check(req); err != nil {
		return false, err
	}
	v := variantFor(req)
	srv, err := b.ready(ctx, v)
	if err != nil {
		return false, err
	}
	for chunk, err := range (rawModel{srv.api, v.name}).stream(ctx, req) {
		if errors.As(err, new(crash)) {
			srv.stop() // The next attempt starts it afresh.
		}
		if err != nil || !yield(chunk, nil) {
			return begun, err
		}
		begun = true
	}
	return begun, nil
}

// ready returns a running server that has the variant in memory.
func (b *Builtin) ready(ctx context.Context, v variant) (*server, error) {
	if srv, ok := b.loaded.Load(v.name); ok && srv.(*server).running() {
		return srv.(*server), nil
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case result := <-b.setUps.DoChan(v.name, func() (any, error) { return b.setUp(v) }):
		if b.life.Err() != nil {
			return nil, stat.Errorf(stat.ErrUnavailable, "the built-in model has been shut down")
		}
		return result.Val.(*server), result.Err
	}
}

func (b *Builtin) setUp(v variant) (*server, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.life.Err(); err != nil {
		return nil, err
	}
	// This spans the steps, since one that another rigor process is doing reports nothing here.
	defer b.announce("Starting the writing model")()
	var program, weights string
	steps, ctx := errgroup.WithContext(b.life)
	steps.Go(func() (err error) { program, err = b.program(ctx); return err })
	steps.Go(func() (err error) { weights, err = b.weights(ctx, v); return err })
	if err := steps.Wait(); err != nil {
		return nil, err
	}

	if b.server == nil || !b.server.running() {
		srv, err := startServer(b.life, program, b.home)
		if err != nil {
			return nil, err
		}
		b.server = srv
	}
	if err := b.server.load(b.life, v.name, weights); err != nil {
		b.server.stop()
		return nil, stat.Errorf(stat.ErrUnavailable,
			"%s could not load %s (rigor is tested with Ollama %s): %w", program, weights, version, err)
	}
	b.loaded.Store(v.name, b.server)
	return b.server, nil
}

// announce reports a task of unknown length, and returns the function that reports its end.
func (b *Builtin) announce(task string) (finish func()) {
	b.opts.Progress.Report(stat.Progress{Task: task})
	return func() { b.opts.Progress.Report(stat.Progress{Task: task, Finished: true}) }
}
