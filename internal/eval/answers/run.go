package answers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"rigor/internal/dataset"
	"rigor/rig"
	"rigor/stat"
)

// An Engine writes and checks the answers.
type Engine interface {
	Ask(ctx context.Context, req rig.AskRequest, emit func(rig.Event)) (stat.Report, error)
	Check(ctx context.Context, req rig.CheckRequest) (stat.Report, error)
	Datasets() []dataset.Info
	Writing() rig.Writing
}

// A Run records all that is needed to read, repeat or compare it.
type Run struct {
	StartedAt time.Time      `json:"started_at"`
	Settings  Settings       `json:"settings"`
	Data      []dataset.Info `json:"data"`
	Table     []Figure       `json:"table"`
	Answers   []Reply        `json:"answers"`
}

// Settings say how the answers were written. The model is empty where all of them were given.
type Settings struct {
	Model     string `json:"model"`
	Mode      string `json:"mode"`
	Intervene bool   `json:"intervene"`
	// Seed is for the intervals. Models are asked for their likeliest token, which needs none.
	Seed uint64 `json:"seed"`
	rig.Writing
}

// A Reply is a question with what was written, and what became of each figure.
type Reply struct {
	Asked Question `json:"asked"`
	// Raw is the model's output with its calls, and with whatever rigor injected.
	Raw         string   `json:"raw"`
	CheckedText string   `json:"checked_text"`
	Gaps        []string `json:"gaps,omitempty"`
	Calls       []Call   `json:"calls"`
	// Unmarked holds the statistics that the model wrote with no call.
	Unmarked []string `json:"unmarked,omitempty"`
	// The times are in seconds, and zero for an answer that was given.
	FirstToken float64 `json:"first_token_s"`
	Whole      float64 `json:"whole_s"`
}

// A Call is one that the model wrote, as rigor read it.
type Call struct {
	Question string `json:"question"`
	// Wide says that it asks for rows, and so has no value.
	Wide  bool   `json:"wide,omitempty"`
	Value string `json:"value,omitempty"`
	// WellFormed says that it has a question and, unless it is wide, a readable figure.
	WellFormed bool        `json:"well_formed"`
	Variables  []stat.Ref  `json:"variables"`
	Places     []stat.Ref  `json:"places"`
	Date       string      `json:"date,omitempty"`
	Reason     stat.Reason `json:"reason,omitempty"`
	// Found says that there is an official figure, for the date asked if there was one.
	Found bool `json:"found"`
}

// Ask answers and scores the questions one at a time, so that the times mean something. It stores no reports.
func Ask(ctx context.Context, engine Engine, req Request, progress stat.ProgressFunc) (Run, error) {
	if err := req.Check(); err != nil {
		return Run{}, err
	}
	const task = "Answering the questions"
	defer progress.Report(stat.Progress{Task: task, Finished: true})
	run := Run{StartedAt: time.Now().UTC()}
	run.Settings = Settings{Mode: cmp.Or(req.Mode, rig.ModeRIG), Intervene: req.Intervene, Seed: req.Seed, Writing: engine.Writing()}
	for i, q := range req.Questions {
		progress.Report(stat.Progress{Task: task, Done: int64(i), Total: int64(len(req.Questions))})
		answer, err := run.answer(ctx, engine, q)
		if err != nil {
			return Run{}, fmt.Errorf("question %d: %w", i+1, err)
		}
		run.Answers = append(run.Answers, answer)
	}
	run.Data, run.Table = engine.Datasets(), tabulate(run.Answers, req.Seed)
	return run, nil
}

func (r *Run) answer(ctx context.Context, engine Engine, q Question) (a Reply, err error) {
	var report stat.Report
	if a.Asked = q; q.Answer != "" {
		report, err = engine.Check(ctx, rig.CheckRequest{Text: q.Answer, Discard: true})
	} else {
		start := time.Now()
		ask := rig.AskRequest{Question: q.Question, Mode: r.Settings.Mode, Intervene: &r.Settings.Intervene, Discard: true}
		report, err = engine.Ask(ctx, ask, nil)
		a.Whole, a.FirstToken = time.Since(start).Seconds(), firstToken(report.Trace)
		r.Settings.Model = report.Model
	}
	if err != nil {
		return a, err
	}
	a.Raw, a.CheckedText, a.Gaps = cmp.Or(q.Answer, report.Transcript), report.CheckedText, report.Gaps
	a.sort(report)
	if slices.ContainsFunc(a.Calls, func(c Call) bool { return c.Reason == stat.ReasonSourceError }) {
		return a, stat.Errorf(stat.ErrUnavailable, "a lookup failed, which would be scored as missing data; `rigor doctor` says why")
	}
	return a, nil
}

func firstToken(trace []stat.Step) float64 {
	for _, step := range trace {
		if step.Kind == stat.StepFirstToken {
			return (step.AtMS + step.TookMS) / 1000
		}
	}
	return 0
}

// sort parts a report's figures into calls and unmarked statistics.
func (a *Reply) sort(report stat.Report) {
	a.Calls = []Call{}
	for _, t := range report.Tables {
		a.Calls = append(a.Calls, Call{
			Question: t.Question, Wide: true, WellFormed: t.Question != "",
			Variables: t.Query.Variables, Places: t.Query.Places, Date: t.Query.Date, Reason: t.Reason, Found: len(t.Rows) > 0,
		})
	}
	for _, c := range report.Claims {
		switch {
		case c.Origin == stat.FromModel:
			a.Calls = append(a.Calls, Call{
				Question: c.Question, Value: c.Text, WellFormed: c.Question != "" && c.Stated.Value != nil,
				Variables: c.Query.Variables, Places: c.Query.Places, Date: c.Query.Date, Reason: c.Reason,
				Found: c.Evidence != nil && c.Reason != stat.ReasonDateNotCovered,
			})
		case c.Kind == stat.KindLevel || c.Kind == stat.KindChange && c.Stated.Value != nil:
			a.Unmarked = append(a.Unmarked, c.Text)
		}
	}
}
