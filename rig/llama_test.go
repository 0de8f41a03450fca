//go:build llama

package rig_test

import (
	"fmt"
	"os"
	"testing"

	"rigor/internal/model"
	"rigor/rig"
	"rigor/rig/rigtest"
)

// llamaEngine needs a llama-server that has the built-in model's GGUF file: see docs/answers.md.
func llamaEngine(tb testing.TB) *rig.Engine {
	config := realConfig(tb)
	config.Model = rig.ModelConfig{URL: os.Getenv("RIGOR_MODEL_URL"), Style: model.Tuned}
	if config.Model.URL == "" {
		tb.Fatal("set RIGOR_MODEL_URL to a llama-server")
	}
	return rigtest.Open(tb, config)
}

func TestLlamaServerRecomputesOnlyFromTheRevisedValue(t *testing.T) {
	const valueTokens = 12 // `777 million"]`, with the token before it.
	for _, resumed := range assertWritesOnFromTheTruth(t, llamaEngine(t))[1:] {
		var reused, computed int
		if _, err := fmt.Sscanf(resumed.Detail, "with %d tokens from the cache, and %d computed", &reused, &computed); err != nil || computed > valueTokens {
			t.Errorf("resumed %s", resumed.Detail)
		}
		t.Log(resumed.Detail)
	}
}

func BenchmarkLoopOnLlamaServer(b *testing.B) { benchmarkLoop(b, llamaEngine(b)) }
