package jobs

import (
	"context"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/rig"
	"rigor/rig/rigtest"
)

func TestMain(m *testing.M) { rigtest.Main(m) }

const sheet = "entity,variable,date,value\ncountry/KEN,Count_Person,1850,1\n"

var worldBank = rig.SyncRequest{Parts: []string{"worldbank"}}

// A rigged queue syncs from a stand-in that answers nothing until it is released.
type rigged struct {
	*Queue
	t       *testing.T
	asked   <-chan struct{}
	release func()
}

func open(t *testing.T) rigged {
	service := standin.Start(t, standin.Options{Data: datasettest.Set(t, standin.Sample(0)), Indicators: map[string]string{"SP.POP.TOTL": "Count_Person"}})
	asked, released := make(chan struct{}), make(chan struct{})
	ask, release := sync.OnceFunc(func() { close(asked) }), sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	service.Fail(func(standin.Request) standin.Fault {
		ask()
		<-released
		return standin.None
	})
	q, err := Open(t.Context(), rigtest.Open(t, rigtest.Offline(t)), Options{Sources: rigtest.Sources(service), Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	return rigged{q, t, asked, release}
}

func (q rigged) work() (stop func()) {
	ctx, cancel := context.WithCancel(q.t.Context())
	var worker sync.WaitGroup
	worker.Go(func() {
		if err := q.Work(ctx); err != nil {
			q.t.Error(err)
		}
	})
	stop = func() {
		cancel()
		worker.Wait()
	}
	q.t.Cleanup(stop)
	return stop
}

func (q rigged) must(job Job, err error) Job {
	q.t.Helper()
	if err != nil {
		q.t.Fatal(err)
	}
	return job
}

func (q rigged) await(job Job, want State) Job {
	q.t.Helper()
	for ; job.State != want && !job.Finished(); time.Sleep(10 * time.Millisecond) {
		job = q.must(q.Job(q.t.Context(), job.ID))
	}
	if job.State != want {
		q.t.Fatalf("want %s, got %+v", want, job)
	}
	return job
}

func TestASyncIsNotDuplicatedAndBlocksNothing(t *testing.T) {
	q, ctx := open(t), t.Context()
	q.work()
	own := q.await(q.must(q.Import(ctx, "own.csv", strings.NewReader(sheet))), Done)
	job := q.must(q.Sync(ctx, worldBank))
	<-q.asked
	if again := q.must(q.Sync(ctx, rig.SyncRequest{Parts: []string{"worldbank", "worldbank"}})); again.ID != job.ID {
		t.Errorf("got a second job: %+v", again)
	}
	if report, err := q.engine.Check(ctx, rig.CheckRequest{Text: "Kenya had 51 million people in 2019."}); err != nil || report.ID == "" {
		t.Errorf("no report was saved: %v", err)
	}
	if err := q.engine.RemoveDataset(ctx, own.Outcomes[0].Dataset.ID); err != nil {
		t.Error(err)
	}
	q.release()
	q.await(job, Done)
	if later := q.must(q.Sync(ctx, worldBank)); later.ID == job.ID {
		t.Error("a finished sync stands in the way of the next")
	}
}

func TestAShutdownLeavesTheJobToBeResumed(t *testing.T) {
	q := open(t)
	stop := q.work()
	job := q.must(q.Sync(t.Context(), worldBank))
	<-q.asked
	stop()
	if job = q.must(q.Job(t.Context(), job.ID)); job.State != Queued || len(job.Outcomes) > 0 {
		t.Fatalf("got %+v", job)
	}
	q.release()
	q.work()
	q.await(job, Done)
}

func TestJobsCanBeCancelled(t *testing.T) {
	q, ctx := open(t), t.Context()
	q.work()
	running := q.must(q.Sync(ctx, worldBank))
	<-q.asked
	waiting := q.must(q.Import(ctx, "own.csv", strings.NewReader(sheet)))
	q.await(q.must(q.Cancel(ctx, waiting.ID)), Cancelled)
	q.await(q.must(q.Cancel(ctx, running.ID)), Cancelled)
	if left, _ := os.ReadDir(q.uploadsDir()); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestTakingOverGivesUpOnADeadlyJobAndForgetsOldOnes(t *testing.T) {
	q, ctx := open(t), t.Context()
	old, deadly := q.must(q.Import(ctx, "old.csv", strings.NewReader(sheet))), q.must(q.Sync(ctx, worldBank))
	for id, change := range map[int64]string{
		old.ID:    `state = 'completed', finalized_at = datetime('now', '-9 days')`,
		deadly.ID: `state = 'running', attempt = 3`,
	} {
		if _, err := q.db.Exec(`UPDATE river_job SET `+change+` WHERE id = $1`, id); err != nil {
			t.Fatal(err)
		}
	}
	q.work()
	if job := q.await(deadly, Failed); !strings.Contains(job.Error, "killed 3 times") {
		t.Errorf("got %+v", job)
	}
	if recent, err := q.Recent(ctx, 10); err != nil || len(recent) != 1 {
		t.Errorf("got %+v, %v", recent, err)
	}
}
