package rig

import (
	"slices"
	"sync"

	"rigor/stat"
)

// activity remembers the unfinished tasks, so that a page opened midway can show them.
type activity struct {
	forward stat.ProgressFunc
	mu      sync.Mutex
	tasks   []stat.Progress
}

func (a *activity) report(p stat.Progress) {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.IndexFunc(a.tasks, func(task stat.Progress) bool { return task.Task == p.Task })
	switch {
	case i >= 0 && p.Finished:
		a.tasks = slices.Delete(a.tasks, i, i+1)
	case i >= 0:
		a.tasks[i] = p
	case !p.Finished:
		a.tasks = append(a.tasks, p)
	}
	a.forward.Report(p)
}

func (a *activity) list() []stat.Progress {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.tasks)
}
