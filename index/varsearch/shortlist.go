package varsearch

import (
	"context"
	"slices"

	"rigor/index/varsearch/meaning"
	"rigor/index/varsearch/rerank"
	"rigor/stat"
)

// mostEncoded bounds the outside candidates that one search embeds.
const mostEncoded = 3

// A Shortlist is a search before data has had its say. Its match is one of Equals, which fit equally well.
type Shortlist struct {
	Match
	Equals []stat.Variable
}

// Shortlist searches the catalogue together with candidates from outside it, which are held to the same standard.
func (x *Index) Shortlist(ctx context.Context, phrase, unit string, outside []stat.Variable) (list Shortlist, err error) {
	if at := slices.IndexFunc(outside, func(v stat.Variable) bool { return v.DCID == phrase }); at >= 0 {
		outcome := Outcome{Found: true, Confidence: 1, Candidates: []stat.Candidate{candidateOf(outside[at], 1)}}
		return Shortlist{Match: Match{outside[at], x.variables.pad(outcome)}}, nil
	}
	note := func(dcid string) (int, error) {
		v, _, err := x.set.Variable(dcid)
		if at := slices.IndexFunc(outside, func(v stat.Variable) bool { return v.DCID == dcid }); at >= 0 && v.Name == "" {
			v = outside[at]
		}
		list.Equals = append(list.Equals, v)
		return 0, err
	}
	if len(outside) == 0 || looksLikeDCID().MatchString(phrase) {
		list.Variable, list.Outcome, err = x.variables.search(ctx, Request{Phrase: phrase, Unit: unit}, note)
		return list, err
	}
	ranking, err := x.variables.rankWith(ctx, phrase, formOf(unit), outside)
	if err == nil {
		list.Variable, list.Outcome, err = x.variables.decide(ranking, note)
	}
	return list, err
}

// Choose settles a shortlist as Search would, also counting data that exists elsewhere.
func (x *Index) Choose(list Shortlist, r Request, elsewhere func(stat.Key) bool) (Match, error) {
	match, best := list.Match, -1
	for _, v := range list.Equals {
		rank, err := x.preference(v.DCID, r)
		if err != nil {
			return Match{}, err
		}
		for _, place := range r.Places {
			if elsewhere(stat.Key{Variable: v.DCID, Place: place}) {
				rank += perPlace
			}
		}
		if rank > best {
			match.Variable, best = v, rank
		}
	}
	if match.Variable.DCID != list.Variable.DCID {
		others := slices.DeleteFunc(slices.Clone(list.Candidates), func(c stat.Candidate) bool { return c.DCID == match.Variable.DCID })
		match.Candidates = slices.Insert(others, 0, candidateOf(match.Variable, list.Candidates[0].Score))
	}
	return match, nil
}

// rankWith is rank with further candidates. Their words count as the catalogue's, so none is taken for a slip.
func (c *catalogue) rankWith(ctx context.Context, phrase string, hint meaning.Form, outside []stat.Variable) (rerank.Ranking, error) {
	added, terms := make([]rerank.Candidate, len(outside)), map[string]int{}
	for i, v := range outside {
		added[i] = rerank.NewCandidate(v)
		for _, t := range added[i].Profile.Terms {
			terms[t.Key] += 2 // The service lists only some variables, so none is known to be a word's sole bearer.
		}
	}
	q := rerank.Question{Size: c.size + len(added), Frequency: func(key string) int { return c.frequency(key) + terms[key] }}
	q.Reading = meaning.Read(phrase, func(word, key string) string {
		if terms[key] > 0 {
			return ""
		}
		return c.spell(word, key)
	})
	if len(q.Terms) == 0 {
		return nil, nil
	}
	named, err := c.namesakes(q.Reading)
	if err != nil {
		return nil, err
	}
	if ranking := c.rankWithHint(q, hint, united(named, added)); ranking.Confidence() >= c.model.Threshold {
		return ranking, nil
	}
	proposed, err := c.propose(ctx, phrase, &q)
	if err != nil {
		return nil, err
	}
	for i, ranked := range c.model.Rank(q, added) {
		if added[i] = ranked.Candidate; i < mostEncoded && !ranked.RuledOut {
			if added[i].Vector, err = c.encoder.Encode(ctx, ranked.Variable.Ref().Name); err != nil {
				return nil, err
			}
		}
	}
	return c.rankWithHint(q, hint, united(proposed, added)), nil
}

// united keeps the catalogue's entry for a variable that is in both lists.
func united(own, added []rerank.Candidate) []rerank.Candidate {
	for _, c := range added {
		if !slices.ContainsFunc(own, func(o rerank.Candidate) bool { return o.Variable.DCID == c.Variable.DCID }) {
			own = append(own, c)
		}
	}
	return own
}
