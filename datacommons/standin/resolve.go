package standin

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rigor/datacommons"
	"rigor/stat"
)

var byDescription = regexp.MustCompile(`^(?:<-description(?:\{typeOf: ?(\w+)\})?->dcid)?$`)

// resolve answers in reverse, since the real service does not keep a request's order either.
func (s *Server) resolve(q datacommons.ResolveRequest) (reply datacommons.ResolveReply, err error) {
	c, err := s.catalog()
	if err != nil {
		return reply, err
	}
	filter := byDescription.FindStringSubmatch(q.Property)
	if filter == nil {
		return reply, errMalformed
	}
	for _, text := range slices.Backward(q.Nodes) {
		entity := datacommons.Resolved{Node: text}
		if q.Resolver == "indicator" {
			entity.Candidates = indicators(c.variables, text)
		} else {
			entity.Candidates = s.placesCalled(c.places, text, filter[1])
		}
		reply.Entities = append(reply.Entities, entity)
	}
	return reply, nil
}

// placesCalled reads "name" and "name, container", and puts the most populous first.
func (s *Server) placesCalled(places []stat.Place, text, placeType string) (candidates []datacommons.Candidate) {
	called := func(p stat.Place, name string) bool {
		same := func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) }
		return same(p.Name) || slices.ContainsFunc(p.Aliases, same) || slices.ContainsFunc(p.Abbreviations, same)
	}
	name, container, narrowed := strings.Cut(text, ",")
	isContainer := func(dcid string) bool {
		parent, _, _ := s.opts.Data.Place(dcid)
		return called(parent, container)
	}
	var matches []stat.Place
	for _, p := range places {
		if called(p, name) && (!narrowed || slices.ContainsFunc(p.Parents, isContainer)) && (placeType == "" || slices.Contains(p.Types, placeType)) {
			matches = append(matches, p)
		}
	}
	slices.SortStableFunc(matches, func(a, b stat.Place) int { return cmp.Compare(b.Population, a.Population) })
	for _, p := range matches {
		candidates = append(candidates, datacommons.Candidate{DCID: p.DCID})
	}
	return candidates
}

// indicators scores by shared words, where the real service has an embedding model.
func indicators(variables []stat.Variable, measure string) (candidates []datacommons.Candidate) {
	const leastScore, most = 0.5, 50
	asked := words(measure)
	for _, v := range variables {
		name := v.Ref().Name
		own := words(name)
		shared := len(slices.DeleteFunc(slices.Clone(own), func(word string) bool { return !slices.Contains(asked, word) }))
		if score := float64(shared) / math.Sqrt(float64(len(own)*len(asked))); score >= leastScore {
			candidates = append(candidates, datacommons.Candidate{
				DCID: v.DCID, Name: v.Name, TypeOf: []string{"StatisticalVariable"},
				Metadata: map[string]string{"score": fmt.Sprintf("%.4f", score), "sentence": name},
			})
		}
	}
	slices.SortStableFunc(candidates, func(a, b datacommons.Candidate) int { return strings.Compare(b.Metadata["score"], a.Metadata["score"]) })
	return candidates[:min(len(candidates), most)]
}

func words(text string) []string {
	all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(all)
	return slices.Compact(all)
}
