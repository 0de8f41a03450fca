package rig_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"rigor/internal/markup"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func population(place, value string) string {
	return markup.Write("what was the population of "+place+"?", value)
}

var (
	kenyaWrong = "Kenya had " + population("Kenya in 2019", "30 million")
	peruRight  = "Peru had " + population("Peru in 2019", "32.4 million")
	twoFigures = "\n\n" + kenyaWrong + " people. " + peruRight + " people."
	guess      = regexp.MustCompile(`--> "[^"]*"`)
)

// reciting is a model that goes on with one answer from wherever its prefill ends, whatever values that holds.
func reciting(answer string) func(rigtest.Prompt) string {
	return func(p rigtest.Prompt) string {
		calls, done := guess.FindAllStringIndex(answer, -1), guess.FindAllStringIndex(p.Prefill, -1)
		if len(done) == 0 {
			return answer[len(p.Prefill):]
		}
		return answer[calls[len(done)-1][1]+len(p.Prefill)-done[len(done)-1][1]:]
	}
}

func engineWith(tb testing.TB, script rigtest.Script, adjust ...func(*rig.Config)) (*rig.Engine, *rigtest.Server) {
	server, config := rigtest.Serve(tb, script), rigtest.Offline(tb)
	config.Model = server.Config
	for _, change := range adjust {
		change(&config)
	}
	return rigtest.Open(tb, config), server
}

// mustAsk also checks what holds of every answer: the events add up to the report, and a replay agrees with it.
func mustAsk(t *testing.T, e *rig.Engine, req rig.AskRequest) stat.Report {
	t.Helper()
	var heard strings.Builder
	claims := 0
	report, err := e.Ask(t.Context(), req, func(event rig.Event) {
		if heard.WriteString(event.Text); event.Claim != nil {
			claims++
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	assertOffsets(t, report)
	if heard.String() != report.Text || claims != len(report.Claims) {
		t.Errorf("heard %q and %d claims, of %q and %d", heard.String(), claims, report.Text, len(report.Claims))
	}
	if report.ID != "" && report.Status == stat.Complete {
		assertReplays(t, e, report)
	}
	return report
}

func ask(t *testing.T, script rigtest.Script, adjust ...func(*rig.Config)) (stat.Report, []rigtest.Prompt) {
	t.Helper()
	e, server := engineWith(t, script, adjust...)
	return mustAsk(t, e, rig.AskRequest{Question: "Tell me."}), server.Prompts()
}

func resuming(answer string) rigtest.Script {
	return rigtest.Script{Kind: rigtest.VLLM, Reply: reciting(answer)}
}

func TestTheModelGoesOnFromTheTrueFigure(t *testing.T) {
	report, prompts := ask(t, rigtest.Script{Kind: rigtest.LlamaCpp, Reply: func(p rigtest.Prompt) string {
		if strings.Contains(p.Prefill, "51.2 million") {
			return " people, a great many. " + peruRight + "."
		}
		return kenyaWrong + " people, rather few. Nothing more."
	}})
	if want := "Kenya had " + population("Kenya in 2019", "51.2 million"); len(prompts) != 2 || prompts[1].Prefill != want {
		t.Errorf("the prompts are %q", prompts)
	}
	if report.Text != "Kenya had 30 million people, a great many. Peru had 32.4 million." || report.Decoding != stat.Interleaved ||
		report.CheckedText != "Kenya had 51.2 million people, a great many. Peru had 32.4 million." || report.Status != stat.Complete {
		t.Errorf("got %s %s\n%s\n%s", report.Decoding, report.Status, report.Text, report.CheckedText)
	}
	if report.Claims[0].AfterCorrection || !report.Claims[1].AfterCorrection {
		t.Errorf("the wrong claims come after a correction: %+v", report.Claims)
	}
	for _, kind := range []stat.StepKind{stat.StepDecode, stat.StepLookup, stat.StepResult, stat.StepRevision} {
		if !slices.ContainsFunc(report.Trace, func(s stat.Step) bool { return s.Kind == kind }) {
			t.Errorf("the trace has no %s", kind)
		}
	}
}

func TestWhereTheModelResumes(t *testing.T) {
	undated := population("Kenya", "30 million")
	for _, c := range []struct{ name, answer, resumes string }{
		{"verified", peruRight + " people.", ""},
		{"verified by a later date", "Peru had " + population("Peru", "32.4 million") + " people in 2019. Yes.", ""},
		{"punctuation is kept", kenyaWrong + ". More.", `"51.2 million"].`},
		{"a later date is kept", "Kenya had " + undated + " people in 2019, they say.", `"51.2 million"] people in 2019,`},
		{"another date", "Kenya had " + population("Kenya in 1850", "3 million") + " people.", `million (as of 1960)"]`},
		{"no figure", "Narnia had " + population("Narnia", "4,000") + " people.", `"unknown"]`},
		{"no guess", "Kenya had " + population("Kenya in 2019", "") + " people.", `"51,202,827"]`},
	} {
		report, prompts := ask(t, resuming(c.answer))
		last := prompts[len(prompts)-1].Prefill
		if !strings.HasSuffix(last, c.resumes) || (last == "") != (c.resumes == "") || report.Text != plain(c.answer) {
			t.Errorf("%s: resumed from %q, and wrote %q", c.name, last, report.Text)
		}
	}
}

func plain(answer string) (text string) {
	for _, piece := range markup.Parse(answer) {
		text += piece.Text
	}
	return strings.TrimSpace(text)
}

func TestAUnitOutsideTheCallIsNotWrittenTwice(t *testing.T) {
	report, prompts := ask(t, rigtest.Script{Kind: rigtest.VLLM, Reply: func(p rigtest.Prompt) string {
		if p.Prefill != "" {
			return " people."
		}
		return "Kenya had " + population("Kenya in 2019", "30") + " million people."
	}})
	if report.Text != "Kenya had 30 million people." || report.CheckedText != "Kenya had 51.2 million people." ||
		!strings.HasSuffix(prompts[1].Prefill, `"51.2 million"]`) {
		t.Errorf("got %q, %q from %q", report.Text, report.CheckedText, prompts)
	}
}

func TestAnySplitOfTheStreamGivesTheSameAnswer(t *testing.T) {
	answer := "Côte d’Ivoire aside, " + strings.TrimSpace(twoFigures) + " Chile had " + population("Chile", "2 million") + " people in 2019. So."
	var cut atomic.Int64
	script := resuming(answer)
	script.Split = func(reply string) []string {
		runes := []rune(reply)
		if at := min(int(cut.Load()), len(runes)); at > 0 {
			return []string{string(runes[:at]), string(runes[at:])}
		}
		return strings.Split(reply, "")
	}
	e, _ := engineWith(t, script)
	for at := range len([]rune(answer)) {
		cut.Store(int64(at))
		r := mustAsk(t, e, rig.AskRequest{Question: "?", Discard: true})
		if r.Text != plain(answer) || reasons(r) != "[differs agrees scale]" || !strings.Contains(r.Transcript, `"19.2 million"] people in 2019. So.`) {
			t.Fatalf("split at %d: %s %q\n%s", at, reasons(r), r.Text, r.Transcript)
		}
	}
}

func TestAStreamCutAnywhereGivesALabelledPartialReport(t *testing.T) {
	answer := strings.TrimSpace(twoFigures)
	for _, kind := range []string{rigtest.Hosted, rigtest.VLLM} {
		e, _ := engineWith(t, rigtest.Script{Kind: kind, Cut: true, Reply: func(p rigtest.Prompt) string {
			if p.Prefill != "" {
				return ""
			}
			return answer[:len(p.Question)]
		}})
		for cut := 1; cut <= len(answer); cut++ {
			r := mustAsk(t, e, rig.AskRequest{Question: strings.Repeat("?", cut), Discard: true})
			if r.Status != stat.Partial || !strings.Contains(r.Gaps[0], "incomplete") || strings.ContainsAny(r.Text, `_">`) ||
				strings.Contains(r.CheckedText, " 30") || strings.HasSuffix(r.CheckedText, " 3") {
				t.Fatalf("cut at %d: %s %v %q", cut, r.Status, r.Gaps, r.CheckedText)
			}
		}
	}
}

func TestOnePass(t *testing.T) {
	hosted, prompts := ask(t, rigtest.Script{Reply: reciting(twoFigures)})
	if hosted.Decoding != stat.OnePass || len(prompts) != 1 || hosted.CheckedText != "Kenya had 51.2 million people. Peru had 32.4 million people." {
		t.Errorf("got %s, %q", hosted.Decoding, hosted.CheckedText)
	}
	script := resuming(twoFigures + " Chile had 2 million people in 2019.")
	script.Confidence = func(string) float64 { return 0.1 }
	e, server := engineWith(t, script)
	left := mustAsk(t, e, rig.AskRequest{Question: "?", Intervene: new(false)})
	if left.Decoding != stat.OnePass || len(server.Prompts()) != 1 || left.CheckedText != left.Text || left.Tally().Contradicted != 2 {
		t.Errorf("got %s, %q", left.Decoding, left.CheckedText)
	}
}

func TestTheGateTurnsAnUnsureNumberIntoACall(t *testing.T) {
	const lead = "1. In 2019 Kenya had"
	for _, c := range []struct {
		name, kind, biased string
		confidence         float64
		origin             stat.ClaimOrigin
		requests           int
	}{
		{"prefilled", rigtest.VLLM, "", 0.2, stat.FromGate, 2},
		{"biased", rigtest.LlamaCpp, " [", 0.2, stat.FromGate, 3},
		{"unmoved by the bias", rigtest.LlamaCpp, " 5", 0.2, stat.FromFinder, 3},
		{"sure", rigtest.LlamaCpp, "", 0.99, stat.FromFinder, 1},
		{"cannot resume", rigtest.Hosted, "", 0.2, stat.FromFinder, 1},
	} {
		report, prompts := ask(t, rigtest.Script{
			Kind: c.kind, Confidence: func(string) float64 { return c.confidence },
			Reply: func(p rigtest.Prompt) string {
				switch {
				case p.Bias != nil:
					return c.biased
				case p.Prefill == lead+" "+markup.Opener:
					return `population of Kenya in 2019") --> "51.2 million"] people.`
				}
				return strings.TrimPrefix(lead+" 51.2 million people.", p.Prefill)
			},
		})
		gates := slices.DeleteFunc(report.Trace, func(s stat.Step) bool { return s.Gate == nil })
		if report.Text != lead+" 51.2 million people." || report.Claims[0].Origin != c.origin || len(prompts) != c.requests ||
			len(gates) != 1 || gates[0].Gate.Start != report.Claims[0].Start || gates[0].Gate.Fired != (c.requests > 1) {
			t.Errorf("%s: %q from the %s, after %q; %+v", c.name, report.Text, report.Claims[0].Origin, prompts, gates)
		}
		if c.biased != "" && fmt.Sprint(prompts[1].Bias) != "[[ [ 2.5]]" {
			t.Errorf("%s: the bias is %v", c.name, prompts[1].Bias)
		}
	}
}

func TestALaterCallDependsOnInjectedRows(t *testing.T) {
	firstRow := regexp.MustCompile(`\[__ROWS__ [^\n]*\n([^:]*):`)
	report, _ := ask(t, rigtest.Script{Kind: rigtest.VLLM, Reply: func(p rigtest.Prompt) string {
		if row := firstRow.FindStringSubmatch(p.Prefill); row != nil {
			return "\nThat is " + row[1] + ", which had " + population(row[1]+" in 2019", "210 million") + " people."
		}
		return markup.WriteWide("which countries in Africa had the largest population in 2019?") + "\n[__ROWS__ Population\nChad: 9 billion]\nChad."
	}})
	if report.Text != "That is Nigeria, which had 210 million people." || reasons(report) != "[agrees]" ||
		len(report.Tables) != 1 || len(report.Tables[0].Rows) != markup.MaxRows || strings.Contains(report.Transcript, "Chad") {
		t.Errorf("got %q %s\n%s", report.Text, reasons(report), report.Transcript)
	}
}

func TestAGuessedLeaderIsChecked(t *testing.T) {
	report, prompts := ask(t, rigtest.Script{Kind: rigtest.VLLM, Reply: func(p rigtest.Prompt) string {
		if p.Prefill != "" {
			return ""
		}
		return "It was " + markup.Write("what was the most populous country in Africa in 2019?", "Kenya") + ". Indeed."
	}})
	if report.CheckedText != "It was Nigeria." || reasons(report) != "[differs]" || !strings.Contains(prompts[1].Prefill, `"Nigeria"].`+"\n[__ROWS__ ") {
		t.Errorf("got %q %s from %q", report.CheckedText, reasons(report), prompts)
	}
}

func TestTheRetryAddsOnlyWhatACallLeavesOut(t *testing.T) {
	for _, c := range []struct{ answer, reasons string }{
		{"About " + markup.Write("what was the population?", "51.2 million") + ".", "[agrees]"},
		{"About " + population("Kenya", "51.2 million") + ".", "[agrees]"},
		{"It was about 20 million.", "[differs]"},
		{"About " + population("Narnia", "51.2 million") + ".", "[no_place]"},
		{"About " + population("Peru in 2010", "51.2 million") + ".", "[differs]"},
	} {
		e, _ := engineWith(t, rigtest.Script{Reply: reciting(c.answer)})
		if got := reasons(mustAsk(t, e, rig.AskRequest{Question: "What was the population of Kenya in 2019?"})); got != c.reasons {
			t.Errorf("%s: got %s", c.answer, got)
		}
	}
}

func TestBudgets(t *testing.T) {
	three := twoFigures + " Chile had " + population("Chile in 2019", "2 million") + " people."
	for _, c := range []struct {
		script       rigtest.Script
		budget       rig.Budget
		gap, reasons string
	}{
		{resuming(three), rig.Budget{Lookups: 2}, "not looked up", "[differs agrees budget]"},
		{resuming(three), rig.Budget{Interruptions: 1}, "interruptions", "[differs agrees scale]"},
		{resuming(three), rig.Budget{Tokens: 28}, "token limit", "[differs]"},
		{rigtest.Script{Reply: reciting(twoFigures), Finish: "length"}, rig.Budget{}, "token limit", "[differs agrees]"},
		{rigtest.Script{Reply: reciting(twoFigures), Stall: true}, rig.Budget{Time: time.Second}, "time of 1s", "[differs agrees]"},
		{resuming(strings.Repeat("It is a very large country. ", 500)), rig.Budget{}, "repeat", "[]"},
		{resuming(strings.Repeat(kenyaWrong+" people. ", 50)), rig.Budget{}, "repeat", "[differs differs differs differs]"},
	} {
		r, _ := ask(t, c.script, func(config *rig.Config) { config.Budget = c.budget })
		if r.Status != stat.Partial || !strings.Contains(r.Gaps[0], c.gap) || reasons(r) != c.reasons || len(r.Text) > 200 ||
			strings.Contains(r.CheckedText, " 2 million") || strings.Contains(r.CheckedText, "30 million") {
			t.Errorf("%s: got %s %v %s %q", c.gap, r.Status, r.Gaps, reasons(r), r.CheckedText)
		}
	}
}

func TestClaimsPastTheBudgetAreFinishedInTheBackground(t *testing.T) {
	config := rigtest.Offline(t)
	config.Model, config.Budget.Lookups = rigtest.Scripted(t, twoFigures, "stop"), 1
	first, err := rig.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	partial := mustAsk(t, first, rig.AskRequest{Question: "?"})
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	e := rigtest.Open(t, config)
	stored, err := e.Report(t.Context(), partial.ID)
	if partial.Status != stat.Partial || stored.Status != stat.Complete || reasons(stored) != "[differs agrees]" || !strings.Contains(stored.CheckedText, "32.4") {
		t.Fatalf("got %s %s %q, %v", stored.Status, reasons(stored), stored.CheckedText, err)
	}
	assertReplays(t, e, stored)
}

func TestAClientThatLeavesStopsTheModel(t *testing.T) {
	e, server := engineWith(t, rigtest.Script{Kind: rigtest.VLLM, Reply: reciting(peruRight + " people. And"), Stall: true})
	ctx, leave := context.WithCancel(t.Context())
	report, err := e.Ask(ctx, rig.AskRequest{Question: "?"}, func(event rig.Event) {
		if strings.Contains(event.Text, "And") {
			leave()
		}
	})
	<-server.Left
	if stored, _ := e.Report(t.Context(), report.ID); !errors.Is(err, context.Canceled) || stored.Status != stat.Partial || reasons(stored) != "[agrees]" {
		t.Errorf("got %s %s, %v", stored.Status, reasons(stored), err)
	}
}

func TestRAGAnswersFromTablesAndItsCitedNumbersAreChecked(t *testing.T) {
	e, server := engineWith(t, rigtest.Script{Reply: func(p rigtest.Prompt) string {
		if strings.HasPrefix(p.Question, "Table 1") {
			return "Kenya had 51.2 million people in 2019 [Table 1]. In 2019 Peru had 12 million [Table 2]."
		}
		return "1. What was the population of Kenya in 2019?\n2. population of Narnia\n3. What was the population of Peru in 2019?"
	}})
	r := mustAsk(t, e, rig.AskRequest{Question: "Kenya or Peru?", Mode: rig.ModeRAG})
	if len(r.Tables) < 2 || !strings.Contains(server.Prompts()[1].Question, "Table 2: Population, Peru, 2019\n32.4 million") ||
		r.Tally() != (stat.Tally{Verified: 1, Contradicted: 1}) || r.Claims[1].Table != 2 || !strings.HasSuffix(r.CheckedText, "32.4 million [Table 2].") {
		t.Errorf("got %s %q after %q", reasons(r), r.CheckedText, server.Prompts())
	}
}

func TestOtherStatementsAreLeftToAJudge(t *testing.T) {
	script := rigtest.Script{Reply: reciting(kenyaWrong + " people, so it is a very small country. Is that not so?")}
	if r, _ := ask(t, script); len(r.Statements) != 1 || r.Statements[0].Text != "it is a very small country." || r.Statements[0].Opinion != stat.Unjudged {
		t.Errorf("without a judge: %+v", r.Statements)
	}
	for reply, want := range map[string]stat.Opinion{"Refuted.": stat.Refuted, "Not supported": stat.Unjudged} {
		judge := rigtest.Serve(t, rigtest.Script{Reply: reciting(reply)})
		r, _ := ask(t, script, func(c *rig.Config) { c.Judge = judge.Config })
		shown := judge.Prompts()[0].Question
		if r.Statements[0].Opinion != want || len(r.Claims) != 1 || !strings.Contains(shown, "Kenya, 2019: 51.2 million") || strings.Contains(shown, "30 million") {
			t.Errorf("got %+v from %q", r.Statements, shown)
		}
	}
}

func TestNoAnswerIsAnError(t *testing.T) {
	e, _ := engineWith(t, rigtest.Script{Reply: reciting(" ")})
	for req, want := range map[rig.AskRequest]error{
		{Question: "?"}: stat.ErrUnavailable, {Question: " "}: stat.ErrInvalid, {Question: "?", Mode: "magic"}: stat.ErrInvalid,
	} {
		if _, err := e.Ask(t.Context(), req, nil); !errors.Is(err, want) {
			t.Errorf("%+v: got %v", req, err)
		}
	}
}
