package encoder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nlpodyssey/safetensors"

	"rigor/internal/encoder/kernel"
	"rigor/internal/hub"
	"rigor/stat"
)

const tensorFile, vocabularyFile = "model.safetensors", "vocab.txt"

var miniLM = hub.Model{
	Name: "sentence-transformers/all-MiniLM-L6-v2",
	Files: []hub.File{
		{Name: vocabularyFile, Size: vocabularyBytes, SHA256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
		{Name: tensorFile, Size: 90868376, SHA256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	},
}

// A checkpoint is the model as published, in dir or else on the hub.
type checkpoint struct {
	hub *hub.Hub
	dir string
}

func (c checkpoint) onDisk() bool {
	if c.dir == "" {
		return c.hub != nil && c.hub.Has(miniLM)
	}
	return miniLM.IsIn(c.dir)
}

// locate returns a folder that holds the pinned files, so that converting need check no shape.
func (c checkpoint) locate(ctx context.Context) (string, error) {
	if c.dir != "" {
		if err := miniLM.Verify(c.dir); err != nil {
			return "", stat.Errorf(stat.ErrUnavailable, "%s does not hold %s: %v", c.dir, miniLM.Name, err)
		}
		return c.dir, nil
	}
	if c.hub == nil {
		return "", stat.Errorf(stat.ErrUnavailable, "%s is not on disk, and downloads are off", miniLM.Name)
	}
	return c.hub.FetchVerified(ctx, miniLM)
}

func (c checkpoint) fill(ctx context.Context, w *weights) error {
	dir, err := c.locate(ctx)
	if err != nil {
		return err
	}
	vocabulary, vocabularyErr := os.ReadFile(filepath.Join(dir, vocabularyFile))
	data, dataErr := os.ReadFile(filepath.Join(dir, tensorFile))
	if err := errors.Join(vocabularyErr, dataErr); err != nil {
		return err
	}
	parsed, err := safetensors.Deserialize(data)
	if err != nil {
		return fmt.Errorf("read %s: %w", tensorFile, err)
	}
	w.vocabulary.fill(vocabulary)
	t := tensors{parsed}
	t.fillEmbeddings(w)
	for i := range w.layers {
		t.fillLayer(&w.layers[i], fmt.Sprintf("encoder.layer.%d.", i))
	}
	return nil
}

type tensors struct{ safetensors.SafeTensors }

func (t tensors) floats(name string) []float32 {
	tensor, _ := t.Tensor(name)
	return view[float32](tensor.Data())
}

func (t tensors) fillEmbeddings(w *weights) {
	words := t.floats("embeddings.word_embeddings.weight")
	for id := range w.embeddingScales {
		w.embeddingScales[id] = kernel.QuantizeWeights(w.embeddings[id*Dimensions:], words[id*Dimensions:][:Dimensions])
	}
	positions, segments := t.floats("embeddings.position_embeddings.weight"), t.floats("embeddings.token_type_embeddings.weight")
	for i := range w.positions {
		w.positions[i] = positions[i] + segments[i%Dimensions]
	}
	t.fillNorm(w.embeddingNorm, "embeddings.LayerNorm")
}

func (t tensors) fillLayer(l *layer, prefix string) {
	self := prefix + "attention.self."
	t.fillMatrix(&l.queryKeyValue, self+"query", self+"key", self+"value")
	t.fillMatrix(&l.attentionOut, prefix+"attention.output.dense")
	t.fillMatrix(&l.expand, prefix+"intermediate.dense")
	t.fillMatrix(&l.contract, prefix+"output.dense")
	t.fillNorm(l.attentionNorm, prefix+"attention.output.LayerNorm")
	t.fillNorm(l.outputNorm, prefix+"output.LayerNorm")
}

// fillMatrix sets the outputs of the named linear layers side by side.
func (t tensors) fillMatrix(m *kernel.Matrix, names ...string) {
	var weights, bias []float32
	for _, name := range names {
		weights = append(weights, t.floats(name+".weight")...)
		bias = append(bias, t.floats(name+".bias")...)
	}
	m.Pack(weights)
	copy(m.Bias, bias)
}

func (t tensors) fillNorm(n layerNorm, name string) {
	copy(n.gain, t.floats(name+".weight"))
	copy(n.bias, t.floats(name+".bias"))
}
