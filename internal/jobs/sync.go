package jobs

import (
	"context"

	"github.com/riverqueue/river"

	"rigor/rig"
)

type syncArgs struct {
	Request rig.SyncRequest `json:"request"`
	// Sources are the same for any two requests that fetch the same.
	Sources []string `json:"sources" river:"unique"`
}

func (syncArgs) Kind() string { return "sync" }

// Sync queues a sync. If the same one is already queued or running, it returns that.
func (q *Queue) Sync(ctx context.Context, request rig.SyncRequest) (Job, error) {
	parts, err := q.engine.PlanSync(request, q.options.Sources)
	if err != nil {
		return Job{}, err
	}
	args := syncArgs{Request: request}
	for _, part := range parts {
		args.Sources = append(args.Sources, part.Source)
	}
	return q.add(ctx, "Sync", args)
}

func (q *Queue) sync(ctx context.Context, job *river.Job[syncArgs]) error {
	parts, err := q.engine.PlanSync(job.Args.Request, q.options.Sources)
	if err != nil {
		return err
	}
	earlier, err := metadataOf(job.JobRow)
	if err != nil {
		return err
	}
	outcomes := earlier.Outcomes
	for _, part := range parts[len(outcomes):] {
		outcome := q.engine.Sync(ctx, part)
		if outcome.Dataset == nil && ctx.Err() != nil {
			return ctx.Err()
		}
		outcomes = append(outcomes, outcome)
		if err := q.record(ctx, job.ID, outcomes); err != nil {
			return err
		}
	}
	return rig.SyncFailure(outcomes)
}
