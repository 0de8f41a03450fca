package varsearch

import (
	"context"
	"iter"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"rigor/index/varsearch/meaning"
	"rigor/internal/encoder"
	"rigor/stat"
)

// buildVectors encodes every wording of the entries and writes them, clustered, to a vector file.
func buildVectors(ctx context.Context, path string, entries iter.Seq2[stat.Variable, error], enc Encoder, task string, progress stat.ProgressFunc) error {
	var texts []string
	l := layout{firstRow: []uint32{0}}
	for v, err := range entries {
		if err != nil {
			return err
		}
		texts = append(texts, meaning.Texts(v)...)
		l.firstRow = append(l.firstRow, uint32(len(texts)))
	}
	total := int64(len(texts))
	var done atomic.Int64
	defer func() { progress.Report(stat.Progress{Task: task, Done: done.Load(), Total: total, Finished: true}) }()
	l.rows = make(matrix, len(texts)*encoder.Dimensions)
	err := inParallel(ctx, len(texts), func(i int) error {
		vector, err := enc.Encode(ctx, texts[i])
		if err != nil {
			return err
		}
		copy(l.rows.row(i), vector)
		if n := done.Add(1); n%100 == 1 {
			progress.Report(stat.Progress{Task: task, Done: n, Total: total})
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := l.cluster(ctx); err != nil {
		return err
	}
	return writeFile(path, l.write)
}

// cluster groups the rows by spherical k-means, into as many clusters as each has rows.
func (l *layout) cluster(ctx context.Context) error {
	const rounds = 4
	count := int(math.Ceil(math.Sqrt(float64(l.rows.len()))))
	for i := range count { // The rows are in order of DCID, so an even spread meets every family.
		l.centres = append(l.centres, l.rows.row(i*l.rows.len()/count)...)
	}
	home := make([]int, l.rows.len())
	for range rounds {
		err := inParallel(ctx, len(home), func(row int) error {
			home[row] = l.centres.nearest(l.rows.row(row), 1)[0]
			return nil
		})
		if err != nil {
			return err
		}
		l.moveCentres(home)
	}
	clusters := make([][]uint32, count)
	for row, cluster := range home {
		clusters[cluster] = append(clusters[cluster], uint32(row))
	}
	l.firstMember = []uint32{0}
	for _, rows := range clusters {
		l.members = append(l.members, rows...)
		l.firstMember = append(l.firstMember, uint32(len(l.members)))
	}
	return nil
}

func (l *layout) moveCentres(home []int) {
	clear(l.centres)
	for row, cluster := range home {
		centre := l.centres.row(cluster)
		for i, x := range l.rows.row(row) {
			centre[i] += x
		}
	}
	for cluster := range l.centres.len() {
		centre := l.centres.row(cluster)
		if length := float32(math.Sqrt(float64(encoder.Dot(centre, centre)))); length > 0 {
			for i := range centre {
				centre[i] /= length
			}
		}
	}
}

// inParallel does jobs 0 to n-1 on all cores, and stops at the first error.
func inParallel(ctx context.Context, n int, job func(int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := job(i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
