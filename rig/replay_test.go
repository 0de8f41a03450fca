package rig_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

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
