package rig

import (
	"context"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"rigor/internal/markup"
	"rigor/internal/period"
	"rigor/internal/store"
	"rigor/internal/verdict"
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
	var d draft
	switch req.Finder {
	case "", FinderRules:
		d.add(markup.Parse(req.Text)...)
	case FinderModel:
		if err := e.markUp(ctx, req.Text, &d); err != nil {
			return stat.Report{}, err
		}
	default:
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "the finder %q is not known; use %s or %s", req.Finder, FinderRules, FinderModel)
	}
	report, err := e.checkDraft(ctx, &d, asOf)
	if err != nil {
		return report, err
	}
	revise(&report)
	return e.keep(ctx, report, req.Discard)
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

func (e *Engine) checkDraft(ctx context.Context, d *draft, asOf time.Time) (stat.Report, error) {
	return withView(ctx, e, func(v *view) (stat.Report, error) {
		text := d.text.String()
		claims, unchecked, err := v.finder.Find(ctx, text, d.marks, asOf)
		if err != nil {
			return stat.Report{}, err
		}
		v.judge(ctx, claims, asOf, e.config.Tolerances)
		return stat.Report{
			Owner: stat.CallerOf(ctx).ID, Status: stat.Complete,
			CheckedAt: time.Now().UTC().Truncate(time.Second), AsOf: asOf.Format(time.DateOnly),
			Text: text, CheckedText: text, Claims: orEmpty(claims), Unchecked: orEmpty(unchecked),
			Tolerances: e.config.Tolerances,
		}, ctx.Err()
	})
}

// judge looks the claims up in batches, so that a text full of rankings stays small in memory.
func (v *view) judge(ctx context.Context, claims []stat.Claim, asOf time.Time, tolerances stat.Tolerances) {
	const batchSize = 200
	for start := 0; start < len(claims) && ctx.Err() == nil; start += batchSize {
		batch := claims[start:min(start+batchSize, len(claims))]
		queries := make([]stat.Query, len(batch))
		for i, c := range batch {
			queries[i] = c.Query
		}
		for i, gathered := range v.runner.Gather(ctx, queries) {
			batch[i].Judgement = verdict.JudgeClaim(batch[i], gathered, asOf, tolerances)
		}
	}
}

func (e *Engine) keep(ctx context.Context, report stat.Report, discard bool) (stat.Report, error) {
	if discard {
		return report, nil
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
