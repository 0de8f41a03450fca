package querymap

import (
	"context"
	"slices"
	"strings"

	"rigor/index/varsearch"
	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

const (
	overviewTopic = "rigor/topic/Overview"
	// mostMembers keeps an overview readable. A family to be ranked is never cut.
	mostMembers = 12
	// sampled is how many children stand for all when asking whether a variable has data.
	sampled = 5
)

// measureOrTopic answers with a topic's members only where a subject, not a figure, is asked for.
func (m *Mapper) measureOrTopic(ctx context.Context, r reading) (stat.Query, error) {
	family := r.Template == stat.TemplateRankVariables
	if family || r.main && r.broad() {
		q := r.query()
		members, err := m.members(ctx, r, q)
		if err != nil || members.Found || family || r.Measure == "" || r.onlyTopic() {
			members.fill(&q)
			return q, err
		}
	}
	q, err := m.resolve(ctx, r.Parts)
	if err != nil || len(q.Variables) > 0 || !r.main || r.broad() || !r.couldBeSubject() {
		return q, err
	}
	if r.Template == stat.TemplatePoint {
		r.Template = stat.TemplateTopic
	}
	topical := r.query()
	members, err := m.members(ctx, r, topical)
	if err != nil || !members.Found {
		return q, err
	}
	members.fill(&topical)
	return topical, nil
}

// couldBeSubject holds for a few bare words about a place: "Kenya nutrition", but not "what is the
// rate of hunger in Kenya", which wants one figure.
func (r reading) couldBeSubject() bool {
	listing := r.Template == stat.TemplatePoint || r.Template == stat.TemplateCompare
	return listing && len(r.Places) > 0 && r.Unit == "" && r.Date == stat.Span{} && r.left.Word(0) != "what" &&
		!r.left.has("figures") && meaning.Read(r.Measure, nil).Form == meaning.Open
}

// members finds the reading's topic and lists its variables, those with data for the places first.
func (m *Mapper) members(ctx context.Context, r reading, q stat.Query) (measure, error) {
	match, err := m.topic(ctx, r)
	if err != nil {
		return measure{}, err
	}
	var dcids []string
	if r.Template == stat.TemplateRankVariables {
		dcids, err = m.family(match.Topic, map[string]bool{})
	} else {
		dcids, err = m.expand(match.Topic, map[string]bool{})
	}
	if err != nil {
		return measure{}, err
	}
	if len(dcids) == 0 {
		return m.noMembers(ctx, r)
	}
	found := measure{Outcome: varsearch.Outcome{Found: true, Confidence: match.Confidence}}
	if found.variables, err = m.dataFirst(ctx, dcids, q); r.Template != stat.TemplateRankVariables {
		found.variables = found.variables[:min(len(found.variables), mostMembers)]
	}
	for _, ref := range found.variables {
		found.Candidates = append(found.Candidates, stat.Candidate{DCID: ref.DCID, Name: ref.Name, Score: match.Confidence})
	}
	return found, err
}

func (m *Mapper) topic(ctx context.Context, r reading) (varsearch.TopicMatch, error) {
	if r.Measure != "" && !r.left.rest().is("anything") {
		match, err := m.variables.SearchTopic(ctx, r.Measure)
		named := func(name string) bool { return strings.EqualFold(name, r.Measure) }
		if !r.broad() && r.Template != stat.TemplateRankVariables && !named(match.Topic.Name) && !slices.ContainsFunc(match.Topic.Sentences, named) {
			return varsearch.TopicMatch{}, err // A measure that is only near a subject is not that subject.
		}
		return match, err
	}
	if r.Template != stat.TemplateTopic && r.Template != stat.TemplateCompare || len(r.Places) == 0 {
		return varsearch.TopicMatch{}, nil
	}
	overview, found, err := m.set.Topic(overviewTopic)
	return varsearch.TopicMatch{Topic: overview, Outcome: varsearch.Outcome{Found: found, Confidence: 1}}, err
}

// noMembers declines, with the variables nearest to the subject as candidates.
func (m *Mapper) noMembers(ctx context.Context, r reading) (measure, error) {
	outcome := varsearch.Outcome{Reason: stat.ReasonNoVariable, Explanation: "The question names no measure."}
	if r.Template == stat.TemplateRankVariables {
		outcome.Explanation = "The catalogue has no family of measures like “" + r.Measure + "” to rank."
	} else if r.Measure != "" {
		outcome.Explanation = "The catalogue has no topic like “" + r.Measure + "”: ask for one measure."
	}
	nearest, err := m.variables.Search(ctx, varsearch.Request{Phrase: r.Measure})
	outcome.Candidates = nearest.Candidates
	return measure{Outcome: outcome}, err
}

// expand lists a topic's variables, through any nested topics, once each.
func (m *Mapper) expand(topic stat.Topic, seen map[string]bool) ([]string, error) {
	var dcids []string
	for _, member := range topic.Members {
		if seen[member] {
			continue
		}
		seen[member] = true
		nested, found, err := m.set.Topic(member)
		more := []string{member}
		if found {
			more, err = m.expand(nested, seen)
		}
		if err != nil {
			return nil, err
		}
		dcids = append(dcids, more...)
	}
	return dcids, nil
}

// family returns the topic's first group of peers: only those can be ranked against each other.
func (m *Mapper) family(topic stat.Topic, seen map[string]bool) ([]string, error) {
	if topic.Peers {
		return m.expand(topic, seen)
	}
	for _, member := range topic.Members {
		nested, found, err := m.set.Topic(member)
		if err != nil {
			return nil, err
		}
		if found && !seen[member] {
			seen[member] = true
			if dcids, err := m.family(nested, seen); err != nil || len(dcids) > 0 {
				return dcids, err
			}
		}
	}
	return nil, nil
}

func (m *Mapper) dataFirst(ctx context.Context, dcids []string, q stat.Query) ([]stat.Ref, error) {
	places, err := m.sample(ctx, q)
	if err != nil {
		return nil, err
	}
	var with, without []stat.Ref
	for _, dcid := range dcids {
		v, _, err := m.set.Variable(dcid)
		if err != nil {
			return nil, err
		}
		v.DCID = dcid
		if covered, err := m.covers(dcid, places); err != nil {
			return nil, err
		} else if covered {
			with = append(with, v.Ref())
		} else {
			without = append(without, v.Ref())
		}
	}
	return slices.Concat(with, without), nil
}

// sample returns the places whose data a query will read, or a few of them if they are children.
func (m *Mapper) sample(ctx context.Context, q stat.Query) ([]string, error) {
	var dcids []string
	for _, place := range q.Places {
		if q.ChildType == "" {
			dcids = append(dcids, place.DCID)
			continue
		}
		children, err := m.places.Children(ctx, place.DCID, q.ChildType)
		if err != nil {
			return nil, err
		}
		for i := 0; i < len(children); i += len(children)/sampled + 1 {
			dcids = append(dcids, children[i].DCID)
		}
	}
	return dcids, nil
}
