package encoder

import (
	"sync"

	"rigor/internal/encoder/kernel"
)

// A pass is the working space of one call. Its buffers have a row per token.
type pass struct {
	tokens                       tokens
	states, update, wide, scores []float32
	scratch                      *kernel.Scratch
}

var passes = sync.Pool{New: func() any {
	return &pass{
		states:  make([]float32, MaxTokens*Dimensions),
		update:  make([]float32, MaxTokens*Dimensions),
		wide:    make([]float32, MaxTokens*innerWidth),
		scores:  make([]float32, MaxTokens),
		scratch: kernel.NewScratch(MaxTokens),
	}
}}

// forward runs BERT over the tokens, and returns their final states.
func (p *pass) forward(k *kernel.Set, w *weights) []float32 {
	states := p.states[:len(p.tokens.ids)*Dimensions]
	for i, id := range p.tokens.ids {
		state, scale := states[i*Dimensions:][:Dimensions], w.embeddingScales[id]
		for j, v := range w.embeddings[int(id)*Dimensions:][:Dimensions] {
			state[j] = float32(v) * scale
		}
	}
	w.embeddingNorm.add(k, states, w.positions)
	for i := range w.layers {
		l := &w.layers[i]
		attended := p.attend(k, k.Multiply(p.wide, states, &l.queryKeyValue, p.scratch))
		l.attentionNorm.add(k, states, k.Multiply(p.wide, attended, &l.attentionOut, p.scratch))
		inner := k.Multiply(p.wide, states, &l.expand, p.scratch)
		k.GELU(inner)
		l.outputNorm.add(k, states, k.Multiply(p.update, inner, &l.contract, p.scratch))
	}
	return states
}

// attend takes rows that each hold a token's query, key and value.
func (p *pass) attend(k *kernel.Set, rows []float32) []float32 {
	const stride = 3 * Dimensions
	count := len(rows) / stride
	for head := 0; head < Dimensions; head += kernel.HeadSize {
		keys, values := rows[Dimensions+head:], rows[2*Dimensions+head:]
		for i := range count {
			k.Attend(p.update[i*Dimensions+head:], rows[i*stride+head:], keys, values, p.scores[:count], stride)
		}
	}
	return p.update[:count*Dimensions]
}

// add adds update to states, and normalises each token's.
func (n layerNorm) add(k *kernel.Set, states, update []float32) {
	for i := 0; i < len(states); i += Dimensions {
		k.AddNorm(states[i:][:Dimensions], update[i:], n.gain, n.bias)
	}
}
