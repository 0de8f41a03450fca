package jobs

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"rigor/rig"
)

const (
	keptFor = 7 * 24 * time.Hour
	// maxStarts keeps a job that takes the server down with it from doing so for ever.
	maxStarts = 3
)

// Work does the jobs until ctx ends, and leaves the one under way to be resumed. Of the processes
// that share a database one works, and the others wait here to take over.
func (q *Queue) Work(ctx context.Context) error {
	lock := flock.New(q.dbPath + ".jobs.lock")
	defer lock.Close()
	_, err := lock.TryLockContext(ctx, time.Second)
	if err == nil {
		err = q.takeOver(ctx)
	}
	if err == nil {
		err = q.client.Start(ctx)
	}
	if err == nil {
		<-q.client.Stopped()
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// takeOver tidies up after the last worker. River would wait an hour before it took a running job
// for dead, but whoever holds the lock knows.
func (q *Queue) takeOver(ctx context.Context) error {
	if _, err := q.db.ExecContext(ctx, `UPDATE river_job SET state = 'available' WHERE state = 'running'`); err != nil {
		return fmt.Errorf("resume the interrupted jobs: %w", err)
	}
	expiry := time.Now().Add(-keptFor).UTC().Format(time.DateOnly)
	if _, err := q.db.ExecContext(ctx, `DELETE FROM river_job WHERE finalized_at < $1`, expiry); err != nil {
		return fmt.Errorf("delete the old jobs: %w", err)
	}
	return q.sweepUploads(ctx)
}

// addWorker adds a kind of work, with what all kinds have in common.
func addWorker[T river.JobArgs](workers *river.Workers, work func(context.Context, *river.Job[T]) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[T]) error {
		if job.Attempt > maxStarts {
			return fmt.Errorf("rigor was killed %d times while at this job, so it was given up; it may need more memory", maxStarts)
		}
		err := work(ctx, job)
		if err != nil && stopping(ctx) {
			return river.JobSnooze(0)
		}
		return err
	}))
}

// stopping reports whether the server is shutting down, as against a user's cancelling the job.
func stopping(ctx context.Context) bool {
	return ctx.Err() != nil && !errors.Is(context.Cause(ctx), rivertype.ErrJobCancelledRemotely)
}

// record stores what a job has finished, so that it is shown at once and not done again.
func (q *Queue) record(ctx context.Context, id int64, outcomes []rig.Outcome) error {
	_, err := q.client.JobUpdate(context.WithoutCancel(ctx), id, &river.JobUpdateParams{Output: outcomes})
	return err
}
