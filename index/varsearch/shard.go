package varsearch

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/blevesearch/bleve/v2"

	"rigor/index/varsearch/meaning"
	"rigor/internal/dataset"
	"rigor/internal/publish"
	"rigor/stat"
)

// A shard is the search files of one dataset's variables, or of its topics.
type shard struct {
	terms
	words   *lazy[bleve.Index]
	vectors *lazy[*vectors]
}

// terms is all that a plainly named measure needs. An entry is a position in DCIDs.
type terms struct {
	DCIDs []string
	// Frequency counts the entries that have each term.
	Frequency map[string]int
	// Spellings is every word of the entries, in order.
	Spellings []string
	// Names pairs the hash of each wording's key with its entry, in order of hash.
	Names []name
}

type name struct {
	Hash  uint64
	Entry int
}

func openShard(ctx context.Context, d *dataset.Dataset, k kind, enc Encoder, progress stat.ProgressFunc) (*shard, error) {
	f := filesOf(d, k)
	t, err := publish.Once(ctx, f.terms, readTerms, func(draft string) error {
		f.removeOutdated()
		t, err := collectTerms(ctx, d, k)
		if err != nil {
			return err
		}
		return writeFile(draft, func(w io.Writer) error { return gob.NewEncoder(w).Encode(t) })
	})
	if err != nil {
		return nil, fmt.Errorf("index the %s of %s: %w", k.name, d.Info().Name, err)
	}
	return &shard{
		terms: t,
		words: newLazy(func(ctx context.Context) (bleve.Index, error) {
			return openWords(ctx, f.words, k.list(d))
		}),
		vectors: newLazy(func(ctx context.Context) (*vectors, error) {
			return publish.Once(ctx, f.vectors, openVectors, func(draft string) error {
				f.removeOutdated()
				task := fmt.Sprintf("Indexing the %s of %s", k.name, d.Info().Name)
				return buildVectors(ctx, draft, k.list(d), enc, task, progress)
			})
		}),
	}, nil
}

func collectTerms(ctx context.Context, d *dataset.Dataset, k kind) (terms, error) {
	t := terms{Frequency: map[string]int{}}
	spellings := map[string]bool{}
	for v, err := range k.list(d) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return t, err
		}
		profile := meaning.Describe(v)
		for _, term := range profile.Terms {
			t.Frequency[term.Key]++
			if word, single := term.Word(); single {
				spellings[word] = true
			}
		}
		for _, wording := range profile.Wordings {
			t.Names = append(t.Names, name{hash(wording.Key()), len(t.DCIDs)})
		}
		t.DCIDs = append(t.DCIDs, v.DCID)
	}
	slices.SortStableFunc(t.Names, func(a, b name) int { return cmp.Compare(a.Hash, b.Hash) })
	t.Names, t.Spellings = slices.Compact(t.Names), slices.Sorted(maps.Keys(spellings))
	return t, nil
}

func readTerms(path string) (t terms, err error) {
	file, err := os.Open(path)
	if err != nil {
		return t, err
	}
	defer file.Close()
	err = gob.NewDecoder(file).Decode(&t)
	return t, err
}

// named lists the entries that have a wording with the key.
func (t *terms) named(key string) []string {
	const most = 64
	wanted := hash(key)
	at, _ := slices.BinarySearchFunc(t.Names, wanted, func(n name, h uint64) int { return cmp.Compare(n.Hash, h) })
	var dcids []string
	for ; key != "" && at < len(t.Names) && t.Names[at].Hash == wanted && len(dcids) < most; at++ {
		dcids = append(dcids, t.DCIDs[t.Names[at].Entry])
	}
	return dcids
}

func hash(key string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(key))
	return h.Sum64()
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return errors.Join(write(w), w.Flush(), file.Sync(), file.Close())
}
