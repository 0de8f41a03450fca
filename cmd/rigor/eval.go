package main

import (
	"context"
	"fmt"
	"os"

	"rigor/internal/eval"
)

type evalCommand struct {
	Cases   evalCasesCommand   `cmd:"" default:"withargs" help:"Score the reading of labelled phrases, questions or sentences."`
	Gate    evalGateCommand    `cmd:"" help:"Calibrate the gate's threshold on the traces of answers."`
	Answers evalAnswersCommand `cmd:"" help:"Run questions through the model, or take existing answers, and score the calls."`
	Compare evalCompareCommand `cmd:"" help:"Compare two runs of eval answers, with intervals."`
}

type evalCasesCommand struct {
	File string `arg:"" help:"The cases, in JSON Lines."`
}

func (c evalCasesCommand) Run(ctx context.Context, s *session) error {
	cases, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer cases.Close()
	result, err := eval.Run(ctx, s.engine, cases, s.progress)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return show(s.terminal, result, func(result eval.Result) {
		for _, m := range result.Misses {
			s.printf("%s misses %s: %s\n    got  %s\n    want %s\n", m.ID, m.Figure, m.Input, m.Got, m.Want)
		}
		rows := [][]string{{"\nFIGURE", "SOURCE", "RIGHT", "CASES"}}
		for _, score := range result.Scores {
			rows = append(rows, []string{score.Figure, score.Source, fmt.Sprintf("%.1f%%", score.Percent()), fmt.Sprint(score.Right, " of ", score.Cases)})
		}
		s.table(rows)
	})
}
