package rig_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func TestMain(m *testing.M) { rigtest.Main(m) }

func mustCheck(t *testing.T, e *rig.Engine, req rig.CheckRequest) stat.Report {
	t.Helper()
	report, err := e.Check(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	assertOffsets(t, report)
	if !req.Discard {
		assertReplays(t, e, report)
	}
	return report
}

func assertOffsets(t *testing.T, r stat.Report) {
	t.Helper()
	text, checked := []rune(r.Text), []rune(r.CheckedText)
	for _, c := range r.Claims {
		if got := string(text[c.Start:c.End]); got != c.Text {
			t.Errorf("the claim %q points at %q", c.Text, got)
		}
		if v := c.Revision; v != nil && string(checked[v.Start:v.End]) != v.Text {
			t.Errorf("the revision %q points at %q", v.Text, string(checked[v.Start:v.End]))
		}
	}
}

func reasons(r stat.Report) string {
	var all []stat.Reason
	for _, c := range r.Claims {
		all = append(all, c.Reason)
	}
	return fmt.Sprint(all)
}

func TestCheckRewritesOnlyWhatIsAssertedAndWrong(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	for _, c := range []struct{ text, reasons, checked string }{
		{
			`😀 California had about [DC("what was the population of California in 2015?") --> "12 million"] people.`,
			"[differs]", "😀 California had about 38.9 million people.",
		},
		{
			"In 2019 the population of Kenya was 5.1 million. In 2019 the population of Peru was 32.4 million. The population of Chile was 2 million in 2019.",
			"[scale agrees scale]",
			"In 2019 the population of Kenya was 51.2 million. In 2019 the population of Peru was 32.4 million. The population of Chile was 19.2 million in 2019.",
		},
		{`“The population of Kenya was 9 million in 2019,” she said.`, "[differs]", `“The population of Kenya was 9 million in 2019,” she said.`},
		{`Kenya had [DC("population of Kenya in 2019") --> ""] people.`, "[not_comparable]", "Kenya had 51,202,827 (2019) people."},
		{`Narnia had [DC("population of Narnia in 2019") --> "4,000"] people.`, "[no_place]", "Narnia had 4,000 people."},
	} {
		report := mustCheck(t, e, rig.CheckRequest{Text: c.text})
		if reasons(report) != c.reasons || report.CheckedText != c.checked {
			t.Errorf("%s\n got %s %s\nwant %s %s", c.text, reasons(report), report.CheckedText, c.reasons, c.checked)
		}
	}
}

func TestRelativeDatesCountFromTheTextsDate(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	const sentence = "The population of Kenya was 51.2 million last year."
	for _, req := range []rig.CheckRequest{
		{Text: sentence, AsOf: "2020-06-01"}, {Text: sentence, AsOf: "2020"}, {Text: "NAIROBI, 3 March 2020\n\n" + sentence},
	} {
		if got := reasons(mustCheck(t, e, req)); got != "[agrees]" {
			t.Errorf("%+v: got %s", req, got)
		}
	}
}

func TestWithoutTheEncoderAParaphraseIsAFailureAndNotNoData(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	const question = "how many mothers lose their lives while giving birth in Peru"
	if got := reasons(mustCheck(t, e, rig.CheckRequest{Text: `[DC("` + question + `") --> "89"]`})); got != "[source_error]" {
		t.Errorf("got %s", got)
	}
	if answer, err := e.Query(t.Context(), question); answer.Reason != stat.ReasonSourceError {
		t.Errorf("got %s, %v", answer.Reason, err)
	}
}

func TestADiscardedDraftIsNotKept(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	kept := mustCheck(t, e, rig.CheckRequest{Text: "Kept."})
	discarded := mustCheck(t, e, rig.CheckRequest{Text: "Secret.", Discard: true})
	history, err := e.History(t.Context(), "", 10)
	if discarded.ID != "" || len(history) != 1 || history[0].ID != kept.ID {
		t.Errorf("got %v, %v", history, err)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	for req, want := range map[rig.CheckRequest]error{
		{Text: " \n"}: stat.ErrInvalid, {Text: "a", AsOf: "03/04/2020"}: stat.ErrInvalid, {Text: "a", Finder: "magic"}: stat.ErrInvalid,
		{Text: strings.Repeat("a", rig.MaxTextBytes+1)}: stat.ErrTooLarge,
	} {
		if _, err := e.Check(t.Context(), req); !errors.Is(err, want) {
			t.Errorf("%.40v: got %v", req, err)
		}
	}
}

func TestAPersonCorrectsAMatch(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	report := mustCheck(t, e, rig.CheckRequest{Text: "The population of Niger was 210 million in 2019."})
	for _, bad := range []rig.Correction{{}, {Variable: "Count_Dragon"}, {Place: "Narnia"}, {Place: "northern Nigeria"}, {Date: "2019-13"}} {
		if _, err := e.Correct(t.Context(), report.ID, 0, bad); !errors.Is(err, stat.ErrInvalid) {
			t.Errorf("%+v: got %v", bad, err)
		}
	}
	if _, err := e.Correct(t.Context(), report.ID, 0, rig.Correction{Place: "Nigeria"}); err != nil {
		t.Fatal(err)
	}
	stored, err := e.Report(t.Context(), report.ID)
	if err != nil {
		t.Fatal(err)
	}
	c := stored.Claims[0]
	if c.Verdict != stat.Verified || stored.CheckedText != stored.Text || len(c.Corrections) != 1 ||
		c.Corrections[0].Verdict != stat.Contradicted || c.Corrections[0].Places[0].DCID != "country/NER" {
		t.Errorf("got %s, %q, %+v", c.Verdict, stored.CheckedText, c.Corrections)
	}
}

func TestTheModelFinderMayNotAlterAWord(t *testing.T) {
	const text = "That year  it counted\n51.2 million souls.\n"
	check := func(reply string) (stat.Report, error) {
		config := rigtest.Offline(t)
		config.Model = rigtest.Scripted(t, reply, "stop")
		return rigtest.Open(t, config).Check(t.Context(), rig.CheckRequest{Text: text, Finder: rig.FinderModel})
	}
	const marked = `That year it counted [__DC__("population of Kenya in 2019") --> "51.2 million"] souls.`
	if report, err := check(marked); report.Text != text || reasons(report) != "[agrees]" {
		t.Errorf("got %q %s, %v", report.Text, reasons(report), err)
	}
	for _, reply := range []string{strings.Replace(marked, "51.2", "51", 1), strings.TrimSuffix(marked, " souls."), marked + " Done!"} {
		if _, err := check(reply); err == nil || !strings.Contains(err.Error(), "altered") {
			t.Errorf("%s: got %v", reply, err)
		}
	}
}

func TestCorrectingARanksPlaceKeepsWhereItIsRanked(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	report := mustCheck(t, e, rig.CheckRequest{Text: "Niger was the most populous country in Africa in 2019."})
	corrected, err := e.Correct(t.Context(), report.ID, 0, rig.Correction{Place: "Nigeria"})
	if err != nil || reasons(report) != "[differs]" || reasons(corrected) != "[agrees]" {
		t.Errorf("got %s, then %s, %v", reasons(report), reasons(corrected), err)
	}
}
