package rig

import (
	"cmp"
	"context"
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

// openJudge uses the writing model's server, and only then its key, unless the judge has a server of its own.
func openJudge(config Config) (model.Model, error) {
	c := config.Judge
	if c.URL == "" && c.Name == "" {
		return nil, nil
	}
	if c.URL == "" {
		c.URL, c.Key = config.Model.URL, config.Model.Key
	}
	if c.URL == "" {
		return nil, stat.Errorf(stat.ErrInvalid, "the judging model %q needs --judge-url or --model-url, the address of its server", c.Name)
	}
	return openai.New(openai.Options{URL: c.URL, Model: c.Name, Key: c.Key})
}

// prepareModel downloads and starts a model that rigor runs itself.
func prepareModel(ctx context.Context, m model.Model, req model.Request) error {
	if builtin, ok := m.(*ollama.Builtin); ok {
		return builtin.Prepare(ctx, req)
	}
	return nil
}

func closeModel(m model.Model) error {
	if running, ok := m.(io.Closer); ok {
		return running.Close()
	}
	return nil
}
