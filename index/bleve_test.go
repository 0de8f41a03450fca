package index

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/blevesearch/bleve/v2"
)

func TestAnIndexIsBuiltOnceAndAgainWhenCorrupt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "words-1")
	builds := 0
	search := func() {
		t.Helper()
		words, err := OpenBleve(t.Context(), path, bleve.NewIndexMapping(), func(add AddFunc) error {
			builds++
			return add("Count_Person", map[string]string{"name": "population"})
		})
		if err != nil {
			t.Fatal(err)
		}
		defer words.Close()
		found, err := words.Search(bleve.NewSearchRequest(bleve.NewMatchQuery("population")))
		if err != nil || found.Total != 1 {
			t.Fatalf("got %v, %v", found, err)
		}
	}
	search()
	search()
	if builds != 1 {
		t.Fatalf("built %d times", builds)
	}
	if err := os.WriteFile(filepath.Join(path, "store", "root.bolt"), []byte("rubbish"), 0o600); err != nil {
		t.Fatal(err)
	}
	search()
	if builds != 2 {
		t.Errorf("built %d times", builds)
	}
}
