package rig

import (
	"cmp"
	"io"
	"strings"

	"rigor/internal/hub"
	"rigor/internal/model"
	"rigor/internal/model/ollama"
	"rigor/internal/model/openai"
	"rigor/stat"
)

// ModelConfig chooses the writing model. The zero value is the built-in one.
type ModelConfig struct {
	// URL is the root of an OpenAI-compatible API.
	URL, Name, Key string
	// Style defaults to tuned for the built-in model and for DataGemma, else to prompted.
	Style model.Style
	// Dir holds the built-in model's base, to be used instead of downloading it.
	Dir string
}

func openModel(config Config, downloads *hub.Hub, progress stat.ProgressFunc) (model.Model, model.Style, error) {
	c := config.Model
	if c.URL == "" {
		if c.Name != "" {
			return nil, "", stat.Errorf(stat.ErrInvalid, "the model %q needs --model-url, the address of its server", c.Name)
		}
		builtin := ollama.NewBuiltin(ollama.Options{Hub: downloads, CacheDir: config.CacheDir, Dir: c.Dir, Progress: progress})
		return builtin, cmp.Or(c.Style, model.Tuned), nil
	}
	style := model.Prompted
	if strings.Contains(strings.ToLower(c.Name), "datagemma") {
		style = model.Tuned
	}
	client, err := openai.New(openai.Options{URL: c.URL, Model: c.Name, Key: c.Key})
	return client, cmp.Or(c.Style, style), err
}

func closeModel(m model.Model) error {
	if running, ok := m.(io.Closer); ok {
		return running.Close()
	}
	return nil
}
