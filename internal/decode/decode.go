// Package decode runs a model's answer. The model writes on while a call is looked up; only if the
// guess must be replaced is what followed it thrown away, and the model resumed from the true figure.
package decode

import (
	"context"
	"errors"
	"strings"

	"rigor/internal/draft"
	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/internal/trace"
	"rigor/stat"
)

// A Checker looks an answer's figures up. Only Review may block.
type Checker interface {
	// Prefetch is given a call's question as soon as it is whole.
	Prefetch(question string)
	// Guess is given words that a call is likely to be about.
	Guess(words string)
	// Review is given the answer so far, one at a time.
	Review(ctx context.Context, d draft.Draft) (draft.Findings, error)
}

// Options say how an answer is decoded.
type Options struct {
	Model model.Model
	// Request starts the answer. Its MaxTokens is the budget for all of it.
	Request model.Request
	Checker Checker
	Trace   *trace.Recorder
	// Interruptions is how often the model may be stopped and resumed. With none, it gets one pass.
	Interruptions int
	// Gate is the confidence below which a bare number is decoded again.
	Gate float64
	// OnText and OnClaim, if set, hear of the text and the claims that are final. A claim may come again.
	OnText  func(string)
	OnClaim func(stat.Claim)
}

// An Answer is what the model wrote, with its own guesses.
type Answer struct {
	draft.Draft
	// Transcript is the answer as the model last saw it.
	Transcript string
	// Gated holds the indexes of the marks that the gate asked for.
	Gated []int
	// CorrectedFrom is the byte offset in the text from which the model had seen a correction, or -1.
	CorrectedFrom int
	// Overran says that an interruption was needed past the budget.
	Overran bool
	// Broken says why the answer stops short. It is nil for a whole one.
	Broken error
	// Findings are set if the last review saw the whole answer.
	Findings *draft.Findings
}

// Label records on the claims of the answer, or of its beginning, what only the loop knows of them.
func (a *Answer) Label(f *draft.Findings) {
	for _, mark := range a.Gated {
		if mark < len(f.Calls) && f.Calls[mark].Claim != nil {
			f.Calls[mark].Claim.Origin = stat.FromGate
		}
	}
	if a.CorrectedFrom < 0 {
		return
	}
	from := a.Points(a.CorrectedFrom)
	for i := range f.Claims {
		f.Claims[i].AfterCorrection = f.Claims[i].Start > from || f.Claims[i].Start == from && f.Claims[i].Text != ""
	}
}

// ErrTokens means that the answer used up its tokens.
var ErrTokens = errors.New("the model reached its token limit")

// A loop is the state of one answer. Only Run's goroutine touches it.
type loop struct {
	Options
	Answer
	// seen is the transcript of all that is final.
	seen strings.Builder
	// open is a call that is part of the answer, but whose value the model may yet be shown another for.
	open *piece
	// ahead is what the model has written beyond what is final.
	ahead  []piece
	stream *stream
	// interruptions counts those made so far.
	interruptions int

	reviewer
	gate
	repeats repeats
}

// Run decodes an answer until it ends, breaks off or ctx is done. Whatever was written is returned.
func Run(ctx context.Context, opts Options) Answer {
	l := &loop{Options: opts, Answer: Answer{CorrectedFrom: -1}, gate: gate{firedAt: -1}}
	l.reviewer = reviewer{results: make(chan reviewed, 1)}
	reviewing, endReviews := context.WithCancel(ctx)
	l.resume(ctx, "", 0)
	for ctx.Err() == nil && (l.stream.running() || l.open != nil || len(l.ahead) > 0) {
		select {
		case next, open := <-l.stream.chunks:
			l.receive(next, open)
		case result := <-l.results:
			l.heed(ctx, result)
		case <-ctx.Done():
		}
		l.advance(ctx)
		l.reviewIfDue(reviewing)
	}
	endReviews()
	if ctx.Err() != nil && (l.stream.running() || l.stream.err != nil) {
		l.end(context.Cause(ctx))
	}
	return l.finish(ctx)
}

// finish keeps all that was written, whatever has not been ruled on.
func (l *loop) finish(ctx context.Context) Answer {
	if l.inReview {
		<-l.results
	}
	l.Interruptions = 0
	l.closeCall()
	l.advance(ctx)
	l.traceNumbers()
	l.Transcript, l.Broken = l.seen.String(), l.stream.err
	if l.last.Text == l.Text && len(l.last.Marks) == len(l.Marks) && l.Text != "" {
		l.Findings = &l.last.Findings
	}
	return l.Answer
}

// mayInterrupt reports whether the model can be stopped and resumed once more, and notes where only the budget forbids it.
func (l *loop) mayInterrupt() bool {
	l.Overran = l.Overran || l.Interruptions > 0 && l.interruptions >= l.Interruptions
	return l.interruptions < l.Interruptions
}

// advance makes final as much as it can. It stops at a call that may be revised, and at a number that the gate may stop.
func (l *loop) advance(ctx context.Context) {
	for l.open == nil && len(l.ahead) > 0 {
		next := l.ahead[0]
		if next.number && l.stops(ctx, next) {
			return
		}
		l.ahead = l.ahead[1:]
		l.keep(next)
		if l.repeats.in(l.Draft, next.Piece) {
			l.end(errors.New("the model began to repeat itself and was stopped"))
			l.closeCall()
			l.ahead = nil
		}
	}
}

// keep adds a piece to the answer.
func (l *loop) keep(p piece) {
	raw := p.raw()
	if l.Text == "" && p.Call == nil {
		p.Text = strings.TrimLeft(p.Text, " \r\n")
	}
	before := l.Draft
	l.Draft = l.With(p.Piece)
	if added := l.Text[len(before.Text):]; added != "" && l.OnText != nil {
		l.OnText(added)
	}
	called := len(l.Marks) > len(before.Marks)
	if called && l.firedAt == len(before.Text) {
		l.Gated = append(l.Gated, len(before.Marks))
	}
	if called && !p.Call.Cut && l.Interruptions > 0 && !l.Overran {
		l.open = &p
	} else {
		l.seen.WriteString(raw)
	}
}

// closeCall leaves the open call, if there is one, as the model wrote it.
func (l *loop) closeCall() {
	if l.open != nil {
		l.seen.WriteString(l.open.raw())
		l.open = nil
	}
}

func piecesOf(pieces []piece) []markup.Piece {
	plain := make([]markup.Piece, len(pieces))
	for i, p := range pieces {
		plain[i] = p.Piece
	}
	return plain
}
