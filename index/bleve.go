// Package index keeps search indexes beside the datasets that they are made from.
// Package varsearch finds variables in them, and package gazetteer finds places.
package index

import (
	"context"
	"path/filepath"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/mapping"

	"rigor/internal/publish"
)

// An AddFunc puts one document in an index that is being built.
type AddFunc func(id string, document any) error

// OpenBleve opens the read-only index at path, having fill write it first if it is missing or
// corrupt. Put a version in the path's name, and raise it when the documents change.
func OpenBleve(ctx context.Context, path string, fields mapping.IndexMapping, fill func(AddFunc) error) (bleve.Index, error) {
	open := func(path string) (bleve.Index, error) {
		// A writable index would lock out every other process.
		return bleve.OpenUsing(path, map[string]any{"read_only": true, "bolt_timeout": "5s"})
	}
	return publish.Once(ctx, path, open, func(draft string) error {
		builder, err := bleve.NewBuilder(draft, fields, map[string]any{"buildPathPrefix": filepath.Dir(draft), "batchSize": 20000})
		if err != nil {
			return err
		}
		err = fill(func(id string, document any) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return builder.Index(id, document)
		})
		if err != nil {
			return err
		}
		return builder.Close()
	})
}
