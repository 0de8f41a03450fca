package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rigor/internal/export"
	"rigor/stat"
)

type queryCommand struct {
	Question []string `arg:"" help:"The question."`
}

func (c queryCommand) Run(ctx context.Context, s *session) error {
	answer, err := s.engine.Query(ctx, strings.Join(c.Question, " "))
	if err != nil {
		return err
	}
	if err := show(s.terminal, answer, s.printAnswer); err != nil || answer.Reason != stat.ReasonSourceError {
		return err
	}
	return errors.New(answer.Explanation)
}

type mapCommand struct {
	Question []string `arg:"" help:"The question."`
}

func (c mapCommand) Run(ctx context.Context, s *session) error {
	q, err := s.engine.Map(ctx, strings.Join(c.Question, " "))
	if err != nil {
		return err
	}
	return show(s.terminal, q, s.printQuery)
}

func (t *terminal) printQuery(q stat.Query) {
	var rows [][]string
	add := func(label string, value any) {
		if text := fmt.Sprint(value); text != "" && text != "0" {
			rows = append(rows, []string{label, text})
		}
	}
	addRefs := func(label string, refs ...stat.Ref) {
		for _, ref := range refs {
			add(label, ref.Name+" ("+ref.DCID+")")
		}
	}
	add("Template", q.Template)
	addRefs("Variable", q.Variables...)
	if q.Denominator != nil {
		addRefs(fmt.Sprintf("Per %.0f of", q.Per), *q.Denominator)
	}
	addRefs("Place", q.Places...)
	add("For each", q.ChildType)
	add("Date", q.Date)
	if q.Threshold != nil {
		bounds := fmt.Sprint(q.Threshold.Value)
		if q.Threshold.Op == "between" {
			bounds += fmt.Sprint(" and ", q.Threshold.High)
		}
		add("Threshold", q.Threshold.Op+" "+bounds+" "+q.Threshold.Unit)
	}
	add("Order", q.Order)
	add("Limit", q.Limit)
	t.table(rows)
	if q.Reason != "" {
		t.printf("\n")
		t.printDecline(q.Reason, q.Explanation)
	}
	t.printCandidates("Nearest variables", q.Candidates)
	t.printCandidates("Places it may mean", q.PlaceCandidates)
}

func (t *terminal) printDecline(reason stat.Reason, explanation string) {
	t.printIn(stat.Unverified, "No answer (%s).", strings.ReplaceAll(string(reason), "_", " "))
	t.printf(" %s\n", explanation)
}

func (t *terminal) printCandidates(heading string, candidates []stat.Candidate) {
	if len(candidates) == 0 {
		return
	}
	t.printf("\n%s:\n", heading)
	for _, c := range candidates[:min(len(candidates), 5)] {
		t.printf("  %.2f  %s (%s)\n", c.Score, c.Name, c.DCID)
	}
}

func (t *terminal) printAnswer(a stat.Answer) {
	switch {
	case a.Query.Reason != "":
		t.printQuery(a.Query)
	case a.Reason != "":
		t.printDecline(a.Reason, a.Explanation)
	}
	if a.Nearest != nil {
		t.printf("Nearest figure: %s\n", export.Citation(*a.Nearest))
	}
	if len(a.Rows) > 0 {
		t.printRows(slices.Concat(a.Rows, a.Others))
	}
	if a.Correlation != nil {
		t.printf("Correlation (Pearson's r): %.2f\n", *a.Correlation)
	}
	for _, note := range a.Notes {
		t.printf("%s\n", note)
	}
	if a.Reason.LacksData() {
		t.printf("\n%s\n", remedy)
	}
}

func (t *terminal) printRows(evidence []stat.Evidence) {
	var sources []string
	rows := [][]string{{"MEASURE", "PLACE", "DATE", "VALUE", "SOURCE"}}
	for _, e := range evidence {
		source := strings.TrimSpace(e.Source + " " + export.Link(e))
		if e.Derivation != "" {
			source += " (derived: " + e.Derivation + ")"
		}
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
		rows = append(rows, []string{e.VariableName, e.PlaceName, e.Date, export.Figure(e), fmt.Sprintf("[%d]", slices.Index(sources, source)+1)})
	}
	t.table(rows)
	t.printf("\n")
	for i, source := range sources {
		t.printf("[%d] %s\n", i+1, source)
	}
}
