package model

import (
	"context"
	"errors"
	"iter"
	"regexp"
	"strings"
	"time"

	"rigor/stat"
)

// Check refuses a request that needs more than c offers, since dropping a part would change the reply unseen.
func (c Capabilities) Check(req Request) error {
	switch {
	case req.Prefill != "" && !c.Prefill:
		return stat.Errorf(stat.ErrInvalid, "this model cannot continue a reply")
	case len(req.Bias) > 0 && !c.Bias:
		return stat.Errorf(stat.ErrInvalid, "this model takes no token bias")
	}
	return nil
}

// controlToken matches the shapes of the model families' control tokens: <|im_end|>, </s>, [INST].
var controlToken = regexp.MustCompile(`(<)([^\s<>\[]+>)|(\[)(/?[A-Z_]{3,}\])`)

const zeroWidthSpace = "\u200b"

// Inert keeps a text from acting as control tokens, which servers find by exact match anywhere in a
// prompt, by putting a zero-width space into each. Relay takes it out of any text that the model repeats.
func Inert(text string) string {
	return controlToken.ReplaceAllString(text, "$1$3"+zeroWidthSpace+"$2$4")
}

// A Producer writes a reply through emit, and returns as soon as emit returns an error.
// An empty chunk is not passed on, but shows that the model is at work.
type Producer func(ctx context.Context, emit func(Chunk) error) error

var (
	errEnded = errors.New("the stream has ended")
	errIdle  = errors.New("the model is silent")
)

// Relay turns a producer into a stream that keeps the contract of Model.Stream. It fails when the
// producer is silent for longer than idle, or ends without a finish; who is the subject of those errors.
func Relay(ctx context.Context, who string, idle time.Duration, produce Producer) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		watched, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		silence := time.AfterFunc(idle, func() { cancel(errIdle) })
		defer silence.Stop()

		ended := false
		err := produce(watched, func(chunk Chunk) error {
			if err := watched.Err(); err != nil {
				return err
			}
			silence.Stop() // The reader's time is not the model's.
			chunk.Text = strings.ReplaceAll(chunk.Text, zeroWidthSpace, "")
			if chunk.Text != "" || len(chunk.Tokens) > 0 || chunk.Finish != "" {
				ended = !yield(chunk, nil) || chunk.Finish != ""
			}
			if ended {
				cancel(errEnded)
				return errEnded
			}
			silence.Reset(idle)
			return nil
		})
		switch {
		case ended:
			return
		case ctx.Err() != nil:
			err = ctx.Err()
		case errors.Is(context.Cause(watched), errIdle):
			err = stat.Errorf(stat.ErrUnavailable, "%s wrote nothing for %s", who, idle)
		case err == nil:
			err = stat.Errorf(stat.ErrUnavailable, "%s broke off before the reply was finished", who)
		}
		yield(Chunk{}, err)
	}
}
