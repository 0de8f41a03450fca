package mirror

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"golang.org/x/sync/errgroup"

	"rigor/internal/publish"
	"rigor/internal/retry"
	"rigor/stat"
)

const (
	// parallel is how many requests a public service is asked to bear at once.
	parallel = 4
	keptFor  = 24 * time.Hour
)

// get returns a body. A missing file is of the class stat.ErrNotFound.
func (j *job) get(ctx context.Context, url string) ([]byte, error) {
	response, err := j.http.R().SetContext(ctx).Get(url)
	if err != nil {
		return nil, stat.Errorf(stat.ErrUnavailable, "%s cannot be fetched (%v)", url, retry.Cause(err))
	}
	switch status := response.StatusCode(); {
	case status == http.StatusNotFound:
		return nil, stat.Errorf(stat.ErrNotFound, "%s is not there", url)
	case status != http.StatusOK:
		return nil, stat.Errorf(stat.ErrUnavailable, "%s answered %d (%s)", url, status, http.StatusText(status))
	case bytes.HasPrefix(bytes.TrimSpace(response.Body()), []byte("<")):
		return nil, stat.Errorf(stat.ErrUnavailable, "%s sent a web page instead of data; check any proxy or sign-in on the way", url)
	}
	return response.Body(), nil
}

// stagedFile returns the path of a file that fetch fills, unless it lately has. id says what it holds.
func (j *job) stagedFile(ctx context.Context, id, name string, fetch func() ([]byte, error)) (string, error) {
	open := func(path string) (string, error) { return path, checkAge(path) }
	return stage(ctx, filepath.Join(j.dir(), digest(id), name), open, fetch)
}

// staged returns what fetch returns, or lately did. Only what could be read is staged, so a bad
// reply is not met again on resuming.
func staged[T any](ctx context.Context, j *job, id string, fetch func() (T, error)) (T, error) {
	open := func(path string) (value T, err error) {
		if err := checkAge(path); err != nil {
			return value, err
		}
		text, err := os.ReadFile(path)
		return value, errors.Join(err, json.Unmarshal(text, &value))
	}
	return stage(ctx, filepath.Join(j.dir(), digest(id)+".json"), open, func() ([]byte, error) {
		value, err := fetch()
		if err != nil {
			return nil, err
		}
		return json.Marshal(value)
	})
}

func stage[T any](ctx context.Context, path string, open func(string) (T, error), fetch func() ([]byte, error)) (T, error) {
	return publish.Once(ctx, path, open, func(draft string) error {
		body, err := fetch()
		if err != nil {
			return err
		}
		return os.WriteFile(draft, body, 0o600)
	})
}

func checkAge(path string) error {
	info, err := os.Stat(path)
	if err == nil && time.Since(info.ModTime()) > keptFor {
		return fs.ErrNotExist
	}
	return err
}

// sweep deletes the downloads of parts that were given up. What it cannot delete waits for the next.
func sweep(stagingDir string) {
	entries, _ := os.ReadDir(stagingDir)
	for _, entry := range entries {
		if path := filepath.Join(stagingDir, entry.Name()); len(entry.Name()) == len(digest("")) && checkAge(path) != nil {
			_ = os.RemoveAll(path)
		}
	}
}

// each fetches a few items at a time, and hands them to use one at a time, in any order.
func each[Item, T any](ctx context.Context, j *job, task string, items []Item, fetch func(context.Context, Item) (T, error), use func(Item, T) error) error {
	progress := stat.Progress{Task: task, Total: int64(len(items))}
	j.opts.Progress.Report(progress)
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	for _, item := range items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			value, err := fetch(ctx, item)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			progress.Done++
			j.opts.Progress.Report(progress)
			return use(item, value)
		})
	}
	err := group.Wait()
	progress.Finished = true
	j.opts.Progress.Report(progress)
	return err
}
