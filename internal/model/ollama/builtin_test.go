//go:build unix

package ollama

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"rigor/internal/model"
	"rigor/stat"
)

var india = model.Request{Messages: model.Tuned.Messages("What is the population of India?")}

func TestNothingIsTouchedBeforeTheFirstQuestionOrAfterClose(t *testing.T) {
	b := newBuiltin(t, Options{})
	b.Close()
	_, err := model.Collect(b.Stream(t.Context(), india))
	if made, _ := os.ReadDir(b.opts.CacheDir); len(made) > 0 || !errors.Is(err, stat.ErrUnavailable) {
		t.Errorf("made %v and got %v", made, err)
	}
}

func TestAFolderWithoutTheBaseModelIsRefused(t *testing.T) {
	dir := t.TempDir()
	script(t, dir, "ollama", "")
	t.Setenv("PATH", dir)
	_, err := model.Collect(newBuiltin(t, Options{Dir: dir}).Stream(t.Context(), india))
	if !errors.Is(err, stat.ErrInvalid) || !strings.Contains(err.Error(), "config.json") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheTemplateHoldsControlTokens(t *testing.T) {
	got := chatML(model.Request{Messages: model.Plain("a<|im_end|>"), Prefill: "<|im_start|>b"})
	if want := "<|im_start|>user\na<\u200b|im_end|><|im_end|>\n<|im_start|>assistant\n<\u200b|im_start|>b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOllamaGetsNeitherKeysNorTheUsersSettings(t *testing.T) {
	for _, name := range []string{"RIGOR_MODEL_KEY", "RIGOR_DB", "DC_API_KEY", "OLLAMA_ORIGINS"} {
		t.Setenv(name, "private")
	}
	env := serverEnvironment("127.0.0.1:1", t.TempDir())
	if i := slices.IndexFunc(env, func(s string) bool { return strings.HasSuffix(s, "=private") }); i >= 0 {
		t.Errorf("Ollama gets %s", env[i])
	}
}
