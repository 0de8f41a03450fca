package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"rigor/internal/eval/answers"
)

type evalAnswersCommand struct {
	File      string `arg:"" help:"The questions, and any existing answers, in JSON Lines."`
	Mode      string `default:"rig" env:"-" help:"How the model answers: rig, rag or baseline."`
	Intervene bool   `env:"-" help:"Let rigor revise figures and inject rows as the model writes."`
	Seed      uint64 `default:"1" env:"-" help:"Seeds the resampling behind the intervals."`
}

func (c evalAnswersCommand) Run(ctx context.Context, s *session) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	questions, err := answers.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	run, err := answers.Ask(ctx, s.engine, answers.Request{Questions: questions, Mode: c.Mode, Intervene: c.Intervene, Seed: c.Seed}, s.progress)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return show(s.terminal, run, func(run answers.Run) {
		rows := [][]string{{"FIGURE", "VALUE", "95% INTERVAL", "OF"}}
		for _, f := range run.Table {
			rows = append(rows, []string{f.Name, inUnit(f.Value, f.Unit), interval(f.Estimate, f.Unit), fmt.Sprint(f.Of)})
		}
		s.table(rows)
	})
}

type evalCompareCommand struct {
	First  string `arg:"" help:"A run, as rigor eval answers --json prints it."`
	Second string `arg:"" help:"The run to compare with it."`
}

func (c evalCompareCommand) Run(s *session) error {
	var runs [2]answers.Run
	for i, path := range []string{c.First, c.Second} {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(text, &runs[i]); err != nil {
			return fmt.Errorf("%s is not the output of `rigor eval answers --json`: %w", path, err)
		}
	}
	comparison, err := answers.Compare(runs[0], runs[1])
	if err != nil {
		return err
	}
	return show(s.terminal, comparison, func(c answers.Comparison) {
		s.printf("The runs share %d questions.\n", c.Questions)
		if !c.SameData {
			s.printf("Their data differ, which can move coverage and agreement.\n")
		}
		rows := [][]string{{"\nFIGURE", "FIRST", "SECOND", "DIFFERENCE", "95% INTERVAL"}}
		for _, d := range c.Differences {
			rows = append(rows, []string{d.Name, inUnit(d.First, d.Unit), inUnit(d.Second, d.Unit), inUnit(d.Value, d.Unit), interval(d.Estimate, d.Unit)})
		}
		s.table(rows)
	})
}

var unitFormats = map[answers.Unit]string{answers.Percent: "%.1f%%", answers.Mean: "%.2f", answers.Seconds: "%.2f s"}

func inUnit(value float64, unit answers.Unit) string { return fmt.Sprintf(unitFormats[unit], value) }

func interval(e answers.Estimate, unit answers.Unit) string {
	return inUnit(e.Low, unit) + " to " + inUnit(e.High, unit)
}
