package view

import (
	"fmt"
	"net/url"
	"slices"

	"rigor/internal/export"
	"rigor/rig"
	"rigor/stat"
)

// Compare is one question's answers, side by side.
type Compare struct{ Reports []Report }

func (Compare) template() string { return "compare" }

// Add lays another answer out. Its marks lead to its own page.
func (c *Compare) Add(r stat.Report) {
	report := NewReport(r, Focus{})
	for _, f := range report.Figures {
		f.Link = FigureURL(r.ID, f.Number)
	}
	c.Reports = append(c.Reports, report)
}

// CompareURL shows kept reports side by side.
func CompareURL(ids []string) string { return "/compare?" + url.Values{"report": ids}.Encode() }

// ModeName names the way in which the model answered.
func (r Report) ModeName() string {
	return map[string]string{rig.ModeRIG: "RIG", rig.ModeRAG: "RAG", rig.ModeBaseline: "Baseline"}[r.Mode]
}

// Manner says what the model saw of the official figures.
func (r Report) Manner() string {
	switch {
	case r.Mode == rig.ModeRAG:
		return "The model was given tables first, and answered from them."
	case r.Mode == rig.ModeBaseline:
		return "The model answered unaided, and was checked afterwards."
	case r.Decoding == stat.Interleaved:
		return "The model asked for each figure, and wrote on from the official one."
	}
	return "The model asked for each figure, but wrote in one pass without seeing them."
}

// Took is how long the work lasted.
func (r Report) Took() string { return duration(r.lastMS()) }

func (r Report) lastMS() (end float64) {
	for _, step := range r.Trace {
		end = max(end, step.AtMS+step.TookMS)
	}
	return end
}

func duration(ms float64) string {
	switch {
	case ms >= 999.5:
		return fmt.Sprintf("%.1f s", ms/1000)
	case ms >= 10:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f ms", ms)
}

// A Bar is a step on the timeline. Left and Width are percentages of the whole time.
type Bar struct {
	stat.Step
	Name, At, Took string
	Left, Width    float64
}

var stepNames = map[stat.StepKind]string{
	stat.StepDecode: "Model writes", stat.StepPrefetch: "Prefetch", stat.StepLookup: "Lookup", stat.StepResult: "Verdict",
	stat.StepRetry: "Retry", stat.StepGate: "Gate", stat.StepRevision: "Revision", stat.StepRows: "Rows shown",
	stat.StepJudge: "Judgement", stat.StepBudget: "Cut short",
}

// Timeline returns the steps of an answer that a reader would follow.
func (r Report) Timeline() (bars []Bar) {
	if r.Question == "" {
		return nil
	}
	const thinnest = 0.8
	scale := (100 - thinnest) / max(r.lastMS(), 1)
	for _, step := range r.Trace {
		if name := stepNames[step.Kind]; name != "" {
			bar := Bar{Step: step, Name: name, At: duration(step.AtMS), Left: step.AtMS * scale, Width: max(step.TookMS*scale, thinnest)}
			if step.TookMS >= 0.05 {
				bar.Took = duration(step.TookMS)
			}
			bars = append(bars, bar)
		}
	}
	return bars
}

// Replayed says how a replay came out, and then what changed.
func (r Report) Replayed() (lines []string) {
	if r.Replay == nil {
		return nil
	}
	return slices.Concat([]string{export.Replayed(r.Report)}, export.Changes(r.Report))
}

// Decided says how a person settled the figure, if one did.
func (f *Figure) Decided() string {
	if f.Decision == nil {
		return ""
	}
	return export.Decided(*f.Decision)
}
