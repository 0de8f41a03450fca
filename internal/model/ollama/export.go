package ollama

import (
	"context"
	"os"

	"rigor/internal/model"
	"rigor/internal/model/gguf"
)

// Weights names the weights that would answer a request, by a hash of all that goes into them.
func (*Builtin) Weights(req model.Request) string { return variantFor(req).name }

// Export writes a GGUF file for another server. Where src has no base it is the built-in model's,
// and where it has neither part the whole is the built-in model.
func (b *Builtin) Export(ctx context.Context, src gguf.Source, path string) error {
	if src.Base == nil {
		dir, err := b.baseDir(ctx)
		if err != nil {
			return err
		}
		if src.Base = os.DirFS(dir); src.Adapter == nil {
			src.Adapter = tuned().adapter
		}
	}
	return b.convert(ctx, src, path)
}
