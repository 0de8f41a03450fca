package review

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"rigor/index/gazetteer"
	"rigor/internal/draft"
	"rigor/internal/lookup"
	"rigor/internal/markup"
	"rigor/stat"
)

// A wideCall is what a mark gave beside, or instead of, a claim.
type wideCall struct {
	// number is its table's, counted from 1, or 0.
	number    int
	claimless bool
}

// Give looks the questions up side by side, and returns the tables that have rows. The answer may then cite them.
func (r *Reviewer) Give(ctx context.Context, questions []string) []stat.Table {
	tables := make([]stat.Table, len(questions))
	var all sync.WaitGroup
	for i, question := range questions {
		q := r.vetted(r.read(ctx, question))
		all.Go(func() { tables[i] = r.table(question, q) })
	}
	all.Wait()
	for _, table := range tables {
		shown := markup.Table(table.Answer)
		if len(table.Rows) > 0 && r.first("table "+shown) {
			r.given = append(r.given, table)
			r.Trace.Add(stat.Step{Kind: stat.StepRows, Detail: table.Question})
		}
	}
	return r.given
}

// table answers a vetted query with the rows that a model is shown.
func (r *Reviewer) table(question string, q stat.Query) stat.Table {
	r.fetch(stat.StepLookup, q)
	answer := r.Tape.Runner().Run(r.fetching, q)
	if shown := markup.Shown(answer); len(shown) < len(answer.Rows) {
		answer.Notes = append(answer.Notes, fmt.Sprintf("These are %d of the %d rows.", len(shown), len(answer.Rows)))
		answer.Rows = slices.Clone(shown)
	}
	return stat.Table{Question: question, Answer: answer}
}

// widen adds a table for each call that asks for rows. One that gave no value then claims nothing.
func (r *Reviewer) widen(ctx context.Context, d draft.Draft, f *draft.Findings) []wideCall {
	calls := make([]wideCall, len(d.Marks))
	add := func(question string, q stat.Query) int {
		f.Tables = append(f.Tables, r.table(question, r.vetted(q)))
		return len(f.Tables)
	}
	next := 0
	for i, m := range d.Marks {
		if d.StandsAlone(m) {
			calls[i] = wideCall{add(m.Call.Question, r.read(ctx, m.Call.Question)), true}
			continue
		}
		at := nextCalled(f.Claims, next)
		next = at + 1
		c := &f.Claims[at]
		if c.Kind != stat.KindLevel || m.Call.Cut || !lookup.Wide(c.Query) {
			continue
		}
		q := r.read(ctx, m.Call.Question)
		if q.Reason != "" {
			continue
		}
		c.Table = add(m.Call.Question, q)
		if calls[i] = (wideCall{c.Table, c.Text == ""}); c.Text == "" {
			f.Claims, next = slices.Delete(f.Claims, at, next), at
		} else {
			r.asRank(c, q)
		}
	}
	return calls
}

// asRank reads a place given as the answer to a ranking as the claim that it comes first.
func (r *Reviewer) asRank(c *stat.Claim, q stat.Query) {
	if q.Template != stat.TemplateRankPlaces || q.Limit > 1 {
		return
	}
	named, err := r.Places.Find(c.Text, gazetteer.Context{Question: true, ChildType: q.ChildType})
	if err == nil && len(named) == 1 && named[0].Reason == "" && named[0].End-named[0].Start >= len(c.Text)-len("the ") {
		c.Kind, c.Query, c.Subject = stat.KindRank, q, new(named[0].Place.Ref())
		c.Stated = stat.Stated{Value: new(1.0), Unit: "rank"}
	}
}
