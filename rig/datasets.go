package rig

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"rigor/internal/dataset"
	"rigor/internal/store"
	"rigor/stat"
)

// An Import is one dataset to be added.
type Import struct {
	// Source identifies it: a later import of the same source replaces it.
	Source string
	// Name is what readers see.
	Name string
	// Origin defaults to stat.OriginImport.
	Origin stat.Origin
	// Fill writes its contents. known is the rest of the data, in which names can be looked up.
	Fill func(w *dataset.Writer, known *dataset.Set) error
}

// Import adds all of the datasets, indexed and ready, or none of them.
func (e *Engine) Import(ctx context.Context, imports ...Import) ([]dataset.Info, error) {
	var infos []dataset.Info
	err := e.changeDatasets(ctx, func() error {
		listings, err := e.store.Datasets(ctx)
		if err != nil {
			return err
		}
		var added []store.Listing
		for _, imp := range imports {
			listings = slices.DeleteFunc(listings, func(l store.Listing) bool { return l.Source == imp.Source })
			listing := store.Listing{ID: store.NewID(), Source: imp.Source}
			info, err := e.writeDataset(ctx, listing.ID, imp, listings)
			if err != nil {
				return err
			}
			infos, listings, added = append(infos, info), append(listings, listing), append(added, listing)
		}
		if err := e.index(ctx, listings); err != nil {
			return err
		}
		return e.store.List(ctx, added)
	})
	if err != nil {
		return nil, err
	}
	return infos, nil
}

func (e *Engine) writeDataset(ctx context.Context, id string, imp Import, others []store.Listing) (dataset.Info, error) {
	known, err := e.openView(ctx, others)
	if err != nil {
		return dataset.Info{}, err
	}
	defer known.close()
	w, err := dataset.Create(filepath.Join(e.datasetsDir(), id), dataset.Info{ID: id, Name: imp.Name, Origin: imp.Origin})
	if err != nil {
		return dataset.Info{}, err
	}
	if err := imp.Fill(w, known.set); err != nil {
		return dataset.Info{}, errors.Join(err, w.Abort())
	}
	defer e.begin("Saving " + imp.Name)()
	return w.Commit()
}

// index builds what searches need before the datasets are listed, so that no reader waits for it.
func (e *Engine) index(ctx context.Context, listings []store.Listing) error {
	v, err := e.openView(ctx, listings)
	if err != nil {
		return err
	}
	defer v.close()
	if err := v.variables.Prepare(ctx); !errors.Is(err, stat.ErrUnavailable) {
		return err
	}
	return nil // Offline, the vectors are left to the first search that needs them.
}

// RemoveDataset deletes an import or a synced part. Stored reports keep the evidence that they took from it.
func (e *Engine) RemoveDataset(ctx context.Context, id string) error {
	removed, err := e.store.Unlist(ctx, id)
	if err != nil {
		return err
	}
	if !removed {
		return stat.Errorf(stat.ErrNotFound, "no import has the ID %.50q; `rigor data` lists them", id)
	}
	// A sync may hold the lock for minutes. There is no need to wait, since it sweeps when it ends.
	lock := e.datasetsLock()
	defer lock.Close()
	if free, _ := lock.TryLock(); free {
		e.sweep(ctx)
	}
	return nil
}

// Datasets describes the data that the last call used: the snapshot, then the imports, oldest first.
func (e *Engine) Datasets() (infos []dataset.Info) {
	e.viewMu.Lock()
	defer e.viewMu.Unlock()
	if e.view != nil {
		for _, d := range e.view.set.Datasets() {
			infos = append(infos, d.Info())
		}
	}
	return infos
}

// Database returns the store's database and its path, for the job queue.
func (e *Engine) Database() (*sql.DB, string) { return e.store.Writer(), e.config.DB }

// Announce adds the progress of an import's Fill to the engine's activity.
func (e *Engine) Announce(p stat.Progress) { e.activity.report(p) }

// begin announces a task of unknown length.
func (e *Engine) begin(task string) (end func()) {
	e.Announce(stat.Progress{Task: task})
	return func() { e.Announce(stat.Progress{Task: task, Finished: true}) }
}

// datasetsDir lies beside the database that lists its contents. Were it shared with another
// database, each would sweep away the other's imports.
func (e *Engine) datasetsDir() string { return e.config.DB + "-datasets" }

func (e *Engine) datasetsLock() *flock.Flock {
	return flock.New(filepath.Join(e.datasetsDir(), "lock"))
}

// changeDatasets runs change while no other process does, then deletes what is no longer listed:
// replaced versions, and the remains of imports that failed or were killed.
func (e *Engine) changeDatasets(ctx context.Context, change func() error) error {
	if err := os.MkdirAll(e.datasetsDir(), 0o700); err != nil {
		return err
	}
	lock := e.datasetsLock()
	free, err := lock.TryLock()
	if err == nil && !free {
		end := e.begin("Waiting for another import or sync")
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
		end()
	}
	if err != nil {
		return err
	}
	defer lock.Close()
	defer e.sweep(context.WithoutCancel(ctx))
	return change()
}

// sweep ignores failures, since whatever it leaves is found by the next one.
func (e *Engine) sweep(ctx context.Context) {
	listings, err := e.store.Datasets(ctx)
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(e.datasetsDir())
	for _, entry := range entries {
		name := entry.Name()
		ours := uuid.Validate(name) == nil || filepath.Ext(name) == dataset.DraftSuffix
		if ours && !slices.ContainsFunc(listings, func(l store.Listing) bool { return l.ID == name }) {
			_ = os.RemoveAll(filepath.Join(e.datasetsDir(), name))
		}
	}
}
