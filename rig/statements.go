package rig

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"rigor/internal/draft"
	"rigor/internal/statement"
	"rigor/stat"
)

// statements lists what an answer with figures says without one, with the judge's opinion where there is a judge.
func (a *asking) statements(ctx context.Context, d draft.Draft, r stat.Report) []stat.Statement {
	if len(r.Claims)+len(r.Tables) == 0 {
		return nil
	}
	const atOnce = 4
	statements, rows := statement.Rest(d, r.Claims, r.Unchecked), retrieved(r)
	var judging errgroup.Group
	judging.SetLimit(atOnce)
	for i := range statements {
		switch s := &statements[i]; {
		case a.judge == nil:
			s.Why = "No judging model is set."
		case len(rows) == 0:
			s.Why = "No official figure was found to judge it by."
		default:
			judging.Go(func() error {
				defer a.trace.Since(time.Now(), stat.Step{Kind: stat.StepJudge, Detail: s.Text})
				var err error
				if s.Opinion, err = statement.Judge(ctx, a.judge, rows, checkedBefore(r, s.Start), s.Text); err != nil {
					s.Why = "The judgement failed: " + err.Error() + "."
				} else {
					s.Judge = a.judge.Name()
				}
				return nil
			})
		}
	}
	_ = judging.Wait() // Each failure is told beside its statement.
	return statements
}

// retrieved returns the official figures behind a report.
func retrieved(r stat.Report) (rows []stat.Evidence) {
	for _, table := range r.Tables {
		rows = append(rows, table.Rows...)
	}
	for _, c := range r.Claims {
		switch {
		case c.Evidence == nil:
		case c.Kind != stat.KindLevel && len(c.Evidence.Inputs) > 0:
			rows = append(rows, c.Evidence.Inputs...)
		default:
			rows = slices.Concat(rows, []stat.Evidence{*c.Evidence}, c.Others)
		}
	}
	return rows
}

// checkedBefore returns the checked text up to an offset in the original.
func checkedBefore(r stat.Report, offset int) string {
	for _, c := range slices.Backward(r.Claims) {
		if c.Revision != nil && c.Phrase.End <= offset {
			offset += c.Revision.End - c.Phrase.End
			break
		}
	}
	return string([]rune(r.CheckedText)[:offset])
}
