package encoder

import (
	"fmt"
	"hash/crc32"
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"rigor/internal/encoder/kernel"
)

// The shape of the model.
const (
	layerCount      = 6
	innerWidth      = 1536
	vocabularySize  = 30522
	vocabularyBytes = 231508
)

const cacheLine = 64

// weights are views of the converted file, which is never parsed: its layout is the order of
// the fields in layOut, in this machine's byte order. A change to that needs a new ID.
type weights struct {
	file mmap.MMap
	// checksum has one element, in the file's first cache line, and covers all the others.
	checksum        []uint32
	vocabulary      vocabulary
	embeddings      []int8
	embeddingScales []float32
	// positions includes the embedding of the only segment type in use.
	positions     []float32
	embeddingNorm layerNorm
	layers        [layerCount]layer
}

type layer struct {
	queryKeyValue, attentionOut, expand, contract kernel.Matrix
	attentionNorm, outputNorm                     layerNorm
}

type layerNorm struct{ gain, bias []float32 }

// layOut returns the views of file and the size that it must have. A nil file only measures.
func layOut(file []byte) (*weights, int) {
	c := &cursor{file: file}
	w := &weights{
		file:            file,
		checksum:        take[uint32](c, 1),
		vocabulary:      vocabulary{text: take[byte](c, vocabularyBytes), pieces: take[piece](c, vocabularySize)},
		embeddings:      take[int8](c, vocabularySize*Dimensions),
		embeddingScales: take[float32](c, vocabularySize),
		positions:       take[float32](c, MaxTokens*Dimensions),
		embeddingNorm:   c.layerNorm(),
	}
	for i := range w.layers {
		w.layers[i] = layer{
			queryKeyValue: c.matrix(Dimensions, 3*Dimensions),
			attentionOut:  c.matrix(Dimensions, Dimensions),
			expand:        c.matrix(Dimensions, innerWidth),
			contract:      c.matrix(innerWidth, Dimensions),
			attentionNorm: c.layerNorm(),
			outputNorm:    c.layerNorm(),
		}
	}
	return w, c.offset
}

func fileSize() int {
	_, size := layOut(nil)
	return size
}

// newWeights returns zeroed weights in ordinary memory, to be filled and saved.
func newWeights() *weights {
	w, _ := layOut(make([]byte, fileSize()))
	return w
}

// save need not sync, since a file that a power cut spoils fails its checksum and is rebuilt.
func (w *weights) save(path string) error {
	w.checksum[0] = w.sum()
	return os.WriteFile(path, w.file, 0o600)
}

func (w *weights) sum() uint32 { return crc32.ChecksumIEEE(w.file[cacheLine:]) }

func openWeights(path string) (*weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	if len(mapped) == fileSize() {
		if w, _ := layOut(mapped); w.checksum[0] == w.sum() {
			return w, nil
		}
	}
	if err := mapped.Unmap(); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s is damaged", path)
}

type cursor struct {
	file   []byte
	offset int
}

// take returns the next count values, and moves on to the start of a cache line.
func take[T any](c *cursor, count int) []T {
	start, size := c.offset, count*int(unsafe.Sizeof(*new(T)))
	c.offset += (size + cacheLine - 1) / cacheLine * cacheLine
	if c.file == nil {
		return nil
	}
	return view[T](c.file[start:][:size])
}

func view[T any](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(*new(T))))
}

func (c *cursor) matrix(in, out int) kernel.Matrix {
	return kernel.Matrix{
		In:        in,
		Out:       out,
		InScales:  take[float32](c, in),
		OutScales: take[float32](c, out),
		Bias:      take[float32](c, out),
		Weights:   take[int8](c, in*out),
	}
}

func (c *cursor) layerNorm() layerNorm {
	return layerNorm{gain: take[float32](c, Dimensions), bias: take[float32](c, Dimensions)}
}
