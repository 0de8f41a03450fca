package gguf

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/ollama/ollama/fs/ggml"
	"github.com/x448/float16"
)

// A matrix holds bfloat16 values, row by row. A vector is one row.
type matrix struct {
	rows, columns int
	data          []byte
}

// row appends a row's values to buffer.
func (m matrix) row(buffer []float32, i int) []float32 {
	for raw := range slices.Chunk(m.data[2*i*m.columns:][:2*m.columns], 2) {
		buffer = append(buffer, math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw))<<16))
	}
	return buffer
}

func readMatrices(files fs.FS, name string) (map[string]matrix, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	parsed, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	matrices := map[string]matrix{}
	for _, named := range parsed.Tensors() {
		view := named.TensorView
		shape := append([]uint64{1}, view.Shape()...)
		if view.DType() != safetensors.BF16 || len(shape) < 2 || len(shape) > 3 {
			return nil, fmt.Errorf("%s in %s is not a bfloat16 vector or matrix", named.Name, name)
		}
		matrices[named.Name] = matrix{int(shape[len(shape)-2]), int(shape[len(shape)-1]), view.Data()}
	}
	return matrices, nil
}

// A weight is a tensor of the base, to which an adapter adds scale × up × down.
type weight struct {
	matrix
	name     string
	up, down matrix
	scale    float32
	// rotary is the size of a head where the rows feed the rotary position embedding.
	rotary int
}

func readWeights(src Source, cfg config) ([]weight, error) {
	base, err := readMatrices(src.Base, "model.safetensors")
	if err != nil {
		return nil, err
	}
	lora, scale, err := readAdapter(src.Adapter)
	if err != nil {
		return nil, err
	}
	var weights []weight
	unmerged := len(lora)
	for name, m := range base {
		w := weight{matrix: m, name: tensorName.Replace(name), scale: scale}
		if strings.Contains(name, ".q_proj.") || strings.Contains(name, ".k_proj.") {
			w.rotary = int(cfg.Hidden / cfg.Heads)
		}
		module := "base_model.model." + strings.TrimSuffix(name, ".weight")
		up, down := lora[module+".lora_B.weight"], lora[module+".lora_A.weight"]
		if up.rows == m.rows && up.columns == down.rows && down.columns == m.columns {
			w.up, w.down = up, down
			unmerged -= 2
		}
		weights = append(weights, w)
	}
	if unmerged > 0 {
		return nil, fmt.Errorf("%d of the adapter's tensors do not fit the base model", unmerged)
	}
	return weights, nil
}

func readAdapter(files fs.FS) (lora map[string]matrix, scale float32, err error) {
	if files == nil {
		return nil, 0, nil
	}
	var cfg struct {
		Rank  float32 `json:"r"`
		Alpha float32 `json:"lora_alpha"`
	}
	if err := readJSON(files, "adapter_config.json", &cfg); err != nil {
		return nil, 0, err
	}
	lora, err = readMatrices(files, "adapter_model.safetensors")
	return lora, cfg.Alpha / cfg.Rank, err
}

// tensor converts the weight only when it is written, so that few are in memory at once.
func (w weight) tensor(ctx context.Context, written func()) *ggml.Tensor {
	t := &ggml.Tensor{Name: w.name, Kind: uint32(ggml.TensorTypeQ8_0), Shape: []uint64{uint64(w.columns), uint64(w.rows)}}
	encode := appendQ8
	if w.rows == 1 {
		t.Kind, t.Shape, encode = uint32(ggml.TensorTypeF32), t.Shape[:1], appendF32
	}
	t.WriterTo = lazyBytes(func() ([]byte, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		defer written()
		return w.encode(make([]byte, 0, t.Size()), encode), nil
	})
	return t
}

func (w weight) encode(out []byte, encode func([]byte, []float32) []byte) []byte {
	down := make([][]float32, w.down.rows)
	for k := range down {
		down[k] = w.down.row(nil, k)
	}
	var row, up []float32
	for i := range w.rows {
		from := w.sourceRow(i)
		row, up = w.row(row[:0], from), w.up.row(up[:0], from)
		for k, factor := range up {
			factor *= w.scale
			for j, value := range down[k] {
				row[j] += factor * value
			}
		}
		out = encode(out, row)
	}
	return out
}

// sourceRow interleaves the halves of each head: transformers rotates element j with j+half,
// and llama.cpp rotates neighbours.
func (w weight) sourceRow(i int) int {
	if w.rotary == 0 {
		return i
	}
	j := i % w.rotary
	return i - j + j/2 + j%2*w.rotary/2
}

const q8Block = 32

// appendQ8 writes each block as a half-precision step and a signed byte for each value.
func appendQ8(out []byte, values []float32) []byte {
	for block := range slices.Chunk(values, q8Block) {
		var largest float32 = 1e-30 // Not zero, which would divide by zero.
		for _, value := range block {
			largest = max(largest, value, -value)
		}
		step := float64(largest) / math.MaxInt8
		out = binary.LittleEndian.AppendUint16(out, float16.Fromfloat32(float32(step)).Bits())
		for _, value := range block {
			out = append(out, byte(int8(math.RoundToEven(float64(value)/step))))
		}
	}
	return out
}

func appendF32(out []byte, values []float32) []byte {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(value))
	}
	return out
}

type lazyBytes func() ([]byte, error)

func (f lazyBytes) WriteTo(w io.Writer) (int64, error) {
	data, err := f()
	if err != nil {
		return 0, err
	}
	n, err := w.Write(data)
	return int64(n), err
}
