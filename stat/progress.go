package stat

// Progress is the state of a download, an import or other slow work.
type Progress struct {
	// Task is words for a reader, and stays the same until the work has finished.
	Task string `json:"task"`
	Done int64  `json:"done"`
	// Total is 0 where it is unknown.
	Total int64 `json:"total"`
	// Bytes says that Done and Total count bytes rather than items.
	Bytes bool `json:"bytes,omitempty"`
	// Finished is set on a task's last report, whether it failed or not.
	Finished bool `json:"finished,omitempty"`
}

// A ProgressFunc hears of progress, from any goroutine.
type ProgressFunc func(Progress)

// Report calls f unless it is nil.
func (f ProgressFunc) Report(p Progress) {
	if f != nil {
		f(p)
	}
}
