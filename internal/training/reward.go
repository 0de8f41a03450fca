package training

import (
	"context"
	"strings"

	"rigor/stat"
)

const (
	// guessWorth is the share of a needed call's reward that hangs on its guess being verified.
	guessWorth = 0.2
	// callCost is charged for each call beyond those needed, and unmarkedCost for each statistic with none.
	callCost     = 0.25
	unmarkedCost = 0.5
)

// A Verifier checks the figures of a text with calls in it.
type Verifier func(ctx context.Context, text string) (stat.Report, error)

// Rewards scores answers to one question. The reference answer's calls are the fewest that settle
// it: an answer that makes just those, with guesses that are verified, scores 1.
func Rewards(ctx context.Context, verify Verifier, reference string, answers []string) ([]float64, error) {
	settled, err := verify(ctx, reference)
	if err != nil {
		return nil, err
	}
	rewards := make([]float64, len(answers))
	for i, answer := range answers {
		if strings.TrimSpace(answer) == "" {
			rewards[i] = -1
			continue
		}
		report, err := verify(ctx, answer)
		if err != nil {
			return nil, err
		}
		rewards[i] = reward(settled.Claims, report.Claims)
	}
	return rewards, nil
}

func reward(reference, claims []stat.Claim) float64 {
	needed := map[string]bool{}
	for _, c := range reference {
		if c.Origin == stat.FromModel {
			needed[lookupOf(c.Query)] = true
		}
	}
	score, worth := 1.0, 1/float64(max(len(needed), 1))
	for _, c := range claims {
		switch lookup := lookupOf(c.Query); {
		case c.Origin != stat.FromModel:
			if c.Kind == stat.KindLevel {
				score -= unmarkedCost
			}
		case needed[lookup]:
			delete(needed, lookup)
			if c.Verdict != stat.Verified {
				score -= worth * guessWorth
			}
		default:
			score -= callCost
		}
	}
	return score - worth*float64(len(needed))
}

// lookupOf is the same for two calls that ask the same. A measure that the catalogue lacks is known by its words.
func lookupOf(q stat.Query) string {
	parts := []string{strings.ToLower(q.Measure), q.Date}
	if len(q.Variables) > 0 {
		parts[0] = q.Variables[0].DCID
	}
	for _, p := range q.Places {
		parts = append(parts, p.DCID)
	}
	return strings.Join(parts, "\n")
}
