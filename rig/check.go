package rig

import (
	"context"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"rigor/internal/draft"
	"rigor/internal/lookup"
	"rigor/internal/markup"
	"rigor/internal/period"
	"rigor/internal/revise"
	"rigor/internal/store"
	"rigor/internal/trace"
	"rigor/stat"
)

// Check gives a verdict on each statistic in a text, marked up or not.
func (e *Engine) Check(ctx context.Context, req CheckRequest) (stat.Report, error) {
	if len(req.Text) > MaxTextBytes {
		return stat.Report{}, stat.Errorf(stat.ErrTooLarge, "the text is over the limit of %s; check it in parts", humanize.IBytes(MaxTextBytes))
	}
	if strings.TrimSpace(req.Text) == "" {
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "the text is empty")
	}
	asOf, err := textDate(req)
	if err != nil {
		return stat.Report{}, err
	}
	var pieces []markup.Piece
	switch req.Finder {
	case "", FinderRules:
		pieces = markup.Parse(req.Text)
	case FinderModel:
		if pieces, err = e.markUp(ctx, req.Text); err != nil {
			return stat.Report{}, err
		}
	default:
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "the finder %q is not known; use %s or %s", req.Finder, FinderRules, FinderModel)
	}
	return withView(ctx, e, func(v *view) (stat.Report, error) {
		report, tape := e.newReport(ctx, asOf), v.newTape()
		if err := v.check(ctx, draft.Draft{}.With(pieces...), tape, &report); err != nil {
			return stat.Report{}, err
		}
		return e.keep(ctx, report, tape, req.Discard)
	})
}

// textDate is the day that relative dates count from. A month or a year stands for its last day.
func textDate(req CheckRequest) (time.Time, error) {
	if req.AsOf == "" {
		if dateline, found := period.Dateline(req.Text); found {
			return dateline, nil
		}
		return time.Now(), nil
	}
	for _, form := range []struct {
		layout string
		months int
	}{{time.DateOnly, 0}, {time.RFC3339, 0}, {"2006-01", 1}, {"2006", 12}} {
		if start, err := time.Parse(form.layout, strings.TrimSpace(req.AsOf)); err == nil {
			return start.AddDate(0, form.months, -min(form.months, 1)), nil
		}
	}
	return time.Time{}, stat.Errorf(stat.ErrInvalid, "the text's date %q is not YYYY-MM-DD, YYYY-MM or YYYY", req.AsOf)
}

func (e *Engine) newReport(ctx context.Context, asOf time.Time) stat.Report {
	return stat.Report{
		Owner: stat.CallerOf(ctx).ID, Status: stat.Complete, Tolerances: e.config.Tolerances,
		CheckedAt: time.Now().UTC().Truncate(time.Second), AsOf: asOf.Format(time.DateOnly),
	}
}

// dayOf is the day that a report's claims are read and judged as of.
func dayOf(r stat.Report) time.Time {
	day, _ := time.Parse(time.DateOnly, r.AsOf) // newReport wrote it.
	return day
}

// check puts a draft and its verdicts into the report.
func (v *view) check(ctx context.Context, d draft.Draft, tape *lookup.Tape, r *stat.Report) error {
	steps, began := trace.New(), time.Now()
	claims, unchecked, err := v.finder.Find(ctx, d.Text, d.Marks, dayOf(*r))
	if err != nil {
		return err
	}
	steps.Since(began, stat.Step{Kind: stat.StepMap})
	began = time.Now()
	tape.Judge(ctx, claims, dayOf(*r), r.Tolerances)
	steps.Since(began, stat.Step{Kind: stat.StepLookup, Detail: "all claims, with their verdicts"})
	r.Text, r.Claims, r.Unchecked, r.Trace = d.Text, orEmpty(claims), orEmpty(unchecked), steps.Steps()
	revise.Apply(r)
	return ctx.Err()
}

func (v *view) newTape() *lookup.Tape { return lookup.NewTape(v.source, v.gazetteer) }

// keep stores a report with the rows behind it.
func (e *Engine) keep(ctx context.Context, report stat.Report, tape *lookup.Tape, discard bool) (_ stat.Report, err error) {
	if discard {
		return report, nil
	}
	if report.Tape, err = tape.Bytes(); err != nil {
		return report, err
	}
	report.ID = store.NewID()
	return report, e.store.Save(ctx, report)
}

// orEmpty makes JSON say [] rather than null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
