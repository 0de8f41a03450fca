package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"rigor/datacommons"
	"rigor/internal/encoder"
	"rigor/internal/hub"
	"rigor/internal/markup"
	"rigor/internal/model"
	"rigor/internal/store"
)

// The ways in which a check ends.
const (
	CheckOK      = "ok"
	CheckSkipped = "skipped"
	CheckFailed  = "failed"
)

// A Finding is the result of one check of the set-up. It holds no key.
type Finding struct {
	Check  string `json:"check"`
	Status string `json:"status"`
	// Detail is what was found, or the cause of a failure.
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

// A skipped check had nothing to try.
type skipped string

func (s skipped) Error() string { return string(s) }

type doctor struct {
	Config
	downloads *hub.Hub
}

// Diagnose tries each thing that an engine with these settings depends on, but for the checks in
// skip. Each is opened alone, so that one fault hides no other.
func Diagnose(ctx context.Context, config Config, skip ...string) (findings []Finding) {
	d := doctor{config.withDefaults(), hub.New(config.CacheDir, config.Progress)}
	for _, check := range []struct {
		name   string
		run    func(context.Context) (string, error)
		needs  []string
		remedy string
	}{
		{"data-folder", writable(d.DataDir), nil, "Choose a folder that you can write to with --data-dir."},
		{"cache-folder", writable(d.CacheDir), nil, "Choose a folder that you can write to with --cache-dir."},
		{"database", d.database, []string{"data-folder"}, "Restore the file from a backup, move it aside to start afresh, or name another with --db."},
		{"data", d.data, []string{"data-folder", "cache-folder", "database"}, "Import the damaged data again or remove it. The cache folder can be deleted safely."},
		{"encoder", d.encoder, []string{"cache-folder"}, "Allow a download from Hugging Face, set HF_ENDPOINT to a mirror, or give a copy of all-MiniLM-L6-v2 with --encoder-dir."},
		{"datacommons", d.service, nil, "Check --dc-url, and the key in DC_API_KEY or on the Data page. Keys come from " + datacommons.KeysURL + "."},
		{"model", d.model, []string{"cache-folder"}, d.modelRemedy()},
	} {
		broken := slices.IndexFunc(findings, func(f Finding) bool { return f.Status == CheckFailed && slices.Contains(check.needs, f.Check) })
		switch {
		case slices.Contains(skip, check.name):
			check.run = skipping("as asked")
		case broken >= 0:
			check.run = skipping("it needs the " + findings[broken].Check)
		}
		detail, err := check.run(ctx)
		f := Finding{check.name, CheckOK, detail, ""}
		if errors.As(err, new(skipped)) {
			f.Status, f.Detail = CheckSkipped, err.Error()
		} else if err != nil {
			f.Status, f.Detail, f.Remedy = CheckFailed, err.Error(), check.remedy
		}
		findings = append(findings, f)
	}
	return findings
}

func skipping(why string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return "", skipped(why) }
}

func writable(dir string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return "", err
		}
		probe, err := os.CreateTemp(dir, "doctor-*")
		if err != nil {
			return "", err
		}
		_, err = probe.WriteString("A full disk refuses this.")
		return dir, errors.Join(err, probe.Close(), os.Remove(probe.Name()))
	}
}

func (d doctor) database(ctx context.Context) (string, error) {
	db, err := store.Open(ctx, d.DB)
	if err != nil {
		return "", err
	}
	return d.DB, errors.Join(db.Check(ctx), db.Close())
}

func (d doctor) data(ctx context.Context) (string, error) {
	local := d.Config
	local.Model, local.Service = ModelConfig{}, ServiceConfig{}
	e, err := Open(ctx, local)
	if err != nil {
		return "", err
	}
	defer e.Close()
	if err := e.Load(ctx); err != nil {
		return "", err
	}
	datasets, observations := e.Datasets(), 0
	for _, info := range datasets {
		observations += info.Observations
	}
	count := humanize.Comma(int64(observations))
	if len(datasets) == 1 {
		return count + " observations, all built in; `rigor sync` fetches newer ones", nil
	}
	return fmt.Sprintf("%s observations in %d datasets", count, len(datasets)), nil
}

func (d doctor) encoder(ctx context.Context) (string, error) {
	e := encoder.New(encoder.Options{Hub: d.downloads, CacheDir: d.CacheDir, Dir: d.EncoderDir})
	defer e.Close()
	vector, err := e.Encode(ctx, "How many people live there?")
	return fmt.Sprintf("a sentence became a vector of %d numbers", len(vector)), err
}

func (d doctor) service(ctx context.Context) (string, error) {
	c, err := connect(d.Config)
	if err != nil {
		return "", err
	}
	defer c.close()
	status := c.status()
	if !status.Live {
		return "", skipped("there is no key or URL, so only local data is used; keys come from " + datacommons.KeysURL)
	}
	key := "no key"
	switch {
	case status.Key != "" && !status.SendsKey:
		key = "no key, since it is not trusted with yours"
	case status.Key == KeySaved:
		key = "the saved key"
	case status.Key == KeyFromEnvironment:
		key = "the key in DC_API_KEY"
	}
	start := time.Now()
	err = c.current.Load().client.Check(ctx)
	return fmt.Sprintf("%s answered in %d ms, with %s", status.URL, time.Since(start).Milliseconds(), key), err
}

func (d doctor) model(ctx context.Context) (string, error) {
	const question, maxTokens = "What was the population of Kenya in 2019?", 200
	m, style, err := openModel(d.Config, d.downloads, d.Progress)
	if err != nil {
		return "", err
	}
	defer func() { _ = closeModel(m) }()
	var parser markup.Parser
	var answer strings.Builder
	for chunk, err := range m.Stream(ctx, model.Request{Messages: style.Messages(question), MaxTokens: maxTokens}) {
		if err != nil {
			return "", err
		}
		answer.WriteString(chunk.Text)
		pieces := parser.Feed(chunk.Text)
		if chunk.Finish != "" {
			pieces = append(pieces, parser.Flush()...)
		}
		if i := slices.IndexFunc(pieces, func(p markup.Piece) bool { return p.Call != nil }); i >= 0 {
			return fmt.Sprintf("%s wrote the call %.100q", m.Name(), pieces[i].Call.Question), nil
		}
	}
	return "", fmt.Errorf("%s, taken as %s, answered without a call: %.100q", m.Name(), style, answer.String())
}

func (d doctor) modelRemedy() string {
	if d.Model.URL == "" && d.Model.Name == "" {
		return "Allow the downloads, install Ollama and give the weights with --model-dir, or use a server with --model-url. Only `ask` needs a model."
	}
	return "Check --model-url (it ends in /v1), --model and RIGOR_MODEL_KEY. A model that was not tuned to write calls needs --model-style prompted."
}
