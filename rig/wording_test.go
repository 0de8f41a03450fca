package rig_test

import (
	"os"
	"strings"
	"testing"

	"rigor/rig"
	"rigor/rig/rigtest"
)

func TestNoGuessIsAssertedInTheCheckedAnswer(t *testing.T) {
	cases, err := os.ReadFile("testdata/answers.txt")
	if err != nil {
		t.Fatal(err)
	}
	e, _ := engineWith(t, rigtest.Script{Reply: func(p rigtest.Prompt) string { return strings.TrimPrefix(p.Question, "Say: ") }})
	for _, c := range strings.Split(strings.TrimSpace(string(cases)), "\n\n")[1:] {
		answer, want, changed := strings.Cut(c, "\n→ ")
		if !changed {
			want = plain(answer)
		}
		if got := mustAsk(t, e, rig.AskRequest{Question: "Say: " + answer}).CheckedText; got != want {
			t.Errorf("%s\n→ %s", answer, got)
		}
	}
}
