package rig

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/stat"
)

const maxAnswerTokens = 2048

// Ask has the model answer a question, and checks the answer's statistics. If emit is not nil it
// hears of the text as it is written, and of each claim when its sentence ends.
// An answer that breaks off gives a partial report; one that never starts gives an error.
func (e *Engine) Ask(ctx context.Context, req AskRequest, emit func(Event)) (stat.Report, error) {
	if err := checkQuestion(req.Question); err != nil {
		return stat.Report{}, err
	}
	mode := cmp.Or(req.Mode, ModeRIG)
	prompt := model.Request{MaxTokens: maxAnswerTokens}
	switch mode {
	case ModeRIG:
		prompt.Messages = e.style.Messages(req.Question)
	case ModeBaseline:
		prompt.Messages, prompt.Base = model.Plain(req.Question), true
	default:
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "the mode %q is not available; use %s or %s", mode, ModeRIG, ModeBaseline)
	}
	a := answer{engine: e, emit: emit, asOf: time.Now(), seen: map[string]int{}}
	broken := a.write(ctx, prompt)
	if strings.TrimSpace(a.text.String()) == "" && len(a.marks) == 0 {
		return stat.Report{}, cmp.Or(broken, stat.Errorf(stat.ErrUnavailable, "the model gave an empty answer"))
	}
	report, err := a.check(ctx)
	if err != nil {
		return report, err
	}
	report.Question, report.Mode, report.Model, report.Decoding = req.Question, mode, e.model.Name(), "one_pass"
	if broken != nil {
		report.Status, report.Gaps = stat.Partial, []string{"The answer is incomplete: " + broken.Error() + "."}
	}
	report.Unrevised = req.Intervene != nil && !*req.Intervene
	revise(&report)
	return e.keep(ctx, report, req.Discard)
}

// An answer is a draft that a model is writing.
type answer struct {
	draft
	engine *Engine
	emit   func(Event)
	asOf   time.Time
	// sentenceStart is where the unfinished sentence begins, and seen counts the finished ones.
	sentenceStart int
	seen          map[string]int
	claimsEmitted int
}

// write streams the model's answer into the draft. Its error says why the answer broke off.
func (a *answer) write(ctx context.Context, prompt model.Request) error {
	var parser markup.Parser
	defer func() {
		for _, piece := range parser.Flush() {
			a.append(piece)
		}
	}()
	for chunk, err := range a.engine.model.Stream(ctx, prompt) {
		if err != nil {
			return err
		}
		for _, piece := range parser.Feed(chunk.Text) {
			if a.endsSentence(piece) {
				if err := a.finishSentence(ctx); err != nil {
					return err
				}
			}
			a.append(piece)
		}
		if chunk.Finish == model.FinishLength {
			return errors.New("the model reached its token limit")
		}
	}
	return nil
}

func (a *answer) append(piece markup.Piece) {
	if a.text.Len() == 0 {
		piece.Text = strings.TrimLeft(piece.Text, " \r\n")
	}
	before := a.text.Len()
	a.add(piece)
	if added := a.text.String()[before:]; added != "" && a.emit != nil {
		a.emit(Event{Text: added})
	}
}

// endsSentence reports whether the text so far ends a sentence, given the piece that comes next.
func (a *answer) endsSentence(next markup.Piece) bool {
	text := a.text.String()[a.sentenceStart:]
	if text == "" || next.Text == "" {
		return false
	}
	last := text[len(text)-1]
	// "the U.S. in 2020" goes on, and the year may yet belong to a figure before it.
	word := text[strings.LastIndexByte(text, ' ')+1:]
	stop := strings.IndexByte(".!?", last) >= 0 && strings.Count(word, ".") <= 1
	return last == '\n' || stop && (next.Text[0] == ' ' || next.Text[0] == '\n')
}

func (a *answer) finishSentence(ctx context.Context) error {
	const shortestLoop, mostRepeats = 20, 2
	sentence := strings.TrimSpace(a.text.String()[a.sentenceStart:])
	a.sentenceStart = a.text.Len()
	if a.seen[sentence]++; a.seen[sentence] > mostRepeats && len(sentence) >= shortestLoop {
		return errors.New("the model began to repeat itself and was stopped")
	}
	if a.emit == nil || !strings.ContainsAny(sentence, "0123456789") {
		return nil
	}
	_, err := a.check(ctx)
	return err
}

// check judges the whole text so far, since a sentence takes its place and year from earlier ones,
// and emits the claims that are new.
func (a *answer) check(ctx context.Context) (stat.Report, error) {
	report, err := a.engine.checkDraft(ctx, &a.draft, a.asOf)
	for ; err == nil && a.emit != nil && a.claimsEmitted < len(report.Claims); a.claimsEmitted++ {
		c := report.Claims[a.claimsEmitted]
		a.emit(Event{Claim: &c})
	}
	return report, err
}
