// Package encoder turns text into vectors by running all-MiniLM-L6-v2 in process.
package encoder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"rigor/internal/hub"
	"rigor/internal/publish"
)

const (
	// ID changes whenever vectors would. Store it with any that are kept.
	ID = "all-MiniLM-L6-v2-q8-2"
	// Dimensions is the length of every vector.
	Dimensions = 384
	// MaxTokens is where a text is cut, counting the two marks that enclose it.
	MaxTokens = 256
)

// retryDelay is how long a failure to load is repeated to callers before loading is tried again.
const retryDelay = 10 * time.Second

var errClosed = errors.New("the encoder is closed")

// Options needs CacheDir, and either Hub or Dir.
type Options struct {
	Hub *hub.Hub
	// CacheDir receives the converted weights.
	CacheDir string
	// Dir is a folder that holds model.safetensors and vocab.txt, to be used instead of downloading.
	Dir string
}

// An Encoder is safe for concurrent use. A call runs on one core.
type Encoder struct {
	path   string
	source source

	// lifetime ends at Close. Loading runs under it, so that no one caller can cancel it.
	lifetime context.Context
	end      context.CancelFunc

	loading sync.Mutex
	attempt *attempt

	// mapped is read-locked while weights are in use, so that Close cannot unmap them.
	mapped  sync.RWMutex
	weights *weights
}

// A source supplies the weights when there is no converted file.
type source interface {
	onDisk() bool
	fill(context.Context, *weights) error
}

// An attempt's other fields may be read once done is closed.
type attempt struct {
	done  chan struct{}
	err   error
	ended time.Time
}

// New does no I/O.
func New(options Options) *Encoder {
	e := &Encoder{
		path:   filepath.Join(options.CacheDir, "encoder", ID+".weights"),
		source: checkpoint{hub: options.Hub, dir: options.Dir},
	}
	e.lifetime, e.end = context.WithCancel(context.Background())
	return e
}

// Available reports whether the model is on disk, so that Load needs no network.
func (e *Encoder) Available() bool {
	info, err := os.Stat(e.path)
	return err == nil && info.Size() == int64(fileSize()) || e.source.onDisk()
}

// Load makes the model ready, downloading and converting it if need be. Concurrent callers share
// one attempt, which goes on when a caller's ctx ends.
func (e *Encoder) Load(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	a := e.currentAttempt()
	if a == nil {
		return errClosed
	}
	select {
	case <-a.done:
		return a.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// currentAttempt returns nil once the encoder is closed.
func (e *Encoder) currentAttempt() *attempt {
	e.loading.Lock()
	defer e.loading.Unlock()
	if e.lifetime.Err() != nil {
		return nil
	}
	if e.attempt == nil || e.attempt.dueForRetry() {
		e.attempt = &attempt{done: make(chan struct{})}
		go e.load(e.attempt)
	}
	return e.attempt
}

func (a *attempt) dueForRetry() bool {
	select {
	case <-a.done:
		return a.err != nil && time.Since(a.ended) >= retryDelay
	default:
		return false
	}
}

func (e *Encoder) load(a *attempt) {
	defer close(a.done)
	w, err := publish.Once(e.lifetime, e.path, openWeights, func(draft string) error {
		w := newWeights()
		if err := e.source.fill(e.lifetime, w); err != nil {
			return err
		}
		return w.save(draft)
	})
	a.err, a.ended = err, time.Now()
	e.mapped.Lock()
	defer e.mapped.Unlock()
	e.weights = w
}

// Close stops a download, waits for calls in progress, and releases the weights. Later calls fail.
func (e *Encoder) Close() error {
	e.loading.Lock()
	e.end()
	a := e.attempt
	e.loading.Unlock()
	if a != nil {
		<-a.done
	}
	e.mapped.Lock()
	defer e.mapped.Unlock()
	w := e.weights
	if w == nil {
		return nil
	}
	e.weights = nil
	return w.file.Unmap()
}
