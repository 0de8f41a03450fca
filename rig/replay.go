package rig

import (
	"context"
	"slices"
	"time"

	"rigor/internal/live"
	"rigor/internal/lookup"
	"rigor/internal/revise"
	"rigor/stat"
)

// Replay works a stored report's verdicts out again from its stored rows, with no source and no
// model; or, if fresh, from what the sources say now. The stored report is left as it is.
func (e *Engine) Replay(ctx context.Context, id string, fresh bool) (stat.Report, error) {
	r, err := e.store.Report(ctx, id)
	if err != nil {
		return r, err
	}
	if fresh {
		return withView(ctx, e, func(v *view) (stat.Report, error) { return replayed(live.Afresh(ctx), r, v.newTape(), true) })
	}
	if len(r.Tape) == 0 && len(r.Claims) > 0 {
		return r, stat.Errorf(stat.ErrInvalid, "the report was stored without its rows, so it can only be replayed live")
	}
	tape, err := lookup.Play(r.Tape)
	if err != nil {
		return r, err
	}
	return replayed(ctx, r, tape, false)
}

func replayed(ctx context.Context, r stat.Report, tape *lookup.Tape, fresh bool) (stat.Report, error) {
	stored := slices.Clone(r.Claims)
	tape.Judge(ctx, r.Claims, dayOf(r), r.Tolerances)
	r.Replay = &stat.Replay{Live: fresh, Changes: []stat.Change{}}
	for i, was := range stored {
		switch now := r.Claims[i]; {
		case pastBudget(was) && !fresh: // It has no rows to be worked out from.
			r.Claims[i] = was
		case now.Reason != was.Reason || !sameFigure(now.Evidence, was.Evidence):
			r.Replay.Changes = append(r.Replay.Changes, stat.Change{Claim: i, Verdict: was.Verdict, Reason: was.Reason, Evidence: was.Evidence})
		}
	}
	revise.Apply(&r)
	return r, ctx.Err()
}

func sameFigure(a, b *stat.Evidence) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Value == b.Value && a.Date == b.Date && a.Unit == b.Unit
}

// finishLater looks up, in the background, a stored report's claims that were past its budget.
// If that fails, they stay labelled as they are.
func (e *Engine) finishLater(ctx context.Context, r stat.Report) {
	const limit = 30 * time.Second // Close waits for it.
	if !slices.ContainsFunc(r.Claims, pastBudget) {
		return
	}
	e.finishing.Go(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
		defer cancel()
		_, _ = e.rejudge(ctx, r.ID, func(*view, *stat.Report) error { return nil })
	})
}

// rejudge changes a stored report and judges it again. Rows that it has are used and not fetched
// again, so that all its verdicts rest on one set of rows.
func (e *Engine) rejudge(ctx context.Context, id string, change func(*view, *stat.Report) error) (stat.Report, error) {
	return withView(ctx, e, func(v *view) (stat.Report, error) {
		return e.store.Update(ctx, id, func(r *stat.Report) (err error) {
			if err := change(v, r); err != nil {
				return err
			}
			tape := v.newTape()
			if err := tape.Load(r.Tape); err != nil {
				return err
			}
			tape.Judge(ctx, r.Claims, dayOf(*r), r.Tolerances)
			if r.Gaps = slices.DeleteFunc(r.Gaps, func(gap string) bool { return gap == gapLookups }); len(r.Gaps) == 0 {
				r.Status = stat.Complete
			}
			revise.Apply(r)
			if r.Tape, err = tape.Bytes(); err != nil {
				return err
			}
			return ctx.Err()
		})
	})
}
