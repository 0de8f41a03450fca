// Package model is rigor's one way to talk to a writing model. Its subpackages are the adapters,
// and only they know chat templates.
package model

import (
	"context"
	"iter"
	"strings"
)

// A Model writes text. It is safe for concurrent use.
type Model interface {
	// Name identifies the model in a report. A server may only tell it with the first Stream.
	Name() string
	Capabilities() Capabilities
	// Stream yields a reply as it is written, ending in a chunk with Finish set or in an error.
	// Leaving the loop or ending ctx stops generation.
	Stream(ctx context.Context, req Request) iter.Seq2[Chunk, error]
}

// Capabilities says what a model offers beyond plain chat.
type Capabilities struct {
	// Prefill and Bias say that these fields of a request are taken. Otherwise they are refused.
	Prefill, Bias bool
	// LogProbs says that chunks carry their tokens.
	LogProbs bool
}

// The roles of a conversation.
const (
	RoleSystem    = "system"
	RoleUser      = "user"
	RoleAssistant = "assistant"
)

// A Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// A Request asks for the next turn of a conversation.
type Request struct {
	Messages []Message
	// Prefill is the start of the reply, which the model continues and does not repeat.
	// It should not end in a space, since tokenizers attach that to the next word.
	Prefill string
	// Bias is added to the logit of each token of a text.
	Bias map[string]float64
	// MaxTokens limits the reply. Zero leaves the limit to the model.
	MaxTokens int
	// Temperature zero picks the likeliest token.
	Temperature float64
	// Base asks for the same model without its RIG tuning. A model that rigor did not tune ignores it.
	Base bool
}

// The ways in which a reply ends.
const (
	// FinishStop is the model's own end.
	FinishStop = "stop"
	// FinishLength means that a token limit cut the reply short.
	FinishLength = "length"
)

// A Chunk is the next piece of a reply.
type Chunk struct {
	Text   string
	Tokens []Token
	// Finish is set on the last chunk, which may also hold text.
	Finish string
	// Reused and Computed count the prompt's tokens that came from the server's cache and those that did not, where it tells.
	Reused, Computed int
}

// A Token is a piece of text with the natural logarithm of its probability.
// The text may be part of a UTF-8 character.
type Token struct {
	Text    string
	LogProb float64
}

// Collect joins a whole reply into one chunk. With an error it returns what came before it.
func Collect(stream iter.Seq2[Chunk, error]) (whole Chunk, err error) {
	var text strings.Builder
	for chunk, failure := range stream {
		if err = failure; err != nil {
			break
		}
		text.WriteString(chunk.Text)
		whole.Tokens = append(whole.Tokens, chunk.Tokens...)
		whole.Finish = chunk.Finish
	}
	whole.Text = text.String()
	return whole, err
}
