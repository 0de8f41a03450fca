package varsearch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/index/varsearch/rerank"
	"rigor/internal/encoder"
	"rigor/stat"
)

// shown is how many candidates an outcome lists, and leastShown how many it tries to reach.
const shown, leastShown = 8, 5

// A preference orders entries that mean the same, higher first.
type preference func(dcid string) (int, error)

func (c *catalogue) search(ctx context.Context, r Request, prefer preference) (stat.Variable, Outcome, error) {
	phrase := strings.TrimSpace(r.Phrase)
	if len(phrase) > MaxPhrase {
		return stat.Variable{}, Outcome{}, stat.Errorf(stat.ErrTooLarge, "the measure's name is longer than %d bytes", MaxPhrase)
	}
	if !strings.Contains(phrase, " ") && strings.ContainsAny(phrase, "_/") {
		if v, found, err := c.lookup(phrase); found || err != nil {
			return v, c.pad(Outcome{Found: found, Confidence: 1, Candidates: []stat.Candidate{candidateOf(v, 1)}}), err
		}
		if looksLikeDCID().MatchString(phrase) {
			outcome, err := c.declineDCID(ctx, phrase)
			return stat.Variable{}, outcome, err
		}
	}
	ranking, err := c.rank(ctx, phrase, formOf(r.Unit))
	if err != nil {
		return stat.Variable{}, Outcome{}, err
	}
	return c.decide(ranking, prefer)
}

// rank asks the encoder only if the phrase does not plainly name a measure.
func (c *catalogue) rank(ctx context.Context, phrase string, hint meaning.Form) (rerank.Ranking, error) {
	q := c.question(phrase)
	if len(q.Terms) == 0 {
		return nil, nil
	}
	named, err := c.namesakes(q.Reading)
	if err != nil {
		return nil, err
	}
	if ranking := c.rankWithHint(q, hint, named); ranking.Confidence() >= c.model.Threshold {
		return ranking, nil
	}
	proposed, err := c.propose(ctx, phrase, &q)
	return c.rankWithHint(q, hint, proposed), err
}

func (c *catalogue) question(phrase string) rerank.Question {
	return rerank.Question{Reading: meaning.Read(phrase, c.spell), Frequency: c.frequency, Size: c.size}
}

// rankWithHint takes the hinted form where the question leaves it open and some candidate has it.
func (c *catalogue) rankWithHint(q rerank.Question, hint meaning.Form, candidates []rerank.Candidate) rerank.Ranking {
	if q.Form == meaning.Open && hint != meaning.Open {
		hinted := q
		hinted.Form = hint
		if ranking := c.model.Rank(hinted, candidates); ranking.Confidence() >= c.model.Threshold {
			return ranking
		}
	}
	return c.model.Rank(q, candidates)
}

// named lists the entries that have a wording with the reading's key.
func (c *catalogue) named(r meaning.Reading) []string {
	var dcids []string
	key := r.Key()
	for _, s := range c.shards {
		dcids = append(dcids, s.named(key)...)
	}
	return dcids
}

// namesakes reads the named entries, and any that shares another wording with one: it may be the copy that has data.
func (c *catalogue) namesakes(r meaning.Reading) ([]rerank.Candidate, error) {
	dcids := c.named(r)
	named, err := c.candidates(dcids)
	if err != nil {
		return nil, err
	}
	for _, candidate := range named {
		for _, wording := range candidate.Profile.Wordings {
			dcids = append(dcids, c.named(wording)...)
		}
	}
	return c.candidates(dcids)
}

// propose encodes the question, and gathers candidates by shared terms, by vector and by key.
func (c *catalogue) propose(ctx context.Context, phrase string, q *rerank.Question) (candidates []rerank.Candidate, err error) {
	if len(c.shards) == 0 {
		return nil, nil
	}
	if q.Vector, q.Words, err = c.encoder.EncodeTokens(ctx, mended(phrase, q.Reading)); err != nil {
		return nil, fmt.Errorf("encode the measure's name: %w", err)
	}
	dcids, err := c.sharingTerms(ctx, q.Reading)
	if err != nil {
		return nil, err
	}
	files := make([]*vectors, len(c.shards))
	for i, s := range c.shards {
		if files[i], err = s.vectors.get(ctx); err != nil {
			return nil, err
		}
		near, err := files[i].nearest(ctx, q.Vector)
		if err != nil {
			return nil, err
		}
		for _, entry := range near {
			dcids = append(dcids, s.DCIDs[entry])
		}
	}
	candidates, err = c.candidates(append(dcids, c.named(q.Reading)...))
	for i := range candidates {
		candidates[i].Vector = c.likestWording(files, candidates[i].Variable.DCID, q.Vector)
	}
	return candidates, err
}

// likestWording returns the vector of the entry's wording, in any dataset, that is most like the given one.
func (c *catalogue) likestWording(files []*vectors, dcid string, vector []float32) (likest []float32) {
	for i, s := range c.shards {
		if entry, found := slices.BinarySearch(s.DCIDs, dcid); found {
			wordings := files[i].wordings(entry)
			for _, row := range wordings.nearest(vector, 1) {
				if likest == nil || encoder.Dot(vector, wordings.row(row)) > encoder.Dot(vector, likest) {
					likest = wordings.row(row)
				}
			}
		}
	}
	return likest
}

func (c *catalogue) decide(ranking rerank.Ranking, prefer preference) (stat.Variable, Outcome, error) {
	d := c.model.Decide(ranking, shown)
	outcome := Outcome{Confidence: d.Confidence, Candidates: d.Candidates, Reason: d.Reason, Explanation: d.Explanation}
	if outcome.Reason != "" {
		return stat.Variable{}, c.pad(outcome), nil
	}
	chosen, err := choose(ranking, c.model.Equals(ranking), prefer)
	if err != nil {
		return stat.Variable{}, Outcome{}, err
	}
	others := slices.DeleteFunc(outcome.Candidates, func(o stat.Candidate) bool { return o.DCID == chosen.DCID })
	outcome.Found = true
	outcome.Candidates = slices.Insert(others, 0, candidateOf(chosen, ranking[0].Chance()))
	return chosen, c.pad(outcome), nil
}

func choose(ranking rerank.Ranking, equals []int, prefer preference) (stat.Variable, error) {
	chosen, best := ranking[0].Variable, -1
	if len(equals) == 1 {
		return chosen, nil
	}
	for _, i := range equals {
		rank, err := prefer(ranking[i].Variable.DCID)
		if err != nil {
			return chosen, err
		}
		if rank > best {
			chosen, best = ranking[i].Variable, rank
		}
	}
	return chosen, nil
}

// declineDCID never answers an invented DCID with a real one, but offers those that share its words.
func (c *catalogue) declineDCID(ctx context.Context, dcid string) (Outcome, error) {
	q := rerank.Question{Frequency: c.frequency, Size: c.size}
	if wordings := meaning.Describe(stat.Variable{DCID: dcid}).Wordings; len(wordings) > 0 {
		q.Reading = wordings[0]
	}
	dcids, err := c.sharingTerms(ctx, q.Reading)
	if err != nil {
		return Outcome{}, err
	}
	candidates, err := c.candidates(dcids)
	return c.pad(Outcome{
		Candidates: c.model.Decide(c.model.Rank(q, candidates), shown).Candidates,
		Reason:     stat.ReasonNoVariable, Explanation: fmt.Sprintf("The catalogue has no DCID “%s”.", dcid),
	}), err
}

// pad fills a short list with the entries that sort beside the first, which are mostly its siblings.
func (c *catalogue) pad(o Outcome) Outcome {
	first := ""
	if len(o.Candidates) > 0 {
		first = o.Candidates[0].DCID
	}
	for _, s := range c.shards {
		at, _ := slices.BinarySearch(s.DCIDs, first)
		at = max(0, min(at, len(s.DCIDs)-leastShown))
		for _, dcid := range s.DCIDs[at:] {
			if len(o.Candidates) >= leastShown {
				return o
			}
			if !slices.ContainsFunc(o.Candidates, func(listed stat.Candidate) bool { return listed.DCID == dcid }) {
				v, found, _ := c.lookup(dcid) // An entry that cannot be read is not worth failing a search for.
				if found {
					o.Candidates = append(o.Candidates, candidateOf(v, 0))
				}
			}
		}
	}
	return o
}

func candidateOf(v stat.Variable, score float64) stat.Candidate {
	return stat.Candidate{DCID: v.DCID, Name: v.Ref().Name, Score: score}
}
