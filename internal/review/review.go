// Package review checks a model's answer, as often as it grows. Each lookup is made once.
package review

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"rigor/index/gazetteer"
	"rigor/internal/claim"
	"rigor/internal/draft"
	"rigor/internal/lookup"
	"rigor/internal/rag"
	"rigor/internal/revise"
	"rigor/internal/statement"
	"rigor/internal/trace"
	"rigor/querymap"
	"rigor/stat"
)

// A Finder finds claims, as claim.Finder does.
type Finder interface {
	Find(ctx context.Context, text string, marks []claim.Mark, asOf time.Time) ([]stat.Claim, []stat.Unchecked, error)
}

// A Mapper reads questions, as querymap.Mapper does.
type Mapper interface {
	statement.Resolver
	Map(ctx context.Context, question string, hints querymap.Hints) (stat.Query, error)
}

// Options are what one answer is checked with.
type Options struct {
	Finder Finder
	Mapper Mapper
	Places *gazetteer.Index
	Tape   *lookup.Tape
	Trace  *trace.Recorder

	// Question is the user's.
	Question   string
	Day        time.Time
	Tolerances stat.Tolerances
	// Lookups is how many different things may be looked up.
	Lookups int
	// Intervene allows a retry, and revisions.
	Intervene bool
}

// A Reviewer checks one answer. Prefetch may be called during a Review, but reviews take turns.
type Reviewer struct {
	Options
	// fetching governs every lookup, since each may serve several callers.
	fetching   context.Context
	background sync.WaitGroup
	// given are the tables that the model was given before it wrote.
	given []stat.Table
	// asked is the user's question as a query.
	asked func() stat.Query

	mu sync.Mutex
	// once holds the prefetches and the steps of the trace that are not to be repeated.
	once     map[string]bool
	admitted map[string]bool
	guesses  int
	// mapped is closed when the last call that was prefetched has had its turn at the budget.
	mapped chan struct{}
}

// New returns a reviewer whose lookups end with ctx. Any that are cut short are past the budget.
func New(ctx context.Context, opts Options) *Reviewer {
	r := &Reviewer{Options: opts, fetching: ctx, once: map[string]bool{}, admitted: map[string]bool{}}
	r.asked = sync.OnceValue(func() stat.Query { return r.read(ctx, opts.Question) })
	return r
}

// Wait returns when no prefetch is running.
func (r *Reviewer) Wait() { r.background.Wait() }

// Review finds a draft's claims, judges them and words their revisions.
func (r *Reviewer) Review(ctx context.Context, written draft.Draft) (draft.Findings, error) {
	d := draft.Draft{Text: rag.WithoutCitations(written.Text), Marks: slices.DeleteFunc(slices.Clone(written.Marks), written.StandsAlone)}
	began := time.Now()
	claims, unchecked, err := r.Finder.Find(ctx, d.Text, d.Marks, r.Day)
	if err != nil {
		return draft.Findings{}, err
	}
	r.Trace.Since(began, stat.Step{Kind: stat.StepMap})
	f := draft.Findings{Claims: claims, Unchecked: unchecked, Tables: slices.Clone(r.given)}
	tables := r.widen(ctx, written, &f)
	r.judge(f.Claims)
	if err := r.retry(ctx, written, d, &f); err != nil {
		return f, err
	}
	r.adoptStrays(d, &f)
	f.Claims = inOrder(f.Claims)
	relations := statement.Finder{Mapper: r.Mapper, Places: r.Places}.Find(ctx, d, f.Claims, r.Day)
	r.judge(relations)
	f.Claims = inOrder(append(f.Claims, relations...))

	report := stat.Report{Question: r.Question, Unrevised: !r.Intervene, Text: written.Text, Claims: f.Claims, Tables: f.Tables}
	revise.Apply(&report)
	f.Calls = callsOf(written, f, tables)
	r.traceResults(f.Claims)
	return f, nil
}

func inOrder(claims []stat.Claim) []stat.Claim {
	slices.SortStableFunc(claims, func(a, b stat.Claim) int { return cmp.Compare(a.Start, b.Start) })
	return claims
}

// callsOf pairs each mark with its table, and with its claim unless it has only a table.
func callsOf(d draft.Draft, f draft.Findings, tables []wideCall) []draft.Call {
	calls := make([]draft.Call, len(d.Marks))
	next := 0
	for i := range calls {
		if tables[i].number > 0 {
			calls[i].Table = &f.Tables[tables[i].number-1]
		}
		if !tables[i].claimless {
			next = nextCalled(f.Claims, next)
			calls[i].Claim = &f.Claims[next]
			next++
		}
	}
	return calls
}

// nextCalled returns the index of the next claim that was made of a call. The finder makes one of
// each mark, in order.
func nextCalled(claims []stat.Claim, from int) int {
	return from + slices.IndexFunc(claims[from:], func(c stat.Claim) bool { return c.Origin == stat.FromModel })
}

// read maps words, and declines them where that fails.
func (r *Reviewer) read(ctx context.Context, words string) stat.Query {
	q, err := r.Mapper.Map(ctx, words, querymap.Hints{AsOf: r.Day})
	if err != nil {
		return querymap.Unmapped("", err)
	}
	return q
}

func (r *Reviewer) traceResults(claims []stat.Claim) {
	for _, c := range claims {
		if detail := "“" + c.Phrase.Text + "” is " + string(c.Verdict) + ". " + c.Explanation; r.first(detail) {
			r.Trace.Add(stat.Step{Kind: stat.StepResult, Detail: detail})
		}
	}
}

// first reports whether this is the first time that it is given the key.
func (r *Reviewer) first(key string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	seen := r.once[key]
	r.once[key] = true
	return !seen
}
