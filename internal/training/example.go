// Package training writes the examples that a RIG model is tuned on, and scores a model's answers
// for the reward pass. The trainer itself is in tune/.
package training

import (
	"context"
	"strings"
	"unicode/utf8"

	"rigor/internal/model"
	"rigor/stat"
)

// An Example is one line of chat JSON Lines: a user's turn, and the answer to learn.
type Example struct {
	Messages []model.Message `json:"messages"`
	Kind     string          `json:"kind"`
	// Injected holds the stretches of the answer that rigor writes and the model only reads, as
	// start and end in code points. A trainer should leave them out of the loss.
	Injected [][2]int `json:"injected"`
}

// Data answers questions from the official figures.
type Data interface {
	Query(ctx context.Context, question string) (stat.Answer, error)
}

// A reply is an answer that is being put together.
type reply struct {
	strings.Builder
	injected [][2]int
}

func (r *reply) inject(text string) {
	start := utf8.RuneCountInString(r.String())
	r.WriteString(text)
	r.injected = append(r.injected, [2]int{start, start + utf8.RuneCountInString(text)})
}

func (r *reply) example(kind string, prompt []model.Message) Example {
	answer := model.Message{Role: model.RoleAssistant, Content: r.String()}
	return Example{Messages: append(prompt, answer), Kind: kind, Injected: append([][2]int{}, r.injected...)}
}
