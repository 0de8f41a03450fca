// Package publish builds derived files once, so that no reader ever sees one half made.
package publish

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Once opens the file or folder at path. Where it is missing or will not open, build makes it
// anew at a draft path, which is then renamed into place. Processes take turns to build.
func Once[T any](ctx context.Context, path string, open func(path string) (T, error), build func(draft string) error) (T, error) {
	opened, err := open(path)
	if err == nil {
		return opened, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return opened, err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return opened, fmt.Errorf("wait for %s: %w", path, err)
	}
	defer lock.Close()
	if opened, err = open(path); err == nil {
		return opened, nil // Another process built it meanwhile.
	}
	if err := replace(path, build); err != nil {
		return opened, err
	}
	return open(path)
}

func replace(path string, build func(draft string) error) error {
	draft := path + ".draft"
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := build(draft); err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
