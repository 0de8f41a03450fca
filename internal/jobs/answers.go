package jobs

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/riverqueue/river"

	"rigor/internal/eval/answers"
	"rigor/stat"
)

type answersArgs struct {
	Request answers.Request `json:"request"`
}

func (answersArgs) Kind() string { return "eval_answers" }

// EvalAnswers queues a run of a question list. One that is interrupted starts again.
func (q *Queue) EvalAnswers(ctx context.Context, request answers.Request) (Job, error) {
	if err := request.Check(); err != nil {
		return Job{}, err
	}
	return q.add(ctx, fmt.Sprintf("Evaluation of %d answers", len(request.Questions)), answersArgs{request})
}

func (q *Queue) evalAnswers(ctx context.Context, job *river.Job[answersArgs]) error {
	run, err := answers.Ask(ctx, q.engine, job.Args.Request, nil)
	if err != nil {
		return err
	}
	return river.MetadataSet(ctx, "run", run)
}

// AnswersRun returns what a finished evaluation found.
func (q *Queue) AnswersRun(ctx context.Context, id int64) (answers.Run, error) {
	row, err := q.client.JobGet(ctx, id)
	job, err := q.describe(row, err)
	if err != nil {
		return answers.Run{}, err
	}
	if job.Kind != (answersArgs{}).Kind() || job.State != Done {
		return answers.Run{}, stat.Errorf(stat.ErrNotFound, "job %d is not a finished evaluation: its kind is %s and its state is %s", id, job.Kind, job.State)
	}
	var kept struct{ Run answers.Run }
	err = json.Unmarshal(row.Metadata, &kept)
	return kept.Run, err
}
