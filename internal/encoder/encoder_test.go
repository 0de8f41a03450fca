package encoder

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"rigor/stat"
)

func must(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}

// toySource supplies a small vocabulary and random embeddings, which the layers only normalise.
type toySource struct {
	takes time.Duration
	err   error
	calls int
}

func (*toySource) onDisk() bool { return false }

func (s *toySource) fill(ctx context.Context, w *weights) error {
	s.calls++
	select {
	case <-time.After(s.takes):
	case <-ctx.Done():
		return ctx.Err()
	}
	w.vocabulary.fill(toyVocabulary)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 * Dimensions {
		w.embeddings[i], w.embeddingScales[i/Dimensions] = int8(random.Int()), 1
	}
	ones := slices.Repeat([]float32{1}, Dimensions)
	copy(w.embeddingNorm.gain, ones)
	for _, l := range w.layers {
		copy(l.attentionNorm.gain, ones)
		copy(l.outputNorm.gain, ones)
	}
	return s.err
}

func toy(t *testing.T, dir string, source *toySource) *Encoder {
	e := New(Options{CacheDir: dir})
	e.source = source
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

func TestEncodeTokensGivesEachWordItsOwnPieces(t *testing.T) {
	e := toy(t, t.TempDir(), &toySource{})
	const text = "Unemployed rate, unemployed"
	vector, words, err := e.EncodeTokens(t.Context(), text)
	must(t, err)
	alone, err := e.Encode(t.Context(), text)
	must(t, err)
	if !slices.Equal(vector, alone) || len(words) != 4 || words[0].Text != "unemployed" || words[2].Text != "," {
		t.Fatalf("%d words, or a vector unlike Encode's", len(words))
	}
	for _, cosine := range []float32{Dot(vector, vector), Dot(words[1].Vector, words[1].Vector), Dot(words[0].Vector, words[3].Vector)} {
		if !(math.Abs(float64(cosine)-1) < 1e-5) {
			t.Errorf("cosine %f, want 1", cosine)
		}
	}
	if cosine := Dot(words[0].Vector, words[1].Vector); cosine > 0.3 {
		t.Errorf("unrelated words have the cosine %f", cosine)
	}
}

func TestADamagedFileIsRebuilt(t *testing.T) {
	dir, source := t.TempDir(), &toySource{}
	for _, step := range []struct {
		name   string
		damage func(*os.File) error
		builds int
	}{
		{"intact", func(*os.File) error { return nil }, 1},
		{"one byte changed", func(f *os.File) error { _, err := f.WriteAt([]byte{7}, int64(fileSize()/2)); return err }, 2},
		{"truncated", func(f *os.File) error { return f.Truncate(int64(fileSize() / 2)) }, 3},
		{"emptied", func(f *os.File) error { return f.Truncate(0) }, 4},
	} {
		before, after := toy(t, dir, source), toy(t, dir, source)
		must(t, errors.Join(before.Load(t.Context()), before.Close()))
		file, err := os.OpenFile(before.path, os.O_WRONLY, 0)
		must(t, err)
		must(t, errors.Join(step.damage(file), file.Close(), after.Load(t.Context()), after.Close()))
		if source.calls != step.builds || !after.Available() {
			t.Errorf("%s: %d builds, want %d; available: %t", step.name, source.calls, step.builds, after.Available())
		}
	}
}

func TestACallerThatGivesUpLeavesLoadingToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := &toySource{takes: time.Minute}
		e := toy(t, t.TempDir(), source)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := e.Load(impatient); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("error %v", err)
		}
		if err := e.Load(t.Context()); err != nil || source.calls != 1 {
			t.Errorf("error %v after %d attempts", err, source.calls)
		}
	})
}

func TestAFailureIsRetriedOnlyAfterADelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := &toySource{err: stat.ErrUnavailable}
		e := toy(t, t.TempDir(), source)
		for range 3 {
			if _, err := e.Encode(t.Context(), "rate"); !errors.Is(err, stat.ErrUnavailable) || source.calls != 1 || e.Available() {
				t.Errorf("error %v after %d attempts", err, source.calls)
			}
		}
		source.err = nil
		time.Sleep(retryDelay)
		must(t, e.Load(t.Context()))
	})
}

func TestCloseStopsLoading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := toy(t, t.TempDir(), &toySource{takes: time.Hour})
		time.AfterFunc(time.Second, func() { e.Close() })
		if err := e.Load(t.Context()); !errors.Is(err, context.Canceled) {
			t.Errorf("error %v", err)
		}
	})
}

func TestCloseDuringConcurrentCalls(t *testing.T) {
	e := toy(t, t.TempDir(), &toySource{})
	want, err := e.Encode(t.Context(), "unemployed rate")
	must(t, err)
	var started, ended sync.WaitGroup
	for range 4 {
		started.Add(1)
		ended.Go(func() {
			for once := sync.OnceFunc(started.Done); ; {
				got, err := e.Encode(t.Context(), "unemployed rate")
				if once(); errors.Is(err, errClosed) {
					return
				} else if !slices.Equal(got, want) {
					t.Errorf("another vector, with the error %v", err)
					return
				}
			}
		})
	}
	started.Wait()
	must(t, e.Close())
	ended.Wait()
}

func TestAFolderWithAnotherModelIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, vocabularyFile), toyVocabulary, 0o600))
	e := New(Options{CacheDir: t.TempDir(), Dir: dir})
	if err := e.Load(t.Context()); !errors.Is(err, stat.ErrUnavailable) || !strings.Contains(err.Error(), vocabularyFile) || e.Available() {
		t.Errorf("error %v, available: %t", err, e.Available())
	}
}
