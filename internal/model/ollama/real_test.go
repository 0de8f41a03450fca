//go:build models && unix

package ollama

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/ollama/ollama/api"

	"rigor/internal/model"
	"rigor/stat"
)

// realBuiltin uses rigor's own cache folder, so that downloads are made once.
func realBuiltin(t *testing.T, progress stat.ProgressFunc) *Builtin {
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return newBuiltin(t, Options{CacheDir: filepath.Join(cache, "rigor"), Progress: progress})
}

func answer(t *testing.T, b *Builtin, req model.Request) model.Chunk {
	t.Helper()
	reply, err := model.Collect(b.Stream(t.Context(), req))
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

var oneToken = model.Request{Messages: india.Messages, MaxTokens: 1}

func TestCallsKeepTheUsersMeasurePlaceAndYear(t *testing.T) {
	b := realBuiltin(t, nil)
	call := regexp.MustCompile(`\[__DC__\("([^"]+)"\) --> "[^"]+"\]`)
	for question, want := range map[string][]string{
		"What is the population of India?":                        {"population (of|in) India"},
		"What was the stillbirth rate in Tuscany in 2011?":        {"stillbirth rate (of|in) Tuscany in 2011"},
		"Compare the life expectancy of Norway and Mali in 2005.": {"life expectancy (of|in) Norway in 2005", "life expectancy (of|in) Mali in 2005"},
		"Write a limerick about a goat.":                          nil,
	} {
		reply := answer(t, b, model.Request{Messages: model.Tuned.Messages(question)})
		calls := call.FindAllStringSubmatch(reply.Text, -1)
		ok := len(calls) == len(want) && reply.Finish == model.FinishStop
		for i := 0; ok && i < len(want); i++ {
			ok = regexp.MustCompile(`^what (is|was) the ` + want[i] + `\?$`).MatchString(calls[i][1])
		}
		if !ok {
			t.Errorf("%s: got %q", question, reply.Text)
		}
	}
}

// A recording is a greedy reply from transformers, written by tune/logprobs.py.
type recording struct {
	Question, Prefill string
	Base              bool
	PromptTokens      int `json:"prompt_tokens"`
	Tokens            []model.Token
}

func TestLogProbabilitiesMatchTransformers(t *testing.T) {
	const tolerance = 0.25 // For eight-bit weights against float32.
	lines, err := os.ReadFile("testdata/logprobs.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	b := realBuiltin(t, nil)
	for line := range strings.Lines(string(lines)) {
		var want recording
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		req := model.Request{Messages: model.Plain(want.Question), Prefill: want.Prefill, Base: want.Base, MaxTokens: len(want.Tokens)}
		got := answer(t, b, req)
		if len(got.Tokens) != len(want.Tokens) || got.Finish != model.FinishLength {
			t.Fatalf("got %+v, want %+v", got, want.Tokens)
		}
		for i, token := range want.Tokens {
			if got.Tokens[i].Text != token.Text || math.Abs(got.Tokens[i].LogProb-token.LogProb) > tolerance {
				t.Errorf("%s: token %d is %v, want %v", want.Question, i, got.Tokens[i], token)
			}
		}
		if n := promptTokens(t, b, req); n != want.PromptTokens {
			t.Errorf("%s: the prompt has %d tokens, want %d", want.Question, n, want.PromptTokens)
		}
	}
}

func promptTokens(t *testing.T, b *Builtin, req model.Request) (count int) {
	generate := rawModel{name: variantFor(req).name}.request()
	generate.Prompt, generate.Raw, generate.Options["num_predict"] = chatML(req), true, 1
	err := b.server.api.Generate(t.Context(), generate, func(resp api.GenerateResponse) error {
		count = resp.PromptEvalCount
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return count
}

func TestATextPastTheContextIsRefusedAndNotCut(t *testing.T) {
	req := model.Request{Messages: model.Plain(strings.Repeat("word ", contextTokens))}
	if _, err := model.Collect(realBuiltin(t, nil).Stream(t.Context(), req)); !errors.Is(err, stat.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestAClientThatLeavesWastesNoSetUp(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	started := make(chan struct{})
	b := realBuiltin(t, func(p stat.Progress) {
		leave()
		if p.Finished && strings.HasPrefix(p.Task, "Starting") {
			close(started) // A second start would panic here.
		}
	})
	if _, err := model.Collect(b.Stream(ctx, oneToken)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-started
	answer(t, b, oneToken)
}

func TestTwoOwnersShareACache(t *testing.T) {
	first, second := realBuiltin(t, nil), realBuiltin(t, nil)
	var both sync.WaitGroup
	for _, b := range []*Builtin{first, second} {
		both.Go(func() {
			if _, err := model.Collect(b.Stream(t.Context(), oneToken)); err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()
	first.Close()
	answer(t, second, oneToken)
}

// living maps each live Ollama process to its parent.
func living(t *testing.T) map[int]int {
	out, err := exec.Command("ps", "-A", "-o", "pid=,ppid=,stat=,comm=").Output()
	if err != nil {
		t.Fatal(err)
	}
	parents := map[int]int{}
	for line := range strings.Lines(string(out)) {
		if f := strings.Fields(line); f[2][0] != 'Z' && strings.Contains(line, "ollama") {
			pid, _ := strconv.Atoi(f[0])
			parents[pid], _ = strconv.Atoi(f[1])
		}
	}
	return parents
}

// serverAndRunner finds the Ollama server that owner started, and its runner.
func serverAndRunner(t *testing.T, owner int) []int {
	parents := living(t)
	for runner, server := range parents {
		if parents[server] == owner {
			return []int{server, runner}
		}
	}
	t.Fatalf("no runner of %d among %v", owner, parents)
	return nil
}

func TestOllamaIsRestartedWhenItOrItsRunnerDies(t *testing.T) {
	b := realBuiltin(t, nil)
	want := answer(t, b, oneToken).Text
	for victim := range 2 {
		if err := syscall.Kill(serverAndRunner(t, os.Getpid())[victim], syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		if got := answer(t, b, oneToken).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOllamaNeverOutlivesAKilledOwner(t *testing.T) {
	if os.Getenv(ownerVariable) != "" {
		answer(t, realBuiltin(t, nil), oneToken)
		_ = json.NewEncoder(os.NewFile(3, "held")).Encode(serverAndRunner(t, os.Getpid()))
		time.Sleep(time.Minute)
		return
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	kill := startOwner(t, w)
	w.Close()
	var pids []int
	if err := json.NewDecoder(r).Decode(&pids); err != nil {
		t.Fatal(err)
	}
	kill()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		if left := living(t); left[pids[0]] == 0 && left[pids[1]] == 0 {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("of %v, some are among %v", pids, left)
		}
	}
}
