package ollama

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"rigor/internal/hub"
	"rigor/internal/model"
	"rigor/internal/model/gguf"
	"rigor/internal/publish"
	"rigor/stat"
)

var baseModel = hub.Model{
	Name: "HuggingFaceTB/SmolLM2-135M-Instruct",
	Files: []hub.File{
		{Name: "config.json", Size: 861, SHA256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"},
		{Name: "tokenizer.json", Size: 2104556, SHA256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"},
		{Name: "model.safetensors", Size: 269060552, SHA256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"},
	},
}

// The adapter is written by tune/.
//
//go:embed adapter
var embedded embed.FS

// A variant is the base model with or without the adapter.
type variant struct {
	// name is a hash of all that goes into the weights, so a new adapter never meets an old file.
	name    string
	adapter fs.FS
}

var (
	untuned = sync.OnceValue(func() variant { return variant{name: fmt.Sprintf("smollm2-base-%.6x", hashOf())} })
	tuned   = sync.OnceValue(func() variant {
		// Embedded files cannot fail to be read.
		adapter, _ := fs.Sub(embedded, "adapter")
		config, _ := fs.ReadFile(adapter, "adapter_config.json")
		weights, _ := fs.ReadFile(adapter, "adapter_model.safetensors")
		return variant{fmt.Sprintf("smollm2-rig-%.6x", hashOf(config, weights)), adapter}
	})
)

func variantFor(req model.Request) variant {
	if req.Base {
		return untuned()
	}
	return tuned()
}

func hashOf(adapterFiles ...[]byte) []byte {
	hash := sha256.New()
	fmt.Fprint(hash, gguf.Version, baseModel)
	for _, file := range adapterFiles {
		hash.Write(file)
	}
	return hash.Sum(nil)
}

// weights returns the path of the variant's GGUF file, which it writes if no process has.
func (b *Builtin) weights(ctx context.Context, v variant) (string, error) {
	exists := func(path string) (string, error) {
		_, err := os.Stat(path)
		return path, err
	}
	return publish.Once(ctx, filepath.Join(b.home, v.name+".gguf"), exists, func(draft string) error {
		dir, err := b.baseDir(ctx)
		if err != nil {
			return err
		}
		return b.convert(ctx, gguf.Source{Base: os.DirFS(dir), Adapter: v.adapter}, draft)
	})
}

func (b *Builtin) baseDir(ctx context.Context) (string, error) {
	if b.opts.Dir == "" {
		return b.opts.Hub.Fetch(ctx, baseModel)
	}
	for _, file := range baseModel.Files { // The adapter fits no other weights.
		if err := file.Verify(filepath.Join(b.opts.Dir, file.Name)); err != nil {
			return "", stat.Errorf(stat.ErrInvalid, "%s does not hold %s: %w", b.opts.Dir, baseModel.Name, err)
		}
	}
	return b.opts.Dir, nil
}

func (b *Builtin) convert(ctx context.Context, src gguf.Source, path string) error {
	var mu sync.Mutex
	progress := stat.Progress{Task: "Converting the writing model"}
	b.opts.Progress.Report(progress)
	err := gguf.Write(ctx, src, path, func(of int) {
		mu.Lock()
		defer mu.Unlock()
		progress.Done, progress.Total = progress.Done+1, int64(of)
		b.opts.Progress.Report(progress)
	})
	progress.Finished = true
	b.opts.Progress.Report(progress)
	return err
}
