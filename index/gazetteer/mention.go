package gazetteer

import (
	"fmt"
	"slices"
	"strings"

	"rigor/stat"
)

const mostCandidates = 8

func (f *finder) mention(s span) Mention {
	lead := s.lead()
	m := Mention{Start: f.At(s.first).Start, End: f.At(s.end - 1).End, Demonym: lead.role == asDemonym, Doubtful: s.doubtful || s.guessed}
	// A key is empty where a DCID is written.
	town := lead.namedAfterTown() && !s.typed && s.key != "" && f.ChildType == ""
	settled := len(s.entries) == 1 && lead.DCID != "" && !town
	m.Overwhelming = lead.major() || lead.Population >= overwhelmingPopulation
	for _, e := range s.bearers {
		if e.DCID != "" && e.role == asName && (!settled || e.DCID != lead.DCID) {
			m.Namesakes = append(m.Namesakes, e.Place)
		}
	}
	if m.Lookups, m.Pending = s.lookups, s.pending; settled {
		m.Place, m.Twin = lead.Place, lead.twin
		return m
	}
	if town && len(s.bearers) == 0 {
		m.Namesakes = []stat.Place{lead.Place}
	}
	var names []string
	var total float64
	for _, e := range s.entries {
		total += float64(e.size())
	}
	for _, e := range s.entries[:min(len(s.entries), mostCandidates)] {
		if names = append(names, f.fullName(e)); e.DCID != "" {
			m.Candidates = append(m.Candidates, stat.Candidate{DCID: e.DCID, Name: names[len(names)-1], Score: float64(e.size()) / total})
		}
	}
	switch {
	case s.failure != nil:
		m.Reason, m.Explanation = stat.ReasonSourceError, fmt.Sprintf("“%s” could not be looked up: %v.", f.words(s), s.failure)
	case town && len(s.entries) == 1:
		m.Reason, m.Explanation = stat.ReasonAmbiguous, fmt.Sprintf("“%s” could mean a town, or %s, for which write “%s province”.", f.words(s), names[0], lead.Name)
	case len(s.entries) == 0:
		m.Reason, m.Explanation = stat.ReasonNoPlace, fmt.Sprintf("rigor knows no place called “%s”.", f.words(s))
	case lead.DCID == "":
		m.Reason, m.Explanation = stat.ReasonNoPlace, fmt.Sprintf("“%s” is taken to mean %s, which the loaded data does not cover.", f.words(s), names[0])
	default:
		m.Reason, m.Explanation = stat.ReasonAmbiguous, fmt.Sprintf("“%s” could mean %s.", f.words(s), strings.Join(names[:min(len(names), 3)], " or "))
	}
	return m
}

// fullName tells a place from its namesakes: "Portland (Maine)", "Georgia (country)".
func (f *finder) fullName(e entry) string {
	where, _ := f.place(e.country())
	for _, dcid := range e.Parents {
		if parent, _ := f.place(dcid); slices.Contains(parent.Types, "State") {
			where = parent
		}
	}
	switch {
	case e.is("Country"):
		return e.Ref().Name + " (country)"
	case e.is("State") && where.Name != "":
		return e.Ref().Name + " (state, " + where.Name + ")"
	case where.Name != "" && e.DCID != "" && !e.is("City", "County"):
		return e.Ref().Name + " (region, " + where.Name + ")"
	case where.Name != "":
		return e.Ref().Name + " (" + where.Name + ")"
	}
	return e.Ref().Name
}
