package varsearch

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"sync"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"github.com/philippgille/chromem-go"

	"rigor/internal/encoder"
)

const (
	// probes is how many clusters a search scans.
	probes = 3
	// byVector is how many candidates the vectors propose from each dataset.
	byVector = 20
)

// A layout is the content of a vector file: three counts, then these arrays, in the machine's byte order.
// A row is one wording of an entry.
type layout struct {
	// firstRow has the first row of each entry, and then the number of rows.
	firstRow []uint32
	// members lists the rows cluster by cluster, and firstMember says where each cluster starts.
	members, firstMember []uint32
	centres, rows        matrix
}

// A matrix is vectors laid end to end.
type matrix []float32

func (m matrix) len() int { return len(m) / encoder.Dimensions }

func (m matrix) row(i int) []float32 { return m[i*encoder.Dimensions:][:encoder.Dimensions] }

func (l *layout) write(w io.Writer) error {
	counts := []uint32{uint32(len(l.firstRow) - 1), uint32(l.rows.len()), uint32(l.centres.len())}
	for _, numbers := range [][]uint32{counts, l.firstRow, l.members, l.firstMember} {
		if err := binary.Write(w, binary.NativeEndian, numbers); err != nil {
			return err
		}
	}
	for _, m := range []matrix{l.centres, l.rows} {
		if _, err := w.Write(recast[byte](m)); err != nil {
			return err
		}
	}
	return nil
}

var errDamaged = errors.New("damaged vector file")

func readLayout(data []uint32) (layout, error) {
	if len(data) < 3 {
		return layout{}, errDamaged
	}
	entries, rows, clusters := int(data[0]), int(data[1]), int(data[2])
	if data = data[3:]; len(data) != entries+1+rows+clusters+1+(clusters+rows)*encoder.Dimensions {
		return layout{}, errDamaged
	}
	take := func(n int) (taken []uint32) {
		taken, data = data[:n], data[n:]
		return taken
	}
	l := layout{firstRow: take(entries + 1), members: take(rows), firstMember: take(clusters + 1)}
	l.centres, l.rows = recast[float32](take(clusters*encoder.Dimensions)), recast[float32](data)
	for _, starts := range [][]uint32{l.firstRow, l.firstMember} {
		if !slices.IsSorted(starts) || int(starts[len(starts)-1]) != rows {
			return layout{}, errDamaged
		}
	}
	if rows > 0 && int(slices.Max(l.members)) >= rows {
		return layout{}, errDamaged
	}
	return l, nil
}

// recast views the same memory as another type, so that a mapped file is never copied.
func recast[To, From byte | uint32 | float32](from []From) []To {
	size := len(from) * int(unsafe.Sizeof(From(0))) / int(unsafe.Sizeof(To(0)))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), size)
}

// vectors searches a mapped vector file. chromem-go scans a whole collection, so each cluster is
// a collection of its own, made when a search first comes near it.
type vectors struct {
	layout
	file     mmap.MMap
	clusters []func() (*chromem.Collection, error)
}

func openVectors(path string) (*vectors, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	v := &vectors{}
	if v.file, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, err
	}
	if v.layout, err = readLayout(recast[uint32](v.file)); err != nil {
		return nil, errors.Join(err, v.Close())
	}
	db := chromem.NewDB()
	for i := range v.centres.len() {
		v.clusters = append(v.clusters, sync.OnceValues(func() (*chromem.Collection, error) { return v.load(db, i) }))
	}
	return v, nil
}

func (v *vectors) Close() error { return v.file.Unmap() }

func (v *vectors) load(db *chromem.DB, cluster int) (*chromem.Collection, error) {
	// Without an embedding function, chromem-go would call OpenAI for a document that lacks a vector.
	refuse := func(context.Context, string) ([]float32, error) { return nil, errDamaged }
	collection, err := db.CreateCollection(strconv.Itoa(cluster), nil, refuse)
	if err != nil {
		return nil, err
	}
	for _, row := range v.members[v.firstMember[cluster]:v.firstMember[cluster+1]] {
		document := chromem.Document{ID: strconv.Itoa(int(row)), Embedding: v.rows.row(int(row))}
		if err := collection.AddDocument(context.Background(), document); err != nil {
			return nil, err
		}
	}
	return collection, nil
}

// nearest lists the entries most like the vector, from the clusters most like it.
func (v *vectors) nearest(ctx context.Context, vector []float32) ([]int, error) {
	var results []chromem.Result
	for _, cluster := range v.centres.nearest(vector, probes) {
		collection, err := v.clusters[cluster]()
		if err != nil {
			return nil, err
		}
		if collection.Count() == 0 {
			continue
		}
		found, err := collection.QueryEmbedding(ctx, vector, min(byVector, collection.Count()), nil, nil)
		if err = cmp.Or(err, ctx.Err()); err != nil { // A cancelled query returns a part and no error.
			return nil, err
		}
		results = append(results, found...)
	}
	slices.SortFunc(results, func(a, b chromem.Result) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.ID, b.ID))
	})
	var entries []int
	for _, result := range results[:min(byVector, len(results))] {
		row, err := strconv.Atoi(result.ID)
		if err != nil {
			return nil, err
		}
		next, _ := slices.BinarySearch(v.firstRow, uint32(row+1))
		entries = append(entries, next-1)
	}
	return entries, nil
}

// wordings returns the entry's rows.
func (v *vectors) wordings(entry int) matrix {
	return v.rows[int(v.firstRow[entry])*encoder.Dimensions : int(v.firstRow[entry+1])*encoder.Dimensions]
}

// nearest returns the n rows most like the vector, best first.
func (m matrix) nearest(vector []float32, n int) []int {
	rows, cosines := make([]int, 0, n+1), make([]float32, 0, n+1)
	for i := range m.len() {
		cosine := encoder.Dot(vector, m.row(i))
		at := len(rows)
		for at > 0 && cosines[at-1] < cosine {
			at--
		}
		if at < n {
			kept := min(n, len(rows)+1)
			rows, cosines = slices.Insert(rows, at, i)[:kept], slices.Insert(cosines, at, cosine)[:kept]
		}
	}
	return rows
}
