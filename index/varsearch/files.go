package varsearch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/internal/dataset"
	"rigor/internal/encoder"
)

// Raise termsVersion when the code of package meaning reads differently; a change of its lexicon is
// noticed by itself. Raise vectorsVersion when meaning.Texts or the vector file's layout changes.
const termsVersion, vectorsVersion = 5, 1

// files are the paths of a shard's indexes. Each is the prefix, and then what it holds and the version that built it.
type files struct{ prefix, terms, words, vectors string }

func filesOf(d *dataset.Dataset, k kind) files {
	prefix := filepath.Join(d.Dir(), "varsearch", k.name+"-")
	return files{
		prefix:  prefix,
		terms:   fmt.Sprintf("%sterms-%d-%s", prefix, termsVersion, meaning.LexiconID()),
		words:   fmt.Sprintf("%swords-%d-%s", prefix, termsVersion, meaning.LexiconID()),
		vectors: fmt.Sprintf("%svectors-%d-%s", prefix, vectorsVersion, encoder.ID),
	}
}

// removeOutdated deletes the indexes of other versions. One that will not go only takes up room, so errors are ignored.
func (f files) removeOutdated() {
	dir := filepath.Dir(f.prefix)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		starts := func(prefix string) bool { return strings.HasPrefix(path, prefix) } // Locks and drafts add a suffix.
		if starts(f.prefix) && !starts(f.terms) && !starts(f.words) && !starts(f.vectors) {
			_ = os.RemoveAll(path)
		}
	}
}
