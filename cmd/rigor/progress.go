package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"rigor/stat"
)

// newProgress draws a bar for each task on a terminal. A log gets one line a task.
func newProgress(stderr io.Writer) stat.ProgressFunc {
	var mu sync.Mutex
	bars := map[string]*progressbar.ProgressBar{}
	return func(p stat.Progress) {
		mu.Lock()
		defer mu.Unlock()
		bar, started := bars[p.Task]
		switch {
		case p.Finished && started:
			_ = bar.Finish()
			delete(bars, p.Task)
		case started:
			_ = bar.Set64(p.Done)
		case !p.Finished:
			bars[p.Task] = newBar(stderr, p)
		}
	}
}

func newBar(stderr io.Writer, p stat.Progress) *progressbar.ProgressBar {
	task, total := printable(p.Task), p.Total
	if total == 0 {
		total = -1 // A spinner.
	}
	if !isTerminal(stderr) {
		fmt.Fprintln(stderr, task+"…")
		stderr = io.Discard
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(stderr), progressbar.OptionSetDescription(task), progressbar.OptionShowBytes(p.Bytes),
		progressbar.OptionSetWidth(20), progressbar.OptionThrottle(80*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0), // Its own timer would race with updates.
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
}
