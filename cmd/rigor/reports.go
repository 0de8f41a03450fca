package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rigor/internal/export"
	"rigor/stat"
)

type reportsCommand struct {
	List   listReportsCommand  `cmd:"" default:"withargs" help:"List the newest reports."`
	Show   showReportCommand   `cmd:"" help:"Print or export a report."`
	Trace  traceCommand        `cmd:"" help:"Print a report's timeline."`
	Settle settleCommand       `cmd:"" help:"Record your own decision on an unverified claim."`
	Delete deleteReportCommand `cmd:"" help:"Delete a report."`
}

type listReportsCommand struct {
	Limit uint16 `default:"20" help:"How many to list."`
}

func (c listReportsCommand) Run(ctx context.Context, s *session) error {
	history, err := s.engine.History(ctx, "", int(c.Limit))
	if err != nil {
		return err
	}
	return show(s.terminal, history, func(history []stat.Summary) {
		rows := [][]string{{"ID", "CHECKED", "CONTRADICTED", "TITLE"}}
		for _, line := range history {
			count := fmt.Sprintf("%d of %d", line.Contradicted, line.Verified+line.Contradicted+line.Unverified)
			rows = append(rows, []string{line.ID, line.CheckedAt.Local().Format("2006-01-02 15:04"), count, line.Title})
		}
		s.table(rows)
	})
}

type showReportCommand struct {
	ID string `arg:""`
	exportFlag
}

func (c showReportCommand) Run(ctx context.Context, s *session) error {
	report, err := s.engine.Report(ctx, c.ID)
	if err != nil {
		return err
	}
	return c.print(s.terminal, report, func(r stat.Report) {
		s.printf("%s\n\n", strings.TrimSpace(r.Text))
		s.printVerdicts(r)
	})
}

type deleteReportCommand struct {
	ID string `arg:""`
}

func (c deleteReportCommand) Run(ctx context.Context, s *session) error {
	return s.engine.Delete(ctx, c.ID)
}

type exportFlag struct {
	Format string `placeholder:"FORMAT" help:"Print the report as html, md, csv or json."`
}

func (f exportFlag) validate() (err error) {
	if f.Format != "" {
		_, err = export.Find(f.Format)
	}
	return err
}

func (f exportFlag) print(t *terminal, report stat.Report, readable func(stat.Report)) error {
	if f.Format != "" {
		return export.Write(t.out, report, f.Format)
	}
	return show(t, report, readable)
}

func (t *terminal) printVerdicts(r stat.Report) {
	t.printClaims(r)
	for _, s := range r.Statements {
		if s.Judge == "" {
			t.printf("Not checked: “%s”\n\n", s.Text)
		} else {
			t.printf("In the judgement of the model %s, %s: “%s”\n\n", s.Judge, s.Opinion, s.Text)
		}
	}
	t.printf("%s\n", export.Summary(r))
	if slices.ContainsFunc(r.Claims, func(c stat.Claim) bool { return c.Reason.LacksData() }) {
		t.printf("%s\n", remedy)
	}
	if r.ID != "" {
		t.printf("Kept as report %s.\n", r.ID)
	}
}

func (t *terminal) printClaims(r stat.Report) {
	lines := lineCounter{text: []rune(r.Text), line: 1}
	for _, c := range r.Claims {
		t.printIn(c.Verdict, "%-12s", c.Verdict)
		t.printf("  “%s”", c.Phrase.Text)
		if c.Revision != nil {
			t.printf(" → “%s”", c.Revision.Text)
		}
		t.printf("  (line %d, %s)\n", lines.at(c.Start), strings.ReplaceAll(string(c.Reason), "_", " "))
		t.printf("    %s\n", c.Explanation)
		if e := c.Evidence; e != nil {
			t.printf("    %s, %s, %s: %s  %s\n", e.VariableName, e.PlaceName, e.Date, export.Figure(*e), export.Link(*e))
		}
		if c.Decision != nil {
			t.printf("    %s\n", export.Decided(*c.Decision))
		}
		t.printf("\n")
	}
	if len(r.Unchecked) > 0 {
		numbers := make([]string, len(r.Unchecked))
		for i, u := range r.Unchecked {
			numbers[i] = "“" + u.Text + "”"
		}
		t.printf("Not checked: %s\n\n", strings.Join(numbers, ", "))
	}
}

// A lineCounter gives the lines of offsets that come in order.
type lineCounter struct {
	text         []rune
	offset, line int
}

func (c *lineCounter) at(offset int) int {
	for ; c.offset < offset; c.offset++ {
		if c.text[c.offset] == '\n' {
			c.line++
		}
	}
	return c.line
}
