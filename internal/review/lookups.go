package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"rigor/internal/lookup"
	"rigor/stat"
)

// maxGuesses is how many lookups an answer may make on the chance that they will be needed.
const maxGuesses = 8

// Prefetch starts the lookup for a call's question, and returns at once.
func (r *Reviewer) Prefetch(question string) {
	if !r.first("call " + question) {
		return
	}
	r.mu.Lock()
	earlier, mapped := r.mapped, make(chan struct{})
	r.mapped = mapped
	r.mu.Unlock()
	r.background.Go(func() {
		q := r.read(r.fetching, question)
		if earlier != nil {
			<-earlier // The budget goes to the calls in their order.
		}
		q = r.vetted(q)
		close(mapped)
		r.fetch(stat.StepLookup, q)
	})
}

// Guess looks up what some words seem to be about, unless that is wide, and returns at once.
func (r *Reviewer) Guess(words string) {
	r.background.Go(func() {
		q := r.read(r.fetching, words)
		if q.Reason != "" || q.ChildType != "" || lookup.Validate(lookup.ToolOf(q)) != nil {
			return
		}
		r.mu.Lock()
		r.guesses++
		wanted := r.guesses <= maxGuesses && len(r.admitted) < r.Lookups && !r.admitted[subjectOf(q)]
		r.mu.Unlock()
		if wanted {
			r.fetch(stat.StepPrefetch, q)
		}
	})
}

// vetted returns the query, declined if it is no valid call of a tool or is past the budget.
func (r *Reviewer) vetted(q stat.Query) stat.Query {
	if q.Reason != "" {
		return q
	}
	if err := lookup.Validate(lookup.ToolOf(q)); err != nil {
		q.Reason, q.Explanation = stat.ReasonAmbiguous, "The lookup is not one that rigor makes: "+err.Error()+"."
		return q
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if subject := subjectOf(q); r.admitted[subject] || len(r.admitted) < r.Lookups {
		r.admitted[subject] = true
	} else {
		q.Reason, q.Explanation = stat.ReasonBudget, fmt.Sprintf("It was not looked up: the answer had used its budget of %d lookups.", r.Lookups)
	}
	return q
}

// subjectOf names the series that a query needs, which are the same for every date.
func subjectOf(q stat.Query) string {
	a := lookup.ToolOf(q).Arguments
	return strings.Join(slices.Concat(a.Variables, []string{a.Denominator, a.ChildType}, a.Places), "\n")
}

// fetch brings the series of the queries that are new onto the tape, in one batch, and traces them.
func (r *Reviewer) fetch(kind stat.StepKind, queries ...stat.Query) {
	queries = slices.DeleteFunc(slices.Clone(queries), func(q stat.Query) bool { return q.Reason != "" || !r.first(string(kind)+subjectOf(q)) })
	began := time.Now()
	r.Tape.Runner().Gather(r.fetching, queries)
	for _, q := range queries {
		r.Trace.Since(began, lookup.Step(kind, q))
	}
}

// judge gives claims their verdicts. One past the budget keeps its query, so that it can be finished later.
func (r *Reviewer) judge(claims []stat.Claim) {
	queries := make([]stat.Query, len(claims))
	mapped := make([]bool, len(claims))
	for i := range claims {
		mapped[i] = claims[i].Query.Reason == ""
		claims[i].Query = r.vetted(claims[i].Query)
		queries[i] = claims[i].Query
	}
	r.fetch(stat.StepLookup, queries...)
	r.Tape.Judge(r.fetching, claims, r.Day, r.Tolerances)
	for i := range claims {
		switch c := &claims[i]; {
		case c.Query.Reason == stat.ReasonBudget && mapped[i]:
			c.Query.Reason, c.Query.Explanation = "", ""
		case c.Query.Reason == "" && c.Reason == stat.ReasonSourceError && r.fetching.Err() != nil:
			c.Judgement = stat.Judged(stat.ReasonBudget, "It was not looked up in time.")
		}
	}
}
