package varsearch

import (
	"context"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"rigor/internal/encoder"
	"rigor/stat"
)

// scattered gives each numbered text a vector near one of a few points.
type scattered struct{ Encoder }

func (scattered) Encode(_ context.Context, text string) ([]float32, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	family, own := rand.New(rand.NewPCG(n%12, 1)), rand.New(rand.NewPCG(n, 2))
	vector := make([]float32, encoder.Dimensions)
	for i := range vector {
		vector[i] = float32(family.NormFloat64() + own.NormFloat64()/2)
	}
	length := float32(math.Sqrt(float64(encoder.Dot(vector, vector))))
	for i := range vector {
		vector[i] /= length
	}
	return vector, err
}

func TestEachWordingIsFoundInItsCluster(t *testing.T) {
	const entries = 150
	list := func(yield func(stat.Variable, error) bool) {
		for i := range entries {
			v := stat.Variable{DCID: "case/" + strconv.Itoa(i)}
			if i%5 != 0 { // Some entries have no words, and so no rows.
				v.Sentences = []string{strconv.Itoa(2 * i), strconv.Itoa(2*i + 1)}
			}
			yield(v, nil)
		}
	}
	path := filepath.Join(t.TempDir(), "vectors")
	if err := buildVectors(t.Context(), path, list, scattered{}, "", nil); err != nil {
		t.Fatal(err)
	}
	v, err := openVectors(path)
	if err != nil {
		t.Fatal(err)
	}
	defer v.Close()
	for text := range 2 * entries {
		if entry := text / 2; entry%5 != 0 {
			vector, _ := scattered{}.Encode(t.Context(), strconv.Itoa(text))
			near, err := v.nearest(t.Context(), vector)
			if err != nil || near[0] != entry || !slices.Equal(v.wordings(entry).row(text%2), vector) {
				t.Fatalf("text %d: got %v, %v", text, near, err)
			}
		}
	}
}

func FuzzReadLayout(f *testing.F) {
	f.Add(make([]byte, 20))
	f.Add([]byte{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		words := make([]uint32, len(data)/4)
		copy(recast[byte](words), data)
		if l, err := readLayout(words); err == nil && len(l.members) != l.rows.len() {
			t.Errorf("%d members for %d rows", len(l.members), l.rows.len())
		}
	})
}
