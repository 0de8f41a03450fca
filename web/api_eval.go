package web

import (
	"context"

	"rigor/internal/eval/answers"
	"rigor/internal/jobs"
)

func (s *server) evalAnswers(ctx context.Context, in *body[answers.Request]) (*body[jobs.Job], error) {
	return respond(s.options.Jobs.EvalAnswers(ctx, in.Body))
}

func (s *server) getAnswersRun(ctx context.Context, in *jobRequest) (*body[answers.Run], error) {
	return respond(s.options.Jobs.AnswersRun(ctx, in.ID))
}
