package publish

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func readWhole(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err == nil && string(data) != "whole" {
		err = errors.New("corrupt")
	}
	return string(data), err
}

func TestConcurrentCallersRebuildACorruptFileOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index")
	if err := os.WriteFile(path, []byte("who"), 0o600); err != nil {
		t.Fatal(err)
	}
	var builds atomic.Int32
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			got, err := Once(t.Context(), path, readWhole, func(draft string) error {
				builds.Add(1)
				return os.WriteFile(draft, []byte("whole"), 0o600)
			})
			if got != "whole" || err != nil {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
	callers.Wait()
	if builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}

func TestAFailedBuildPublishesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index")
	diskFull := errors.New("disk full")
	_, err := Once(t.Context(), path, readWhole, func(draft string) error {
		return errors.Join(os.WriteFile(draft, []byte("who"), 0o600), diskFull)
	})
	if !errors.Is(err, diskFull) {
		t.Errorf("got %v", err)
	}
	if left, _ := filepath.Glob(path + "*"); len(left) != 1 || filepath.Ext(left[0]) != ".lock" {
		t.Errorf("left %v", left)
	}
}
