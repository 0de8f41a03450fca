package rig

import (
	"context"
	"slices"
	"strings"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/period"
	"rigor/internal/revise"
	"rigor/querymap"
	"rigor/stat"
)

// Correct gives a stored claim the match that a person chose, judges it again and records the change.
// Claims count from 0.
func (e *Engine) Correct(ctx context.Context, id string, index int, choice Correction) (stat.Report, error) {
	if choice == (Correction{}) {
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "choose a variable, a place or a date")
	}
	return e.rejudge(ctx, id, func(v *view, r *stat.Report) error {
		c, err := claimAt(r, index)
		if err != nil {
			return err
		}
		c.Corrections = append(c.Corrections, stat.Correction{
			By: stat.CallerOf(ctx).ID, At: time.Now().UTC().Truncate(time.Second),
			Variables: slices.Clone(c.Query.Variables), Places: slices.Clone(c.Query.Places), Date: c.Query.Date,
			Verdict: c.Verdict, Reason: c.Reason,
		})
		c.Decision = nil // It was about the old match.
		return v.rematch(ctx, c, choice, dayOf(*r))
	})
}

// Settle records a person's own verdict on a stored claim that the data left unverified. The verdict
// "unverified" takes an earlier decision back.
func (e *Engine) Settle(ctx context.Context, id string, index int, verdict stat.Verdict, note string) (stat.Report, error) {
	if !slices.Contains([]stat.Verdict{stat.Verified, stat.Contradicted, stat.Unverified}, verdict) {
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "a decision is verified or contradicted; unverified takes one back")
	}
	if len(note) > MaxNoteBytes {
		return stat.Report{}, stat.Errorf(stat.ErrTooLarge, "the note has %d bytes, and the limit is %d", len(note), MaxNoteBytes)
	}
	return e.store.Update(ctx, id, func(r *stat.Report) error {
		c, err := claimAt(r, index)
		if err != nil {
			return err
		}
		if c.Decision = nil; verdict != stat.Unverified {
			if c.Verdict != stat.Unverified {
				return stat.Errorf(stat.ErrInvalid, "the data has settled this claim; if it was matched wrongly, correct the match")
			}
			c.Decision = &stat.Decision{
				Verdict: verdict, Note: strings.TrimSpace(note), By: stat.CallerOf(ctx).ID, At: time.Now().UTC().Truncate(time.Second),
			}
		}
		revise.Apply(r)
		return nil
	})
}

func claimAt(r *stat.Report, index int) (*stat.Claim, error) {
	if index < 0 || index >= len(r.Claims) {
		return nil, stat.Errorf(stat.ErrNotFound, "the report has no such claim")
	}
	return &r.Claims[index], nil
}

func (v *view) rematch(ctx context.Context, c *stat.Claim, choice Correction, asOf time.Time) error {
	q := &c.Query
	if choice.Variable != "" && (len(q.Variables) == 0 || q.Variables[0].DCID != choice.Variable) {
		variable, err := v.variableOf(ctx, choice.Variable)
		if err != nil {
			return err
		}
		q.Variables, q.Denominator, q.Per, c.Compounded = []stat.Ref{variable}, nil, 0, false
	}
	if choice.Place != "" {
		place, err := v.placeNamed(ctx, choice.Place)
		if err != nil {
			return err
		}
		if c.Subject != nil && (len(q.Places) == 0 || place.DCID != q.Places[0].DCID) {
			c.Subject = &place // A rank's own place is not the query's, which is where it is ranked.
		} else { // A comparison keeps its second place.
			q.Places = append([]stat.Ref{place}, q.Places[min(len(q.Places), 1):]...)
		}
	}
	if choice.Date != "" {
		span, err := spanNamed(choice.Date, asOf)
		if err != nil {
			return err
		}
		q.Date = span.String()
	}
	switch {
	case len(q.Variables) == 0:
		return stat.Errorf(stat.ErrInvalid, "the claim has no variable yet, so choose one too")
	case len(q.Places) == 0:
		return stat.Errorf(stat.ErrInvalid, "the claim has no place yet, so choose one too")
	}
	q.Reason, q.Explanation = "", ""
	return nil
}

// variableOf also takes a DCID that only the service knows, as a claim's candidates may be.
func (v *view) variableOf(ctx context.Context, dcid string) (stat.Ref, error) {
	if variable, known, err := v.set.Variable(dcid); known || err != nil {
		return variable.Ref(), err
	}
	if v.service != nil {
		q, err := reader{view: v}.Map(ctx, dcid, querymap.Hints{})
		switch {
		case err != nil:
			return stat.Ref{}, err
		case q.Reason == stat.ReasonSourceError:
			return stat.Ref{}, stat.Errorf(stat.ErrUnavailable, "%s", q.Explanation)
		case len(q.Variables) == 1 && q.Variables[0].DCID == dcid:
			return q.Variables[0], nil
		}
	}
	return stat.Ref{}, stat.Errorf(stat.ErrInvalid, "the catalogue has no variable %q", dcid)
}

func (v *view) placeNamed(ctx context.Context, name string) (stat.Ref, error) {
	if place, known, err := v.set.Place(name); known || err != nil {
		return place.Ref(), err
	}
	var mentions []gazetteer.Mention
	var err error
	reader{view: v}.reach(ctx, func(mapper *querymap.Mapper) []stat.Query {
		mentions, err = mapper.Named(name)
		return nil
	})
	switch {
	case err != nil:
		return stat.Ref{}, err
	case len(mentions) != 1 || mentions[0].End-mentions[0].Start < len(name)-1: // A closing stop may be left over.
		return stat.Ref{}, stat.Errorf(stat.ErrInvalid, "%q is not one place that rigor knows", name)
	case mentions[0].Reason == stat.ReasonSourceError:
		return stat.Ref{}, stat.Errorf(stat.ErrUnavailable, "%s", mentions[0].Explanation)
	case mentions[0].Reason != "":
		return stat.Ref{}, stat.Errorf(stat.ErrInvalid, "%s", mentions[0].Explanation)
	}
	return mentions[0].Place.Ref(), nil
}

// spanNamed takes a query's date notation, or words such as "March 2020".
func spanNamed(date string, asOf time.Time) (stat.Span, error) {
	if span := stat.ParseSpan(date); span.Valid() {
		return span, nil
	}
	if mentions := period.Find("in "+date, asOf); len(mentions) == 1 && mentions[0].End == len("in "+date) && mentions[0].Span.Valid() {
		return mentions[0].Span, nil
	}
	return stat.Span{}, stat.Errorf(stat.ErrInvalid, "%q is not a date; write a year such as 2020, or 2020-03, or 2010/2020", date)
}
