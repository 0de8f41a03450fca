package main

import (
	"context"
	"fmt"
	"os"

	"rigor/internal/eval"
	"rigor/stat"
)

type evalGateCommand struct {
	File  string `arg:"" optional:"" help:"Reports as “rigor ask --json” prints them (default: the stored answers)."`
	Limit uint16 `default:"1000" help:"How many of the newest stored reports to read."`
}

func (c evalGateCommand) Run(ctx context.Context, s *session) error {
	reports, err := c.reports(ctx, s)
	if err != nil {
		return err
	}
	result, err := eval.Gate(reports)
	if err != nil {
		return err
	}
	return show(s.terminal, result, func(r eval.GateResult) {
		s.printf("%d answers hold %d bare numbers, of which %d needed a lookup.\n\n", r.Answers, r.Numbers, r.Needed)
		row := func(name string, score eval.GateScore) []string {
			return []string{name, fmt.Sprint(score.Firings), fmt.Sprintf("%.0f%%", 100*score.MissedRetrieval), fmt.Sprintf("%.0f%%", 100*score.Changed)}
		}
		rows := [][]string{{"THRESHOLD", "FIRINGS", "MISSED RETRIEVALS", "FIRINGS THAT CHANGED THE ANSWER"}, row("as run", r.Observed)}
		for _, score := range r.Thresholds {
			rows = append(rows, row(fmt.Sprint(score.Threshold), score))
		}
		s.table(rows)
		if r.Suggested > 0 {
			s.printf("\nSuggested: --gate %v\n", r.Suggested)
		}
	})
}

func (c evalGateCommand) reports(ctx context.Context, s *session) (reports []stat.Report, _ error) {
	if c.File != "" {
		file, err := os.Open(c.File)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return eval.ReadReports(file)
	}
	history, err := s.engine.History(ctx, "", int(c.Limit))
	if err != nil {
		return nil, err
	}
	for _, line := range history {
		if !line.Asked {
			continue
		}
		report, err := s.engine.Report(ctx, line.ID)
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}
