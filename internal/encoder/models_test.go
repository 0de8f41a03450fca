//go:build models

package encoder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rigor/internal/hub"
)

// published uses the user's cache folder, so that the model is downloaded only once.
func published(tb testing.TB) *Encoder {
	cache, err := os.UserCacheDir()
	must(tb, err)
	cache = filepath.Join(cache, "rigor")
	e := New(Options{Hub: hub.New(cache, nil), CacheDir: cache})
	tb.Cleanup(func() { e.Close() })
	must(tb, e.Load(tb.Context()))
	return e
}

func TestAgainstSentenceTransformers(t *testing.T) {
	// Converting anew tests today's converter rather than an earlier run's.
	e := New(Options{Hub: published(t).source.(checkpoint).hub, CacheDir: t.TempDir()})
	defer e.Close()
	lines, err := os.ReadFile("testdata/reference.jsonl")
	must(t, err)
	for line := range bytes.Lines(lines) {
		var want struct {
			Text   string
			IDs    []uint16
			Vector []byte
		}
		must(t, json.Unmarshal(line, &want))
		vector, err := e.Encode(t.Context(), want.Text)
		must(t, err)
		var got tokens
		if got.read(&e.weights.vocabulary, want.Text); !slices.Equal(got.ids, want.IDs) {
			t.Errorf("%.40q: tokens %v, want %v", want.Text, got.ids, want.IDs)
		}
		var cosine float32
		for i, v := range view[int16](want.Vector) {
			cosine += vector[i] * float32(v) / 32767
		}
		least := float32(0.999)
		if want.Text == "" {
			least = 0.998 // Only the marks are left, and their states hold the outliers.
		}
		if !(cosine > least) {
			t.Errorf("%.40q: cosine %.5f", want.Text, cosine)
		}
	}
}

func TestAWordsVectorFollowsItsSense(t *testing.T) {
	e := published(t)
	bank := func(text string) []float32 {
		_, words, err := e.EncodeTokens(t.Context(), text)
		must(t, err)
		return words[slices.IndexFunc(words, func(w Word) bool { return w.Text == "bank" })].Vector
	}
	loans, savings, river := bank("loans from a bank"), bank("Bank savings accounts"), bank("reeds on the river bank")
	if same, other := Dot(loans, savings), Dot(loans, river); same <= other {
		t.Errorf("the same sense scores %f, another %f", same, other)
	}
}

func BenchmarkEncode(b *testing.B) {
	e := published(b)
	for _, count := range []int{4, 12, 32, MaxTokens} {
		text := strings.Repeat("people ", count-2)
		b.Run(fmt.Sprint(count, "Tokens"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := e.Encode(b.Context(), text)
				must(b, err)
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	path := published(b).path
	for b.Loop() {
		w, err := openWeights(path)
		must(b, err)
		must(b, w.file.Unmap())
	}
}
