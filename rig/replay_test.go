package rig_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/markup"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func assertReplays(t *testing.T, e *rig.Engine, r stat.Report) {
	t.Helper()
	again, err := e.Replay(t.Context(), r.ID, false)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(again.Claims)
	want, _ := json.Marshal(r.Claims)
	if len(again.Replay.Changes) > 0 || again.CheckedText != r.CheckedText || string(got) != string(want) {
		t.Errorf("the replay gives\n%s\nand not\n%s", got, want)
	}
}

func TestAPersonSettlesAnUnverifiedClaim(t *testing.T) {
	e, _ := engineWith(t, rigtest.Script{Reply: reciting("Narnia had " + population("Narnia", "4,000") + " people. " + peruRight + ".")})
	id := mustAsk(t, e, rig.AskRequest{Question: "?"}).ID
	for index, want := range map[int]error{1: stat.ErrInvalid, 2: stat.ErrNotFound} {
		if _, err := e.Settle(t.Context(), id, index, stat.Contradicted, ""); !errors.Is(err, want) {
			t.Errorf("claim %d: got %v", index, err)
		}
	}
	r, err := e.Settle(t.Context(), id, 0, stat.Verified, "The royal census.")
	if c := r.Claims[0]; err != nil || c.Verdict != stat.Unverified || c.Decision.By != stat.LocalCaller.ID || r.CheckedText != r.Text {
		t.Fatalf("got %+v, %v", c, err)
	}
	assertReplays(t, e, r)
	if r, err = e.Settle(t.Context(), id, 0, stat.Unverified, ""); err != nil || r.Claims[0].Decision != nil || strings.Contains(r.CheckedText, "4,000") {
		t.Errorf("taken back: %q, %v", r.CheckedText, err)
	}
}

func TestReplayNeedsNoSourceAndALiveOneSaysWhatChanged(t *testing.T) {
	answer, service := fiveCalls(t, "7 million", 7e6, 0)
	answer += "In 2019 Nigeria was the most populous country in Africa."
	config := rigtest.Offline(t)
	config.Model = rigtest.Scripted(t, answer, "stop")
	uncached(service)(&config)
	report := mustAsk(t, rigtest.Open(t, config), rig.AskRequest{Question: "?"})
	if report.Tally().Verified != 6 {
		t.Fatalf("got %s", reasons(report))
	}

	config.Model = rig.ModelConfig{}
	service.Fail(standin.Always(standin.Stall))
	assertReplays(t, rigtest.Open(t, config), report)

	_, revised := fiveCalls(t, "", 9e6, 0)
	uncached(revised)(&config)
	e := rigtest.Open(t, config)
	now, err := e.Replay(t.Context(), report.ID, true)
	if err != nil || len(now.Replay.Changes) != 5 || now.Replay.Changes[0].Evidence.Value != 7e6 || now.Claims[0].Evidence.Value != 9e6 {
		t.Errorf("got %+v, %v", now.Replay, err)
	}
	assertReplays(t, e, report)
}

func TestASourceThatFailsOrHangsIsNeverCalledNoData(t *testing.T) {
	for fault, want := range map[standin.Fault]string{standin.Portal: "the lookup failed", standin.Stall: "not looked up"} {
		answer, service := fiveCalls(t, "7 million", 7e6, 0)
		service.Fail(standin.Always(fault))
		e, server := engineWith(t, resuming(answer), uncached(service), func(c *rig.Config) {
			if fault == standin.Stall {
				c.Budget.Time = 500 * time.Millisecond
			}
		})
		r := mustAsk(t, e, rig.AskRequest{Question: "?", Discard: fault == standin.Stall})
		if strings.Count(r.CheckedText, want) != 5 || len(server.Prompts()) != 1 || r.Text != strings.TrimSpace(plain(answer))+" " {
			t.Errorf("got %s %q", reasons(r), r.CheckedText)
		}
	}
}

func TestLookupsRunSideBySideAndRephrasingsShareOne(t *testing.T) {
	answer, service := fiveCalls(t, "2 million", 7e6, 300*time.Millisecond)
	answer += "Again: " + markup.Write("Count_Person country/KEN 2019", "7 million") + " and " + markup.Write("Kenya's population in 2019", "7 million")
	r, _ := ask(t, resuming(answer), uncached(service))
	lookups := slices.DeleteFunc(r.Trace, func(s stat.Step) bool { return s.Kind != stat.StepLookup })
	if r.Tally() != (stat.Tally{Verified: 2, Contradicted: 5}) || len(lookups) != 5 || service.Depth() > 2 {
		t.Errorf("got %s from %d lookups, %d deep", reasons(r), len(lookups), service.Depth())
	}
}
