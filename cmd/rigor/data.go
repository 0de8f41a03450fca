package main

import (
	"context"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"rigor/internal/dataset"
	"rigor/internal/ingest"
	"rigor/rig"
)

// remedy is offered wherever a figure is lacking.
const remedy = "For more and newer figures, run `rigor sync`, set DC_API_KEY, or `rigor import` your own."

type importCommand struct {
	Paths []string `arg:"" name:"path" help:"Files or folders. Importing a path again replaces its earlier version."`
}

func (c importCommand) Run(ctx context.Context, s *session) error {
	imports := make([]rig.Import, len(c.Paths))
	for i, path := range c.Paths {
		source, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		imports[i] = rig.Import{Source: source, Name: filepath.Base(source), Fill: func(w *dataset.Writer, known *dataset.Set) error {
			return ingest.Read(ctx, path, w, ingest.Options{Known: known, Progress: s.progress})
		}}
	}
	added, err := s.engine.Import(ctx, imports...)
	if err != nil {
		return err
	}
	return show(s.terminal, added, s.printDatasets)
}

type dataCommand struct {
	List   listDataCommand   `cmd:"" default:"1" help:"List the built-in, synced and imported data."`
	Remove removeDataCommand `cmd:"" help:"Remove an import or a synced part."`
}

type listDataCommand struct{}

func (listDataCommand) Run(ctx context.Context, s *session) error {
	if err := s.engine.Load(ctx); err != nil {
		return err
	}
	return show(s.terminal, s.engine.Datasets(), func(datasets []dataset.Info) {
		s.printDatasets(datasets)
		if len(datasets) == 1 && !s.engine.Service().Live {
			s.printf("\n%s\n", remedy)
		}
	})
}

type removeDataCommand struct {
	ID string `arg:""`
}

func (c removeDataCommand) Run(ctx context.Context, s *session) error {
	return s.engine.RemoveDataset(ctx, c.ID)
}

func (t *terminal) printDatasets(datasets []dataset.Info) {
	count := func(n int) string { return humanize.Comma(int64(n)) }
	rows := [][]string{{"NAME", "OBSERVATIONS", "VARIABLES", "PLACES", "OTHER ENTRIES", "ADDED", "ID"}}
	for _, d := range datasets {
		rows = append(rows, []string{
			d.Name, count(d.Observations), count(d.Variables), count(d.Places), count(d.Topics + d.Units + d.Provenances),
			d.CreatedAt.Format(time.DateOnly), d.ID,
		})
	}
	t.table(rows)
}
