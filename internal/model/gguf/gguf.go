// Package gguf converts SmolLM2 from safetensors to the file that Ollama and llama.cpp load.
//
// Ollama's own import is not used, because it picks the wrong pre-tokenizer for this model and
// misapplies PEFT adapters. Both change what the model writes.
package gguf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/ollama/ollama/fs/ggml"
)

// Version changes whenever the same input would give another file.
const Version = 1

// A Source is a model in the layout of the Hugging Face hub.
type Source struct {
	// Base holds config.json, tokenizer.json and model.safetensors.
	Base fs.FS
	// Adapter holds a PEFT LoRA adapter to merge into the weights, or is nil.
	Adapter fs.FS
}

// Write converts the model to Q8_0 in a new file. converted hears of each tensor, from any goroutine.
func Write(ctx context.Context, src Source, path string, converted func(of int)) error {
	var cfg config
	var tok tokenizer
	if err := errors.Join(readJSON(src.Base, "config.json", &cfg), readJSON(src.Base, "tokenizer.json", &tok)); err != nil {
		return err
	}
	if !isSmolLM2(cfg, tok) {
		return errors.New("the base is not a SmolLM2 model; convert others with llama.cpp's convert_hf_to_gguf.py")
	}
	weights, err := readWeights(src, cfg)
	if err != nil {
		return err
	}
	tensors := make([]*ggml.Tensor, len(weights))
	for i, w := range weights {
		tensors[i] = w.tensor(ctx, func() { converted(len(weights)) })
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	if err := errors.Join(ggml.WriteGGUF(file, metadata(cfg, tok), tensors), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// isSmolLM2 looks for what the metadata takes for granted: a Llama whose vocabulary holds ChatML's tokens.
func isSmolLM2(cfg config, tok tokenizer) bool {
	_, chatML := tok.Model.Vocab["<|im_start|>"]
	ids := slices.Collect(maps.Values(tok.Model.Vocab))
	for _, added := range tok.Added {
		ids = append(ids, added.ID)
	}
	return cfg.Type == "llama" && cfg.Heads > 0 && chatML && slices.Min(ids) == 0 && slices.Max(ids) < len(tok.Model.Vocab)
}

type config struct {
	Type      string  `json:"model_type"`
	Layers    uint32  `json:"num_hidden_layers"`
	Context   uint32  `json:"max_position_embeddings"`
	Hidden    uint32  `json:"hidden_size"`
	Feed      uint32  `json:"intermediate_size"`
	Heads     uint32  `json:"num_attention_heads"`
	KeyHeads  uint32  `json:"num_key_value_heads"`
	Epsilon   float32 `json:"rms_norm_eps"`
	RopeTheta float32 `json:"rope_theta"`
	BOS       uint32  `json:"bos_token_id"`
	EOS       uint32  `json:"eos_token_id"`
}

type tokenizer struct {
	Added []struct{ ID int } `json:"added_tokens"`
	Model struct {
		Vocab  map[string]int
		Merges []string
	}
}

// The token types of GGUF.
const normalToken, controlToken int32 = 1, 3

// chatML is for llama.cpp. Unlike the base's own template, it adds no system turn.
const chatML = "{% for m in messages %}{{ '<|im_start|>' + m['role'] + '\n' + m['content'] + '<|im_end|>\n' }}{% endfor %}" +
	"{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"

func metadata(cfg config, tok tokenizer) ggml.KV {
	tokens, types := make([]string, len(tok.Model.Vocab)), make([]int32, len(tok.Model.Vocab))
	for text, id := range tok.Model.Vocab {
		tokens[id], types[id] = text, normalToken
	}
	for _, added := range tok.Added {
		types[added.ID] = controlToken
	}
	return ggml.KV{
		"general.architecture":                   "llama",
		"general.file_type":                      ggml.FileTypeQ8_0,
		"general.quantization_version":           uint32(2),
		"llama.block_count":                      cfg.Layers,
		"llama.context_length":                   cfg.Context,
		"llama.embedding_length":                 cfg.Hidden,
		"llama.feed_forward_length":              cfg.Feed,
		"llama.attention.head_count":             cfg.Heads,
		"llama.attention.head_count_kv":          cfg.KeyHeads,
		"llama.attention.layer_norm_rms_epsilon": cfg.Epsilon,
		"llama.rope.freq_base":                   cfg.RopeTheta,
		"llama.rope.dimension_count":             cfg.Hidden / cfg.Heads,
		"llama.vocab_size":                       uint32(len(tokens)),
		"tokenizer.chat_template":                chatML,
		"tokenizer.ggml.model":                   "gpt2",
		"tokenizer.ggml.pre":                     "smollm",
		"tokenizer.ggml.tokens":                  tokens,
		"tokenizer.ggml.token_type":              types,
		"tokenizer.ggml.merges":                  tok.Model.Merges,
		"tokenizer.ggml.bos_token_id":            cfg.BOS,
		"tokenizer.ggml.eos_token_id":            cfg.EOS,
		"tokenizer.ggml.add_bos_token":           false,
	}
}

var tensorName = strings.NewReplacer(
	"model.embed_tokens", "token_embd", "model.norm", "output_norm", "model.layers", "blk",
	"input_layernorm", "attn_norm", "post_attention_layernorm", "ffn_norm",
	"self_attn.q_proj", "attn_q", "self_attn.k_proj", "attn_k", "self_attn.v_proj", "attn_v", "self_attn.o_proj", "attn_output",
	"mlp.gate_proj", "ffn_gate", "mlp.up_proj", "ffn_up", "mlp.down_proj", "ffn_down",
)

func readJSON(files fs.FS, name string, into any) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("read %s: %w", name, err)
	}
	return nil
}
