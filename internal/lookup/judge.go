package lookup

import (
	"context"
	"slices"
	"time"

	"rigor/internal/verdict"
	"rigor/stat"
)

// Judge looks claims up and gives each its verdict. It depends on nothing but the claims, the tape
// and its arguments, so that a replay gives the same verdicts.
func (t *Tape) Judge(ctx context.Context, claims []stat.Claim, day time.Time, tolerances stat.Tolerances) {
	const batchSize = 200 // What is derived from the rows is let go after each batch.
	for batch := range slices.Chunk(claims, batchSize) {
		queries := make([]stat.Query, len(batch))
		for i, c := range batch {
			queries[i] = c.Query
		}
		for i, gathered := range t.Runner().Gather(ctx, queries) {
			batch[i].Judgement = verdict.JudgeClaim(batch[i], gathered, day, tolerances)
		}
	}
}
