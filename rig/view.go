package rig

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"rigor/index/gazetteer"
	"rigor/index/varsearch"
	"rigor/internal/dataset"
	"rigor/internal/store"
	"rigor/querymap"
	"rigor/stat"
	"rigor/templates"
)

// A view is the listed datasets, opened, with everything that reads them. It never changes:
// a new key, or an import by any process, makes the engine open another.
type view struct {
	listings  []store.Listing
	service   *service // Nil where only local data is used.
	set       *dataset.Set
	variables *varsearch.Index
	places    *gazetteer.Index
	mapper    *querymap.Mapper
	finder    reader
	source    stat.Source
	gazetteer templates.Gazetteer
	runner    *templates.Runner
	catalogue catalogue

	readers sync.WaitGroup
	opened  []io.Closer
}

// withView calls read with a view of the datasets that are listed now.
func withView[T any](ctx context.Context, e *Engine, read func(*view) (T, error)) (result T, err error) {
	v, err := e.acquireView(ctx)
	if err != nil {
		return result, err
	}
	defer v.readers.Done()
	return read(v)
}

func (e *Engine) acquireView(ctx context.Context) (*view, error) {
	e.viewMu.Lock()
	defer e.viewMu.Unlock()
	listings, err := e.store.Datasets(ctx)
	if err != nil {
		return nil, fmt.Errorf("list the datasets: %w", err)
	}
	if e.view == nil || !slices.Equal(e.view.listings, listings) || e.view.service != e.connection.current.Load() {
		fresh, err := e.openView(ctx, listings)
		if err != nil {
			return nil, err
		}
		e.replaceView(fresh)
	}
	e.view.readers.Add(1)
	return e.view, nil
}

// replaceView closes the old view once its last reader is done. The caller holds viewMu.
func (e *Engine) replaceView(fresh *view) {
	if old := e.view; old != nil {
		e.openViews.Go(func() {
			old.readers.Wait()
			old.close()
		})
	}
	e.view = fresh
}

func (e *Engine) openView(ctx context.Context, listings []store.Listing) (_ *view, err error) {
	v := &view{listings: listings, service: e.connection.current.Load()}
	defer func() {
		if err != nil {
			v.close()
		}
	}()
	snapshot, err := dataset.Snapshot(e.config.CacheDir, e.activity.report)
	if err != nil {
		return nil, err
	}
	v.opened = append(v.opened, snapshot)
	datasets := []*dataset.Dataset{snapshot}
	for _, listing := range listings {
		imported, err := dataset.Open(filepath.Join(e.datasetsDir(), listing.ID))
		if err != nil {
			return nil, fmt.Errorf("open the import of %s (import it again, or run `rigor data remove %s`): %w", listing.Source, listing.ID, err)
		}
		v.opened, datasets = append(v.opened, imported), append(datasets, imported)
	}
	v.set = dataset.NewSet(datasets...)
	if v.variables, err = varsearch.Open(ctx, v.set, e.encoder, e.activity.report); err != nil {
		return nil, err
	}
	v.opened = append(v.opened, v.variables)
	if v.places, err = gazetteer.Open(ctx, v.set, e.activity.report); err != nil {
		return nil, err
	}
	v.opened = append(v.opened, v.places)
	v.mapper = querymap.New(v.set, v.variables, v.places)
	v.finder = reader{view: v, prefetch: true}
	v.source, v.gazetteer = v.set, v.places
	if v.service != nil {
		v.source, v.gazetteer = v.service.Over(v.set), v.service.Beside(v.places)
	}
	v.runner = templates.New(v.source, v.gazetteer)
	return v, nil
}

func (v *view) close() {
	for _, opened := range slices.Backward(v.opened) {
		_ = opened.Close() // The files are read-only, so nothing can be lost.
	}
}

// Load opens the data and its word indexes, which the first call would otherwise wait for.
func (e *Engine) Load(ctx context.Context) error {
	_, err := withView(ctx, e, func(*view) (any, error) { return nil, nil })
	return err
}

// Prepare fetches the encoder and embeds the catalogue, which the first paraphrase would otherwise wait for.
func (e *Engine) Prepare(ctx context.Context) error {
	_, err := withView(ctx, e, func(v *view) (any, error) { return nil, v.variables.Prepare(ctx) })
	return err
}
