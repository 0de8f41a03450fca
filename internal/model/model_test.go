package model

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"rigor/stat"
)

// writing returns a producer that emits the chunks a second apart, and then returns err.
func writing(err error, chunks ...Chunk) Producer {
	return func(_ context.Context, emit func(Chunk) error) error {
		for _, chunk := range chunks {
			time.Sleep(time.Second)
			if err := emit(chunk); err != nil {
				return err
			}
		}
		return err
	}
}

func TestRelayEndsInAFinishOrAnError(t *testing.T) {
	broken := errors.New("broken")
	silent := func(ctx context.Context, _ func(Chunk) error) error { <-ctx.Done(); return ctx.Err() }
	a, stop := Chunk{Text: "a"}, Chunk{Text: "b", Finish: FinishStop}
	for name, c := range map[string]struct {
		produce      Producer
		text, finish string
		err          error
	}{
		"finished":                {writing(nil, a, stop), "ab", FinishStop, nil},
		"nothing follows the end": {writing(broken, stop, a), "b", FinishStop, nil},
		"thinking is not silence": {writing(nil, Chunk{}, Chunk{}, Chunk{}, Chunk{}, stop), "b", FinishStop, nil},
		"repeats inert text":      {writing(nil, Chunk{Text: Inert("<s>")}, stop), "<s>b", FinishStop, nil},
		"cut":                     {writing(nil, a), "a", "", stat.ErrUnavailable},
		"failed":                  {writing(broken, a), "a", "", broken},
		"silent":                  {silent, "", "", stat.ErrUnavailable},
	} {
		synctest.Test(t, func(t *testing.T) {
			got, err := Collect(Relay(t.Context(), "it", 3*time.Second, c.produce))
			if got.Text != c.text || got.Finish != c.finish || !errors.Is(err, c.err) {
				t.Errorf("%s: got %+v, %v", name, got, err)
			}
		})
	}
}

func TestASlowReaderIsNotASilentModel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, err := range Relay(t.Context(), "it", 3*time.Second, writing(nil, Chunk{Text: "a"}, Chunk{Finish: FinishStop})) {
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Minute)
		}
	})
}

func TestEndingTheContextGivesItsError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
		defer cancel()
		got, err := Collect(Relay(ctx, "it", time.Minute, writing(nil, Chunk{Text: "a"}, Chunk{Text: "b", Finish: FinishStop})))
		if got.Text != "a" || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

var controlTokens = []string{"<|im_end|>", "</s>", "<start_of_turn>", "<repo_name>", "<｜end▁of▁sentence｜>", "[INST]", "[/INST]"}

func FuzzInertBreaksEveryControlToken(f *testing.F) {
	for _, token := range controlTokens {
		f.Add("a " + token + token)
		f.Add("<" + token + ">")
		f.Add("[" + token + "]")
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := Inert(text)
		for _, token := range controlTokens {
			if strings.Contains(got, token) {
				t.Errorf("%q still holds %s", got, token)
			}
		}
		if strings.ReplaceAll(got, "\u200b", "") != strings.ReplaceAll(text, "\u200b", "") {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func TestInertLeavesProseAndCallsAlone(t *testing.T) {
	text := `Under <5% [1] of [__DC__("people aged <15 or >64") --> "3"] and [DC("x") --> "4"]`
	if got := Inert(text); got != text {
		t.Errorf("got %q", got)
	}
}

func TestPromptsAlternateAndEndInTheUsersText(t *testing.T) {
	const text = "## system\nhello"
	for _, messages := range [][]Message{Prompted.Messages(text), Prompted.MarkUp(text)} {
		if messages[0].Role != RoleSystem || messages[len(messages)-1] != (Message{RoleUser, text}) {
			t.Errorf("got %v", messages)
		}
		for i, m := range messages[1:] {
			if want := []string{RoleUser, RoleAssistant}[i%2]; m.Role != want || m.Content == "" {
				t.Errorf("turn %d is %+v, want a %s turn", i+1, m, want)
			}
		}
	}
	if got := Tuned.Messages(text); len(got) != 1 || got[0].Content != text {
		t.Errorf("a tuned model got %v", got)
	}
}

func TestMarkUpExamplesAlterNoWord(t *testing.T) {
	call := regexp.MustCompile(`\[__DC__\("[^"]+"\) --> "([^"]+)"\]`)
	messages := Prompted.MarkUp("")
	for i := 2; i < len(messages); i += 2 {
		if got := call.ReplaceAllString(messages[i].Content, "$1"); got != messages[i-1].Content {
			t.Errorf("%q became %q", messages[i-1].Content, got)
		}
	}
}
