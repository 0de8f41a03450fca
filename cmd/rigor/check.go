package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"rigor/internal/document"
	"rigor/internal/markup"
	"rigor/rig"
	"rigor/stat"
)

type askCommand struct {
	Question  []string `arg:"" help:"The question."`
	Mode      string   `default:"rig" help:"rig: the model marks its statistics with calls. rag: it answers from tables. baseline: it answers unaided."`
	Intervene bool     `default:"true" negatable:"" help:"Revise wrong figures as the model writes, with the gate and the retry."`
	Discard   bool     `help:"Keep no report."`
}

func (c askCommand) Run(ctx context.Context, s *session) error {
	var stream func(rig.Event)
	if !s.json {
		stream = func(e rig.Event) {
			s.printf("%s", e.Text)
			_ = s.flush() // The last flush reports a failure.
		}
	}
	request := rig.AskRequest{Question: strings.Join(c.Question, " "), Mode: c.Mode, Intervene: &c.Intervene, Discard: c.Discard}
	report, err := s.engine.Ask(ctx, request, stream)
	if err != nil {
		return err
	}
	return show(s.terminal, report, func(r stat.Report) {
		s.printf("\n\n")
		for i, table := range r.Tables {
			s.printf("Table %d: %s\n\n", i+1, markup.Table(table.Answer))
		}
		s.printVerdicts(r)
		if r.CheckedText != r.Text {
			s.printf("\nAs checked:\n%s\n", r.CheckedText)
		}
	})
}

type checkCommand struct {
	File    string `arg:"" optional:"" default:"-" help:"Text, Markdown, HTML, DOCX or PDF; - is standard input."`
	AsOf    string `placeholder:"DATE" help:"The text's own date, which “last year” counts from (default: its dateline, else today)."`
	Finder  string `default:"rules" help:"What picks out the statistics: rules or model."`
	Discard bool   `help:"Keep no report."`
	exportFlag
}

func (c checkCommand) Run(ctx context.Context, s *session) error {
	if err := c.validate(); err != nil {
		return err
	}
	text, err := c.read(ctx, s)
	if err != nil {
		return err
	}
	report, err := s.engine.Check(ctx, rig.CheckRequest{Text: text, AsOf: c.AsOf, Finder: c.Finder, Discard: c.Discard})
	if err != nil {
		return err
	}
	if err := c.print(s.terminal, report, s.printVerdicts); err != nil {
		return err
	}
	return outcome(report)
}

func (c checkCommand) read(ctx context.Context, s *session) (string, error) {
	input := s.stdin
	if c.File != "-" {
		file, err := os.Open(c.File)
		if errors.Is(err, os.ErrNotExist) && strings.Contains(c.File, " ") {
			return "", fmt.Errorf("%w; to check a sentence, pipe it in: echo '…' | rigor check", err)
		}
		if err != nil {
			return "", err
		}
		defer file.Close()
		input = file
	} else if isTerminal(input) {
		fmt.Fprintln(s.stderr, "Paste the text, then press Ctrl-D.")
	}
	data, err := io.ReadAll(io.LimitReader(input, document.MaxBytes+1))
	if err != nil {
		return "", err
	}
	return document.Text(ctx, c.File, data)
}

// outcome lets a failed lookup outrank a contradiction, since the check is then incomplete.
func outcome(report stat.Report) error {
	for _, c := range report.Claims {
		if c.Reason == stat.ReasonSourceError {
			return errors.New(c.Explanation)
		}
	}
	if report.Tally().Contradicted > 0 {
		return errContradicted
	}
	return nil
}
