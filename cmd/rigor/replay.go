package main

import (
	"context"
	"fmt"

	"rigor/internal/export"
	"rigor/stat"
)

type replayCommand struct {
	ID   string `arg:""`
	Live bool   `help:"Ask the sources again, and say which figures have changed."`
}

func (c replayCommand) Run(ctx context.Context, s *session) error {
	report, err := s.engine.Replay(ctx, c.ID, c.Live)
	if err != nil {
		return err
	}
	return show(s.terminal, report, func(r stat.Report) {
		s.printClaims(r)
		s.printf("%s\n%s\n", export.Summary(r), export.Replayed(r))
		for _, change := range export.Changes(r) {
			s.printf("    %s\n", change)
		}
	})
}

type settleCommand struct {
	ID      string `arg:""`
	Claim   int    `arg:"" help:"The claim's number, counted from 1."`
	Verdict string `arg:"" enum:"verified,contradicted,unverified" help:"verified or contradicted; unverified takes a decision back."`
	Note    string `help:"Your grounds."`
}

func (c settleCommand) Run(ctx context.Context, s *session) error {
	report, err := s.engine.Settle(ctx, c.ID, c.Claim-1, stat.Verdict(c.Verdict), c.Note)
	if err != nil {
		return err
	}
	return show(s.terminal, report, s.printVerdicts)
}

type traceCommand struct {
	ID string `arg:""`
}

func (c traceCommand) Run(ctx context.Context, s *session) error {
	report, err := s.engine.Report(ctx, c.ID)
	if err != nil {
		return err
	}
	return show(s.terminal, report.Trace, func(steps []stat.Step) {
		rows := [][]string{{"AT MS", "TOOK MS", "STEP", ""}}
		for _, step := range steps {
			rows = append(rows, []string{fmt.Sprintf("%.1f", step.AtMS), fmt.Sprintf("%.1f", step.TookMS), string(step.Kind), step.Detail})
		}
		s.table(rows)
	})
}
