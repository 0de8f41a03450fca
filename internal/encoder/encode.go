package encoder

import (
	"context"
	"math"

	"rigor/internal/encoder/kernel"
)

// A Word is a run of text between spaces and punctuation, or one punctuation mark, such as "%".
type Word struct {
	// Text is in lower case, without accents.
	Text string
	// Vector has unit length, and stands for the word as this text uses it.
	Vector []float32
}

// Encode returns the unit vector of the text's first MaxTokens tokens. It calls Load.
func (e *Encoder) Encode(ctx context.Context, text string) (vector []float32, err error) {
	err = e.run(ctx, text, func(_ *tokens, states []float32) {
		vector = pool(make([]float32, Dimensions), states)
	})
	return vector, err
}

// EncodeTokens returns what Encode does, and the words in order, for the cost of one pass.
func (e *Encoder) EncodeTokens(ctx context.Context, text string) (vector []float32, words []Word, err error) {
	err = e.run(ctx, text, func(t *tokens, states []float32) {
		vector = pool(make([]float32, Dimensions), states)
		words = make([]Word, len(t.words))
		spellings, vectors := string(t.text), make([][Dimensions]float32, len(words))
		for i, w := range t.words {
			words[i] = Word{
				Text:   spellings[w.textStart:w.textEnd],
				Vector: pool(vectors[i][:], states[w.start*Dimensions:w.end*Dimensions]),
			}
		}
	})
	return vector, words, err
}

// run lends the tokens and their final states to read, which must not keep them.
func (e *Encoder) run(ctx context.Context, text string, read func(t *tokens, states []float32)) error {
	if err := e.Load(ctx); err != nil {
		return err
	}
	e.mapped.RLock()
	defer e.mapped.RUnlock()
	if e.weights == nil {
		return errClosed
	}
	p := passes.Get().(*pass)
	defer passes.Put(p)
	p.tokens.read(&e.weights.vocabulary, text)
	read(&p.tokens, p.forward(kernel.Best, e.weights))
	return nil
}

// pool sets vector, which starts as zeros, to the direction of the states' mean.
func pool(vector, states []float32) []float32 {
	for ; len(states) > 0; states = states[Dimensions:] {
		for i, v := range states[:Dimensions] {
			vector[i] += v
		}
	}
	scale := float32(1 / math.Sqrt(float64(Dot(vector, vector))))
	for i := range vector {
		vector[i] *= scale
	}
	return vector
}

// Dot is the cosine of two unit vectors. It panics if their lengths differ.
func Dot(a, b []float32) float32 {
	if len(a) != len(b) {
		panic("encoder: Dot of vectors of different lengths")
	}
	return kernel.Best.Dot(a, b)
}
