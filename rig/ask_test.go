package rig_test

import (
	"errors"
	"strings"
	"testing"

	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

const twoFigures = "\n\n" + `Kenya had [__DC__("what was the population of Kenya in 2019?") --> "30 million"] people. ` +
	`Peru had [__DC__("what was the population of Peru?") --> "32.4 million"] people in 2019.`

func scriptedEngine(t *testing.T, reply, finish string) *rig.Engine {
	config := rigtest.Offline(t)
	config.Model = rigtest.Scripted(t, reply, finish)
	return rigtest.Open(t, config)
}

func TestAnAnswerStreamsWithItsVerdicts(t *testing.T) {
	var heard strings.Builder
	report, err := scriptedEngine(t, twoFigures, "stop").Ask(t.Context(), rig.AskRequest{Question: "Kenya and Peru?"}, func(e rig.Event) {
		heard.WriteString(e.Text)
		if e.Claim != nil {
			heard.WriteString("<" + string(e.Claim.Verdict) + ">")
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	assertOffsets(t, report)
	if want := "Kenya had 30 million people.<contradicted> Peru had 32.4 million people in 2019.<verified>"; heard.String() != want {
		t.Errorf("heard %q", heard.String())
	}
	if report.Status != stat.Complete || !strings.HasPrefix(report.CheckedText, "Kenya had 51.2 million people.") {
		t.Errorf("got %s: %q", report.Status, report.CheckedText)
	}
}

func TestAnAnswerCanBeLeftUnrevised(t *testing.T) {
	report, err := scriptedEngine(t, twoFigures, "stop").Ask(t.Context(), rig.AskRequest{Question: "?", Intervene: new(false)}, nil)
	if err != nil || report.CheckedText != report.Text || report.Tally().Contradicted != 1 {
		t.Errorf("got %q, %v", report.CheckedText, err)
	}
}

func TestAnAnswerThatBreaksOffIsPartial(t *testing.T) {
	cut, _, _ := strings.Cut(twoFigures, ` million"] people in`)
	for _, c := range []struct{ reply, finish, gap, reasons string }{
		{cut, "", "incomplete", "[differs not_comparable]"},
		{twoFigures, "length", "token limit", "[differs agrees]"},
		{strings.Repeat("It is a very large country. ", 500), "stop", "repeat", "[]"},
	} {
		report, err := scriptedEngine(t, c.reply, c.finish).Ask(t.Context(), rig.AskRequest{Question: "?"}, nil)
		if err != nil || report.Status != stat.Partial || !strings.Contains(report.Gaps[0], c.gap) || reasons(report) != c.reasons {
			t.Errorf("%s: got %s %v %s, %v", c.gap, report.Status, report.Gaps, reasons(report), err)
		}
		if strings.Contains(report.Text, "DC") || len(report.Text) > 200 {
			t.Errorf("%s: the text is %q", c.gap, report.Text)
		}
	}
}

func TestNoAnswerIsAnError(t *testing.T) {
	e := scriptedEngine(t, " ", "stop")
	for req, want := range map[rig.AskRequest]error{
		{Question: "?"}: stat.ErrUnavailable, {Question: " "}: stat.ErrInvalid, {Question: "?", Mode: "magic"}: stat.ErrInvalid,
	} {
		if _, err := e.Ask(t.Context(), req, nil); !errors.Is(err, want) {
			t.Errorf("%+v: got %v", req, err)
		}
	}
}
