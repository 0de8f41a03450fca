package rig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"rigor/internal/decode"
	"rigor/internal/draft"
	"rigor/internal/lookup"
	"rigor/internal/model"
	"rigor/internal/rag"
	"rigor/internal/review"
	"rigor/internal/revise"
	"rigor/internal/trace"
	"rigor/stat"
)

// Once an answer is cut short, lookups under way and the reading of its text get this much longer.
const (
	lookupGrace  = 500 * time.Millisecond
	readingGrace = 5 * time.Second
)

// Ask has the model answer a question, and checks the answer's statistics as they are written. If emit
// is not nil it hears of the text, and of each claim once. An answer that breaks off gives a partial
// report, which is kept even if ctx has ended; one that never starts gives an error.
func (e *Engine) Ask(ctx context.Context, req AskRequest, emit func(Event)) (stat.Report, error) {
	if err := checkQuestion(req.Question); err != nil {
		return stat.Report{}, err
	}
	if req.Mode = cmp.Or(req.Mode, ModeRIG); !slices.Contains(Modes, req.Mode) {
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "the mode %q is not known; use %s", req.Mode, strings.Join(Modes, ", "))
	}
	a := &asking{Engine: e, AskRequest: req, emit: emit, announced: map[stat.Excerpt]bool{}}
	a.request = model.Request{MaxTokens: e.config.Budget.Tokens, Base: req.Mode == ModeBaseline || e.style == model.Prompted}
	// A first download is not the answer's time. RAG has the tuned model ask, and its base answer.
	if err := prepareModel(ctx, e.model, a.request); err != nil {
		return stat.Report{}, err
	}
	if req.Mode == ModeRAG {
		if err := prepareModel(ctx, e.model, model.Request{Base: true}); err != nil {
			return stat.Report{}, err
		}
	}
	v, err := e.acquireView(ctx)
	if err != nil {
		return stat.Report{}, err
	}
	report, err := a.answer(ctx, v)
	if err != nil {
		return report, err
	}
	if report, err = e.keep(context.WithoutCancel(ctx), report, a.tape, req.Discard); err == nil && !req.Discard {
		e.finishLater(ctx, report)
	}
	return report, cmp.Or(err, ctx.Err())
}

// asking is the work on one question.
type asking struct {
	*Engine
	AskRequest
	emit      func(Event)
	announced map[stat.Excerpt]bool
	request   model.Request
	trace     *trace.Recorder
	tape      *lookup.Tape
	reviewer  *review.Reviewer
}

// answer writes and checks the answer within its time. It releases the view.
func (a *asking) answer(ctx context.Context, v *view) (stat.Report, error) {
	budget := a.config.Budget
	timed, stop := context.WithTimeoutCause(ctx, budget.Time, fmt.Errorf("its time of %s ran out", budget.Time))
	defer stop()
	fetching, stopFetching := outlast(timed, lookupGrace)
	reading, stopReading := outlast(ctx, readingGrace)
	defer stopReading()

	report := a.newReport(ctx, time.Now())
	report.Question, report.Mode, report.Unrevised = a.Question, a.Mode, a.Intervene != nil && !*a.Intervene
	a.trace, a.tape = trace.New(), v.newTape()
	a.reviewer = review.New(fetching, review.Options{
		Finder: reader{view: v}, Mapper: reader{view: v}, Places: v.places, Tape: a.tape, Trace: a.trace,
		Question: a.Question, Day: dayOf(report), Tolerances: report.Tolerances, Lookups: budget.Lookups, Intervene: !report.Unrevised,
	})
	defer func() {
		stopFetching()
		go func() { a.reviewer.Wait(); v.readers.Done() }()
	}()

	written, err := a.write(timed, &report)
	if err != nil {
		return stat.Report{}, err
	}
	if written.Findings == nil {
		findings, err := a.reviewer.Review(reading, written.Draft)
		if err != nil {
			return stat.Report{}, err
		}
		written.Findings = &findings
	}
	a.fill(&report, written)
	report.Statements = a.statements(timed, written.Draft, report)
	report.Trace = a.trace.Steps()
	return report, nil
}

// outlast returns a context that ends a while after its parent.
func outlast(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	forget := context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() { forget(); cancel() }
}

// write runs the model, and notes in the report how it was decoded.
func (a *asking) write(ctx context.Context, report *stat.Report) (decode.Answer, error) {
	opts := decode.Options{Model: a.model, Checker: a.reviewer, Trace: a.trace, Gate: a.config.Gate}
	if a.emit != nil {
		opts.OnText, opts.OnClaim = func(text string) { a.emit(Event{Text: text}) }, a.announce
	}
	a.reviewer.Guess(a.Question)
	report.Decoding = stat.OnePass
	switch a.Mode {
	case ModeRIG:
		a.request.Messages = a.style.Messages(a.Question)
		if !report.Unrevised && a.model.Capabilities().Prefill {
			report.Decoding, opts.Interruptions = stat.Interleaved, a.config.Budget.Interruptions
		}
	case ModeRAG:
		questions, err := rag.Questions(ctx, a.model, a.style, a.Question)
		if err != nil {
			return decode.Answer{}, unanswered(ctx, err)
		}
		a.request.Messages, a.request.Base = rag.Messages(a.Question, a.reviewer.Give(ctx, questions)), true
	default:
		a.request.Messages = model.Plain(a.Question)
	}
	opts.Request = a.request
	written := decode.Run(ctx, opts)
	if strings.TrimSpace(written.Text) == "" && len(written.Marks) == 0 {
		return written, unanswered(ctx, written.Broken)
	}
	return written, nil
}

// unanswered explains an answer that never started.
func unanswered(ctx context.Context, err error) error {
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return stat.Errorf(stat.ErrUnavailable, "the model had not begun its answer when %w", context.Cause(ctx))
	case err == nil, errors.Is(err, decode.ErrTokens):
		return stat.Errorf(stat.ErrUnavailable, "the model gave an empty answer")
	}
	return err
}

func (a *asking) announce(c stat.Claim) {
	if a.emit != nil && !a.announced[c.Excerpt] {
		a.announced[c.Excerpt] = true
		a.emit(Event{Claim: &c})
	}
}

// fill puts an answer and its findings into the report.
func (a *asking) fill(r *stat.Report, written decode.Answer) {
	f := written.Findings
	written.Label(f)
	r.Model, r.Text, r.Transcript = a.model.Name(), written.Text, written.Transcript
	r.Claims, r.Unchecked, r.Tables = orEmpty(f.Claims), orEmpty(f.Unchecked), f.Tables
	for _, c := range r.Claims {
		a.announce(c)
	}
	if r.Gaps = gapsOf(written, *f); len(r.Gaps) > 0 {
		r.Status = stat.Partial
	}
	for _, gap := range r.Gaps {
		a.trace.Add(stat.Step{Kind: stat.StepBudget, Detail: gap})
	}
	revise.Apply(r)
}

const gapLookups = "Some figures were not looked up within the answer's budget."

func gapsOf(written decode.Answer, f draft.Findings) (gaps []string) {
	if errors.Is(written.Broken, context.Canceled) {
		gaps = append(gaps, "The answer is incomplete: it was stopped.")
	} else if written.Broken != nil {
		gaps = append(gaps, "The answer is incomplete: "+written.Broken.Error()+".")
	}
	if written.Overran {
		gaps = append(gaps, "The budget of interruptions ran out, so the model wrote the rest without seeing official figures.")
	}
	if slices.ContainsFunc(f.Tables, func(t stat.Table) bool { return t.Reason == stat.ReasonBudget }) {
		gaps = append(gaps, "Some rows that the model asked for were past the budget of lookups.")
	}
	if slices.ContainsFunc(f.Claims, pastBudget) {
		gaps = append(gaps, gapLookups)
	}
	return gaps
}

func pastBudget(c stat.Claim) bool { return c.Reason == stat.ReasonBudget }
