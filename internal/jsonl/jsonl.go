// Package jsonl reads JSON Lines.
package jsonl

import (
	"encoding/json"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rigor/stat"
)

// Read yields each value in turn, and ends with an error that names the first entry that is not a T.
func Read[T any](r io.Reader) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		for entry := 1; ; entry++ {
			var value T
			err := decoder.Decode(&value)
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(value, stat.Errorf(stat.ErrInvalid, "entry %d is not the JSON that was expected: %w", entry, err))
				return
			}
			if !yield(value, nil) {
				return
			}
		}
	}
}
