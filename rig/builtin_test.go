//go:build models || llama

package rig_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

// realConfig uses rigor's own cache folder, so that downloads are made once.
func realConfig(tb testing.TB) rig.Config {
	cache, err := os.UserCacheDir()
	if err != nil {
		tb.Fatal(err)
	}
	return rig.Config{DataDir: tb.TempDir(), CacheDir: filepath.Join(cache, "rigor")}
}

// assertWritesOnFromTheTruth makes sure that the guess is wrong, and returns the answer's requests to the model.
func assertWritesOnFromTheTruth(t *testing.T, e *rig.Engine) []stat.Step {
	if _, err := e.Import(t.Context(), kenyaIn2019(777e6)); err != nil {
		t.Fatal(err)
	}
	r := mustAsk(t, e, rig.AskRequest{Question: "What was the population of Kenya in 2019, and of Uganda?"})
	if r.Decoding != stat.Interleaved || r.Status != stat.Complete || !strings.Contains(r.Transcript, `"777`) ||
		strings.Contains(r.Text, "777") || !r.Claims[len(r.Claims)-1].AfterCorrection {
		t.Errorf("got %s %s\n%s\n%s", r.Decoding, r.Status, r.Text, r.Transcript)
	}
	return slices.DeleteFunc(r.Trace, func(s stat.Step) bool { return s.Kind != stat.StepDecode })
}

func TestTheBuiltInModelWritesOnFromTheTrueFigure(t *testing.T) {
	assertWritesOnFromTheTruth(t, rigtest.Open(t, realConfig(t)))
}

func BenchmarkLoopOnTheBuiltInModel(b *testing.B) { benchmarkLoop(b, rigtest.Open(b, realConfig(b))) }

// BenchmarkCacheReuseOnTheBuiltInModel shows reuse by timing, since Ollama gives no counts: after a
// long question, a resumed answer's first token comes far sooner than the first did.
func BenchmarkCacheReuseOnTheBuiltInModel(b *testing.B) {
	e := rigtest.Open(b, realConfig(b))
	question := strings.Repeat("I need this for an article that I am writing today. ", 16) + "Compare the population of Uganda and Peru in 2019."
	for b.Loop() {
		runBare(b, e, "Hello.") // This takes the question out of the cache.
		_, report := runLooped(b, e, question, "")
		waits := slices.DeleteFunc(report.Trace, func(s stat.Step) bool { return s.Kind != stat.StepFirstToken })
		if len(waits) < 2 {
			b.Fatalf("nothing was revised in %q", report.Transcript)
		}
		b.ReportMetric(waits[0].TookMS, "ms-first")
		b.ReportMetric(waits[1].TookMS, "ms-resumed")
	}
}
