// Package eval scores rigor on labelled cases. docs/accuracy.md defines the formats and the figures.
package eval

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"rigor/rig"
	"rigor/stat"
)

// An Engine is what is being scored.
type Engine interface {
	Map(ctx context.Context, question string) (stat.Query, error)
	Check(ctx context.Context, req rig.CheckRequest) (stat.Report, error)
}

// AllSources is the source of the scores that count every case.
const AllSources = "all"

// A Score counts the cases of one source that are right by one figure.
type Score struct {
	Figure string `json:"figure"`
	Source string `json:"source"`
	Right  int    `json:"right"`
	Cases  int    `json:"cases"`
}

// Percent is the share of the cases that are right.
func (s Score) Percent() float64 { return 100 * float64(s.Right) / float64(s.Cases) }

// A Miss is a case that is wrong by one figure.
type Miss struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	Figure string `json:"figure"`
	Input  string `json:"input"`
	Got    string `json:"got"`
	Want   string `json:"want"`
}

// A Result has the scores in order of figure, each for all sources and then for each.
type Result struct {
	Scores []Score `json:"scores"`
	Misses []Miss  `json:"misses"`
}

// A mark is how one case did by one figure.
type mark struct {
	figure    string
	right     bool
	got, want any
}

// Run scores the cases, which are JSON Lines. It stores no reports.
func Run(ctx context.Context, engine Engine, cases io.Reader, progress stat.ProgressFunc) (Result, error) {
	rows, err := readRows(cases)
	if err != nil {
		return Result{}, err
	}
	const task = "Scoring the cases"
	defer progress.Report(stat.Progress{Task: task, Finished: true})
	marks := make([][]mark, len(rows))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range rows {
		progress.Report(stat.Progress{Task: task, Done: int64(i), Total: int64(len(rows))})
		workers.Go(func() (err error) {
			if marks[i], err = r.score(ctx, engine); err != nil {
				return fmt.Errorf("%s: %w", r.ID, err)
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return Result{}, err
	}
	return tally(rows, marks), nil
}

func tally(rows []row, marks [][]mark) Result {
	result := Result{Misses: []Miss{}}
	for i, r := range rows {
		for _, m := range marks[i] {
			result.count(m, AllSources)
			result.count(m, r.Source)
			if !m.right && m.want != nil {
				result.Misses = append(result.Misses, Miss{r.ID, r.Source, m.figure, cmp.Or(r.Query, r.Text), fmt.Sprint(m.got), fmt.Sprint(m.want)})
			}
		}
	}
	slices.SortStableFunc(result.Scores, func(a, b Score) int { return cmp.Compare(a.Figure, b.Figure) })
	return result
}

func (r *Result) count(m mark, source string) {
	i := slices.IndexFunc(r.Scores, func(s Score) bool { return s.Figure == m.figure && s.Source == source })
	if i < 0 {
		i, r.Scores = len(r.Scores), append(r.Scores, Score{Figure: m.figure, Source: source})
	}
	r.Scores[i].Cases++
	if m.right {
		r.Scores[i].Right++
	}
}
