package decode

import (
	"context"
	"regexp"
	"strings"
	"time"

	"rigor/internal/draft"
	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

// openerBias is added to the logit of the opener's first token when a step is decoded again.
const openerBias = 2.5

// A gate keeps track of the numbers that the model starts without a call.
type gate struct {
	// firedAt is the byte offset at which it last fired. It fires once in a place.
	firedAt int
	passed  []passedNumber
}

type passedNumber struct {
	at         int
	confidence float64
	when       time.Time
}

// unfinished matches a number that may have more digits, or a suffix, to come.
var unfinished = regexp.MustCompile(`^\$?[\d.,]*[-\pL]?$`)

// stops reports whether the number that is next must wait to be seen whole, or has been thrown away
// for a call. A year, a rank or a label is let through however unsure the model was.
func (l *loop) stops(ctx context.Context, next piece) bool {
	at := len(l.Text)
	if at == l.firedAt {
		return false
	}
	if next.confidence < l.Gate && l.Interruptions > 0 && !l.Overran {
		written := l.With(piecesOf(l.ahead)...)
		if l.stream.running() && unfinished.MatchString(written.Text[at:]) {
			return true
		}
		if figure := figureAt(written, at); figure != "" && l.mayInterrupt() {
			l.fire(ctx, next, figure)
			return true
		}
	}
	l.passed = append(l.passed, passedNumber{at, next.confidence, time.Now()})
	return false
}

var listNumber = regexp.MustCompile(`^\d+[.)](?:\s|$)`)

// figureAt returns the number that starts at an offset, if it could be a statistic.
func figureAt(d draft.Draft, at int) string {
	lead := strings.TrimRight(d.Text[:at], " ")
	m, ok := d.FigureAt(at)
	if !ok || (lead == "" || lead[len(lead)-1] == '\n') && listNumber.MatchString(d.Text[at:]) {
		return ""
	}
	return d.Text[m.Start:m.End]
}

// fire decodes the step again with a bias towards a call, or starts the call itself where the server takes no bias.
func (l *loop) fire(ctx context.Context, number piece, figure string) {
	began := time.Now()
	l.end(nil)
	l.interruptions++
	l.firedAt = len(l.Text)
	opener, detail := markup.Opener, "The call's opener was prefilled in place of “"+figure+"”."
	if l.Model.Capabilities().Bias {
		detail = "With a bias, the model began a call in place of “" + figure + "”."
		if !l.leansToCall(ctx) {
			opener, detail = "", "Despite a bias, the model kept to “"+figure+"”."
		}
	}
	l.Trace.Since(began, stat.Step{
		Kind: stat.StepGate, Detail: detail, Gate: &stat.Gate{Start: l.Points(l.firedAt), Confidence: number.confidence, Fired: true},
	})
	l.resume(ctx, opener, number.tokens)
}

// leansToCall asks for one token. The bias would otherwise act on every bracket of the reply.
func (l *loop) leansToCall(ctx context.Context) bool {
	req := l.Request
	req.Prefill, req.MaxTokens = strings.TrimRight(l.seen.String(), " "), 1
	first := markup.Opener[:1]
	if len(req.Prefill) < l.seen.Len() {
		first = " " + first
	}
	req.Bias = map[string]float64{first: openerBias}
	step, err := model.Collect(l.Model.Stream(ctx, req))
	return err == nil && strings.HasPrefix(strings.TrimSpace(step.Text), markup.Opener[:1])
}

// traceNumbers records the figures that the gate let through, which its threshold is calibrated on.
func (l *loop) traceNumbers() {
	for _, n := range l.passed {
		if figure := figureAt(l.Draft, n.at); figure != "" {
			l.Trace.AddAt(n.when, stat.Step{
				Kind: stat.StepGate, Detail: "“" + figure + "” was let through.", Gate: &stat.Gate{Start: l.Points(n.at), Confidence: n.confidence},
			})
		}
	}
}
