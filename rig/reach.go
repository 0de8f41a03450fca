package rig

import (
	"cmp"
	"context"
	"sync"
	"time"

	"rigor/internal/claim"
	"rigor/querymap"
	"rigor/stat"
)

const (
	// maxRounds is enough for a place, a measure that its name had hidden, and whether the two have data.
	maxRounds = 4
	// maxPrefetched bounds the queries whose series are fetched while others are still being mapped.
	maxPrefetched = 200
)

// A reader maps words with all that a view can reach. It is safe for concurrent use.
type reader struct {
	*view
	// prefetch has the series of the queries fetched together with what their mapping needs.
	prefetch bool
}

// reach calls read until the service has nothing to add, so that all of a text's lookups travel together.
func (r reader) reach(ctx context.Context, read func(*querymap.Mapper) []stat.Query) {
	if r.service == nil {
		read(r.mapper)
		return
	}
	inquiry := r.service.Inquire(r.prefetch)
	mapper := r.mapper.Reaching(inquiry)
	for round := 1; ctx.Err() == nil; round++ {
		queries := read(mapper)
		if !inquiry.Wants() && inquiry.StopGuessing() {
			queries = read(mapper)
		}
		if !inquiry.Wants() {
			return
		}
		var fetching sync.WaitGroup
		if r.prefetch {
			fetching.Go(func() { r.runner.Gather(ctx, queries) })
		}
		inquiry.Fetch(ctx)
		fetching.Wait()
		if round == maxRounds {
			inquiry.End()
		}
	}
}

// Find is claim.Finder's.
func (r reader) Find(ctx context.Context, text string, marks []claim.Mark, asOf time.Time) (claims []stat.Claim, unchecked []stat.Unchecked, err error) {
	r.reach(ctx, func(mapper *querymap.Mapper) (queries []stat.Query) {
		claims, unchecked, err = claim.New(mapper, mapper.Places()).Find(ctx, text, marks, asOf)
		for _, c := range claims[:min(len(claims), maxPrefetched)] {
			queries = append(queries, c.Query)
		}
		return queries
	})
	return claims, unchecked, cmp.Or(err, ctx.Err())
}

// Map is querymap.Mapper's.
func (r reader) Map(ctx context.Context, question string, hints querymap.Hints) (stat.Query, error) {
	return r.one(ctx, func(mapper *querymap.Mapper) (stat.Query, error) { return mapper.Map(ctx, question, hints) })
}

// Resolve is querymap.Mapper's.
func (r reader) Resolve(ctx context.Context, p querymap.Parts) (stat.Query, error) {
	return r.one(ctx, func(mapper *querymap.Mapper) (stat.Query, error) { return mapper.Resolve(ctx, p) })
}

func (r reader) one(ctx context.Context, read func(*querymap.Mapper) (stat.Query, error)) (q stat.Query, err error) {
	r.reach(ctx, func(mapper *querymap.Mapper) []stat.Query {
		q, err = read(mapper)
		return []stat.Query{q}
	})
	return q, cmp.Or(err, ctx.Err())
}
