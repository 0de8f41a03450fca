package gguf

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/nlpodyssey/safetensors"
	"github.com/ollama/ollama/fs/ggml"
	"github.com/x448/float16"
)

const (
	width     = 32
	queryName = "model.layers.0.self_attn.q_proj"
)

// filled makes a tensor of small whole numbers, which bfloat16 holds exactly.
func filled(t *testing.T, value func(i int) int, shape ...uint64) safetensors.TensorView {
	size := 1
	for _, n := range shape {
		size *= int(n)
	}
	var data []byte
	for i := range size {
		data = binary.LittleEndian.AppendUint16(data, uint16(math.Float32bits(float32(value(i)))>>16))
	}
	view, err := safetensors.NewTensorView(safetensors.BF16, shape, data)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func file(t *testing.T, tensors map[string]safetensors.TensorView) *fstest.MapFile {
	data, err := safetensors.Serialize(tensors, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data}
}

// tiny is a model with heads of four rows. In its query matrix every value is its row's number, and
// the adapter adds 2 × (row mod 2) × column.
func tiny(t *testing.T, adapted string) Source {
	return Source{
		Base: fstest.MapFS{
			"config.json":    {Data: []byte(`{"model_type":"llama","hidden_size":32,"num_attention_heads":8}`)},
			"tokenizer.json": {Data: []byte(`{"added_tokens":[{"id":0}],"model":{"vocab":{"a":1,"<|im_start|>":0},"merges":["a a"]}}`)},
			"model.safetensors": file(t, map[string]safetensors.TensorView{
				queryName + ".weight": filled(t, func(i int) int { return i / width }, width, width),
				"model.norm.weight":   filled(t, func(i int) int { return -i }, width),
			}),
		},
		Adapter: fstest.MapFS{
			"adapter_config.json": {Data: []byte(`{"r":1,"lora_alpha":2}`)},
			"adapter_model.safetensors": file(t, map[string]safetensors.TensorView{
				"base_model.model." + adapted + ".lora_A.weight": filled(t, func(i int) int { return i }, 1, width),
				"base_model.model." + adapted + ".lora_B.weight": filled(t, func(i int) int { return i % 2 }, width, 1),
			}),
		},
	}
}

// convert returns the file's metadata and each tensor's bytes.
func convert(t *testing.T, src Source) (ggml.KV, map[string][]byte) {
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	if err := Write(t.Context(), src, path, func(int) {}); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	decoded, err := ggml.Decode(strings.NewReader(string(data)), -1)
	if err != nil {
		t.Fatal(err)
	}
	tensors := map[string][]byte{}
	for _, tensor := range decoded.Tensors().Items() {
		tensors[tensor.Name] = data[decoded.Tensors().Offset+tensor.Offset:][:tensor.Size()]
	}
	return decoded.KV(), tensors
}

func TestWeightsAreMergedInterleavedAndQuantised(t *testing.T) {
	for _, scale := range []int{2, 0} {
		src := tiny(t, queryName)
		if scale == 0 {
			src.Adapter = nil
		}
		_, tensors := convert(t, src)
		blocks := slices.Collect(slices.Chunk(tensors["blk.0.attn_q.weight"], 2+q8Block))
		for i, from := range []int{0, 2, 1, 3, 4, 6, 5, 7} {
			step := float64(float16.Frombits(binary.LittleEndian.Uint16(blocks[i])).Float32())
			for column, level := range blocks[i][2:] {
				got, want := step*float64(int8(level)), float64(from+scale*(from%2)*column)
				if math.Abs(got-want) > 0.6*step {
					t.Fatalf("scale %d: row %d, column %d is %v, want %v", scale, i, column, got, want)
				}
			}
		}
		if got := math.Float32frombits(binary.LittleEndian.Uint32(tensors["output_norm.weight"][4*3:])); got != -3 {
			t.Errorf("the norm holds %v, want -3", got)
		}
	}
}

func TestTheTokenizerIsSmolLMs(t *testing.T) {
	kv, _ := convert(t, tiny(t, queryName))
	if kv.String("tokenizer.ggml.pre") != "smollm" || !slices.Equal(kv.Strings("tokenizer.ggml.tokens"), []string{"<|im_start|>", "a"}) ||
		!slices.Equal(kv.Ints("tokenizer.ggml.token_type"), []int32{controlToken, normalToken}) {
		t.Errorf("got %v", kv)
	}
}

func TestAnAdapterForAnotherModelIsRefused(t *testing.T) {
	err := Write(t.Context(), tiny(t, "model.layers.9.mlp.up_proj"), filepath.Join(t.TempDir(), "tiny.gguf"), func(int) {})
	if err == nil || !strings.Contains(err.Error(), "do not fit") {
		t.Errorf("got %v", err)
	}
}

func TestRefusesAnotherFamilyAndAnExistingFile(t *testing.T) {
	path, ignore := filepath.Join(t.TempDir(), "model.gguf"), func(int) {}
	other := tiny(t, queryName)
	other.Base.(fstest.MapFS)["config.json"] = &fstest.MapFile{Data: []byte(`{"model_type":"gemma2","num_attention_heads":8}`)}
	if err := Write(t.Context(), other, path, ignore); err == nil || !strings.Contains(err.Error(), "not a SmolLM2") {
		t.Errorf("a Gemma gave %v", err)
	}
	if err := os.WriteFile(path, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Write(t.Context(), tiny(t, queryName), path, ignore)
	if kept, _ := os.ReadFile(path); !os.IsExist(err) || string(kept) != "mine" {
		t.Errorf("writing over a file gave %v and left %.10q", err, kept)
	}
}
