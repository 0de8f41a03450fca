package rig

import (
	"context"
	"errors"
	"strings"
	"time"

	"rigor/querymap"
	"rigor/stat"
)

// Map reads a question as a query, and fetches no observations.
func (e *Engine) Map(ctx context.Context, question string) (stat.Query, error) {
	return withView(ctx, e, func(v *view) (stat.Query, error) { return reader{view: v}.mapQuestion(ctx, question) })
}

// Query answers a question from the data, with no writing model.
func (e *Engine) Query(ctx context.Context, question string) (stat.Answer, error) {
	return withView(ctx, e, func(v *view) (stat.Answer, error) {
		q, err := v.finder.mapQuestion(ctx, question)
		if err != nil {
			return stat.Answer{}, err
		}
		return v.runner.Run(ctx, q), nil
	})
}

func (r reader) mapQuestion(ctx context.Context, question string) (stat.Query, error) {
	if err := checkQuestion(question); err != nil {
		return stat.Query{}, err
	}
	q, err := r.Map(ctx, question, querymap.Hints{AsOf: time.Now()})
	if errors.Is(err, stat.ErrUnavailable) {
		return querymap.Unmapped("", err), nil
	}
	return q, err
}

func checkQuestion(question string) error {
	if len(question) > MaxQuestionBytes {
		return stat.Errorf(stat.ErrTooLarge, "the question has %d bytes, and the limit is %d; a longer text can be checked instead", len(question), MaxQuestionBytes)
	}
	if strings.TrimSpace(question) == "" {
		return stat.Errorf(stat.ErrInvalid, "the question is empty; try “What is the population of India?”")
	}
	return nil
}
