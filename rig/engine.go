// Package rig is rigor's core: it asks a model, checks a text and answers a query.
// The page, the API and the command line are thin doors to an Engine.
package rig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"rigor/internal/encoder"
	"rigor/internal/hub"
	"rigor/internal/model"
	"rigor/internal/store"
	"rigor/stat"
)

// Config says where an engine keeps things and which model it asks. Only the two folders are required.
type Config struct {
	// DataDir holds all state. CacheDir holds downloads and whatever else can be made again.
	DataDir, CacheDir string
	// DB is the SQLite file for reports. It defaults to one in DataDir.
	DB string
	// EncoderDir holds the encoder's files, to be used instead of downloading them.
	EncoderDir string
	Model      ModelConfig
	// Judge is the model that judges statements without a number. The zero value is none.
	Judge   ModelConfig
	Service ServiceConfig
	Budget  Budget
	// Gate is DefaultGate where it is zero. A negative one never fires.
	Gate float64
	// Tolerances are the defaults where they are all zero.
	Tolerances stat.Tolerances
	Progress   stat.ProgressFunc
}

func (c Config) withDefaults() Config {
	if c.Tolerances == (stat.Tolerances{}) {
		c.Tolerances = stat.DefaultTolerances()
	}
	if c.DB == "" {
		c.DB = filepath.Join(c.DataDir, "rigor.db")
	}
	c.Budget, c.Gate = c.Budget.withDefaults(), cmp.Or(c.Gate, DefaultGate)
	return c
}

// An Engine is safe for concurrent use. Several, in any processes, may share their folders.
type Engine struct {
	config     Config
	store      *store.Store
	encoder    *encoder.Encoder
	connection *connection
	model      model.Model
	style      model.Style
	judge      model.Model // Nil where there is none.
	activity   activity

	viewMu sync.Mutex
	view   *view
	// openViews counts the current view, and replaced ones that are still being read.
	openViews sync.WaitGroup
	// finishing counts the reports whose last claims are being looked up in the background.
	finishing sync.WaitGroup
}

// Open gets an engine ready. It downloads nothing and starts no model.
func Open(ctx context.Context, config Config) (*Engine, error) {
	config = config.withDefaults()
	if err := os.MkdirAll(config.DataDir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	e := &Engine{config: config, activity: activity{forward: config.Progress}}
	downloads := hub.New(config.CacheDir, e.activity.report)
	var err error
	if e.model, e.style, err = openModel(config, downloads, e.activity.report); err != nil {
		return nil, err
	}
	if e.judge, err = openJudge(config); err != nil {
		return nil, err
	}
	if e.connection, err = connect(config); err != nil {
		return nil, err
	}
	if e.store, err = store.Open(ctx, config.DB); err != nil {
		return nil, fmt.Errorf("%w; rigor needs a data folder that it can write to, which --data-dir chooses", err)
	}
	e.encoder = encoder.New(encoder.Options{Hub: downloads, CacheDir: config.CacheDir, Dir: config.EncoderDir})
	return e, nil
}

// Close stops the built-in model and waits for work that is reading data.
func (e *Engine) Close() error {
	e.finishing.Wait()
	errs := []error{closeModel(e.model), e.encoder.Close(), e.connection.close()}
	e.viewMu.Lock()
	e.replaceView(nil)
	e.viewMu.Unlock()
	e.openViews.Wait()
	return errors.Join(append(errs, e.store.Close())...)
}

// Activity lists the downloads and other slow work under way.
func (e *Engine) Activity() []stat.Progress { return e.activity.list() }

// Report returns one of the caller's stored reports.
func (e *Engine) Report(ctx context.Context, id string) (stat.Report, error) {
	return e.store.Report(ctx, id)
}

// History lists the caller's reports, newest first, from the one after the ID before, if given.
func (e *Engine) History(ctx context.Context, before string, limit int) ([]stat.Summary, error) {
	return e.store.History(ctx, before, limit)
}

// Delete removes one of the caller's reports.
func (e *Engine) Delete(ctx context.Context, id string) error { return e.store.Delete(ctx, id) }
