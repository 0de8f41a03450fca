// Package jobs is the durable queue for long work that is started from a page or the API.
// It is River on the store's database. Each kind of work has a file here.
package jobs

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/gofrs/flock"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"rigor/rig"
	"rigor/stat"
)

// A State says how far a job has come.
type State string

// The states. A job that was interrupted is queued again.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

var unfinishedStates = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

// A Job is one piece of work, as it stands.
type Job struct {
	ID    int64  `json:"id"`
	Kind  string `json:"kind" enum:"sync,import,eval_answers"`
	Title string `json:"title"`
	State State  `json:"state" enum:"queued,running,done,failed,cancelled"`
	// Progress is known only to the server that is doing the work.
	Progress []stat.Progress `json:"progress,omitempty"`
	// Outcomes grow as the job's datasets are finished.
	Outcomes  []rig.Outcome `json:"outcomes,omitempty"`
	Error     string        `json:"error,omitempty"`
	CreatedAt time.Time     `json:"created_at"`
}

// Finished reports whether the job will change no more.
func (j Job) Finished() bool { return j.State != Queued && j.State != Running }

// metadata is what a job's row holds beside its arguments. "output" is River's name.
type metadata struct {
	Title    string        `json:"title"`
	Outcomes []rig.Outcome `json:"output,omitempty"`
}

func metadataOf(row *rivertype.JobRow) (m metadata, err error) {
	err = json.Unmarshal(row.Metadata, &m)
	return m, err
}

// Options configure a queue.
type Options struct {
	Sources rig.SyncSources
	Logger  *slog.Logger
}

// A Queue is safe for concurrent use, also by several processes.
type Queue struct {
	engine  *rig.Engine
	options Options
	db      *sql.DB
	// dbPath is the stem of the queue's own files.
	dbPath string
	client *river.Client[*sql.Tx]
}

// Open gets the queue ready to take jobs. Nothing is done before Work is called.
func Open(ctx context.Context, engine *rig.Engine, options Options) (*Queue, error) {
	q := &Queue{engine: engine, options: options}
	q.db, q.dbPath = engine.Database()
	driver := riversqlite.New(q.db)
	if err := q.migrate(ctx, driver); err != nil {
		return nil, fmt.Errorf("set up the job queue: %w", err)
	}
	workers := river.NewWorkers()
	addWorker(workers, q.sync)
	addWorker(workers, q.importUpload)
	addWorker(workers, q.evalAnswers)
	var err error
	q.client, err = river.NewClient(driver, &river.Config{
		// Datasets change one at a time anyway.
		Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 1}},
		Workers: workers, Logger: options.Logger, JobTimeout: -1,
		// Downloads do their own retrying, and a refused file would be refused again.
		MaxAttempts: 1,
		// Listening polls SQLite twenty times a second, and an election writes to it every few
		// seconds. Work's lock and takeOver stand in for the leader.
		PollOnly: true, LeaderElectionDisabled: true,
	})
	return q, err
}

func (q *Queue) migrate(ctx context.Context, driver *riversqlite.Driver) error {
	lock := flock.New(q.dbPath + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// add queues a job, unless an unfinished one has the same arguments: then it returns that one.
func (q *Queue) add(ctx context.Context, title string, args river.JobArgs) (Job, error) {
	meta, err := json.Marshal(metadata{Title: title})
	if err != nil {
		return Job{}, err
	}
	added, err := q.client.Insert(ctx, args, &river.InsertOpts{Metadata: meta, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinishedStates}})
	if err != nil {
		return Job{}, err
	}
	return q.describe(added.Job, nil)
}

// Job returns one job.
func (q *Queue) Job(ctx context.Context, id int64) (Job, error) {
	return q.describe(q.client.JobGet(ctx, id))
}

// Cancel stops a job, soon if it is running. The datasets that it has finished stay.
func (q *Queue) Cancel(ctx context.Context, id int64) (Job, error) {
	row, err := q.client.JobCancel(ctx, id)
	if err == nil && row.State == rivertype.JobStateCancelled {
		q.discardUpload(row)
	}
	return q.describe(row, err)
}

// Recent lists the latest jobs, newest first.
func (q *Queue) Recent(ctx context.Context, limit int) ([]Job, error) {
	list, err := q.client.JobList(ctx, river.NewJobListParams().OrderBy(river.JobListOrderByID, river.SortOrderDesc).First(limit))
	if err != nil {
		return nil, err
	}
	jobs := make([]Job, len(list.Jobs))
	for i, row := range list.Jobs {
		if jobs[i], err = q.describe(row, nil); err != nil {
			return nil, err
		}
	}
	return jobs, nil
}

func (q *Queue) describe(row *rivertype.JobRow, err error) (Job, error) {
	if errors.Is(err, river.ErrNotFound) {
		return Job{}, stat.Errorf(stat.ErrNotFound, "there is no such job; finished ones are kept for a week")
	} else if err != nil {
		return Job{}, err
	}
	meta, err := metadataOf(row)
	job := Job{ID: row.ID, Kind: row.Kind, Title: meta.Title, State: Queued, Outcomes: meta.Outcomes, CreatedAt: row.CreatedAt}
	switch row.State {
	case rivertype.JobStateRunning:
		job.State, job.Progress = Running, q.engine.Activity()
	case rivertype.JobStateCompleted:
		job.State = Done
	case rivertype.JobStateCancelled:
		job.State = Cancelled
	case rivertype.JobStateDiscarded:
		job.State, job.Error = Failed, row.Errors[len(row.Errors)-1].Error
	}
	return job, err
}
