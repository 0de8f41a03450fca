// Package trace times the steps that a report records.
package trace

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"rigor/stat"
)

// A Recorder is safe for concurrent use.
type Recorder struct {
	start time.Time
	mu    sync.Mutex
	steps []stat.Step
}

// New starts the clock.
func New() *Recorder { return &Recorder{start: time.Now()} }

// Add records a step that takes no time.
func (r *Recorder) Add(step stat.Step) { r.AddAt(time.Now(), step) }

// AddAt records a step that began at a given time.
func (r *Recorder) AddAt(began time.Time, step stat.Step) {
	step.AtMS = milliseconds(began.Sub(r.start))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps = append(r.steps, step)
}

// Since records a step that ends now.
func (r *Recorder) Since(began time.Time, step stat.Step) {
	step.TookMS = milliseconds(time.Since(began))
	r.AddAt(began, step)
}

// Steps returns what has been recorded, in the order in which it began.
func (r *Recorder) Steps() []stat.Step {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedStableFunc(slices.Values(r.steps), func(a, b stat.Step) int { return cmp.Compare(a.AtMS, b.AtMS) })
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
