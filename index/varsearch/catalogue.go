package varsearch

import (
	"context"
	"errors"
	"iter"

	"github.com/maypok86/otter/v2"

	"rigor/index/varsearch/rerank"
	"rigor/internal/dataset"
	"rigor/stat"
)

// A kind says where the entries of a catalogue come from.
type kind struct {
	name   string
	count  func(dataset.Info) int
	list   func(*dataset.Dataset) iter.Seq2[stat.Variable, error]
	lookup func(dcid string) (stat.Variable, bool, error)
}

func variableKind(set *dataset.Set) kind {
	return kind{"variables", func(i dataset.Info) int { return i.Variables }, (*dataset.Dataset).Variables, set.Variable}
}

// topicKind presents each topic as a variable that has only words.
func topicKind(set *dataset.Set) kind {
	words := func(t stat.Topic) stat.Variable {
		return stat.Variable{DCID: t.DCID, Name: t.Name, Sentences: t.Sentences}
	}
	return kind{
		name:  "topics",
		count: func(i dataset.Info) int { return i.Topics },
		list: func(d *dataset.Dataset) iter.Seq2[stat.Variable, error] {
			return func(yield func(stat.Variable, error) bool) {
				d.Topics()(func(t stat.Topic, err error) bool { return yield(words(t), err) })
			}
		},
		lookup: func(dcid string) (stat.Variable, bool, error) {
			t, found, err := set.Topic(dcid)
			return words(t), found, err
		},
	}
}

// A catalogue is the variables, or the topics, of all datasets.
type catalogue struct {
	kind
	shards  []*shard
	size    int
	encoder Encoder
	model   *rerank.Model
	read    *otter.Cache[string, rerank.Candidate]
}

func openCatalogue(ctx context.Context, set *dataset.Set, k kind, enc Encoder, progress stat.ProgressFunc) (*catalogue, error) {
	c := &catalogue{kind: k, encoder: enc, model: rerank.Fitted(), read: otter.Must(&otter.Options[string, rerank.Candidate]{MaximumSize: 20_000})}
	for _, d := range set.Datasets() {
		if k.count(d.Info()) == 0 {
			continue
		}
		s, err := openShard(ctx, d, k, enc, progress)
		if err != nil {
			return nil, err
		}
		c.shards = append(c.shards, s)
		c.size += len(s.DCIDs)
	}
	return c, nil
}

func (c *catalogue) prepare(ctx context.Context) error {
	for _, s := range c.shards {
		if _, err := s.words.get(ctx); err != nil {
			return err
		}
		if _, err := s.vectors.get(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (c *catalogue) close() error {
	var errs []error
	for _, s := range c.shards {
		errs = append(errs, s.words.close(), s.vectors.close())
	}
	return errors.Join(errs...)
}

// candidates reads the merged entry of each DCID, once.
func (c *catalogue) candidates(dcids []string) ([]rerank.Candidate, error) {
	candidates := make([]rerank.Candidate, 0, len(dcids))
	seen := make(map[string]bool, len(dcids))
	for _, dcid := range dcids {
		if seen[dcid] {
			continue
		}
		seen[dcid] = true
		candidate, found := c.read.GetIfPresent(dcid)
		if !found {
			v, _, err := c.lookup(dcid)
			if err != nil {
				return nil, err
			}
			candidate = rerank.NewCandidate(v)
			c.read.Set(dcid, candidate)
		}
		candidates = append(candidates, candidate)
	}
	return candidates, nil
}

// frequency counts the entries that have the term.
func (c *catalogue) frequency(key string) int {
	n := 0
	for _, s := range c.shards {
		n += s.Frequency[key]
	}
	return n
}
