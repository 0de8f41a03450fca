package gazetteer

import (
	"slices"
	"strings"
)

// How many times larger than a namesake a place must be to be meant without more ado.
const (
	largeLead = 4
	plainLead = 10
	// contestedLead also bounds the namesakes that context can prefer to a prominent place.
	contestedLead = 20
)

// settle narrows each span to one entry where prominence or the other places allow.
func (f *finder) settle(spans []span) {
	around := company{}
	for _, place := range f.Places {
		around.add(entry{Place: place})
	}
	alone := make([]entries, len(spans))
	for i, s := range spans {
		if !s.typed && f.ChildType == "" {
			s.entries = s.entries.withoutProvinces()
		}
		if spans[i].entries = f.forChildType(s.entries); len(s.entries) == 0 {
			continue
		}
		if alone[i] = contenders(spans[i].entries, words("contested").Has(s.key)); len(alone[i]) == 1 && (len(s.entries) == 1 || s.lead().prominent()) {
			around.add(alone[i][0])
		}
	}
	for i, s := range spans {
		if len(s.entries) < 2 {
			continue
		}
		var peer entry
		if i > 0 && len(spans[i-1].entries) == 1 && f.listed(spans[i-1], s) {
			peer = spans[i-1].lead()
		} else if i+1 < len(spans) && len(alone[i+1]) == 1 && f.listed(s, spans[i+1]) {
			peer = alone[i+1][0]
		}
		if spans[i].entries = around.favours(s.entries, peer); spans[i].entries == nil {
			spans[i].entries = alone[i]
		}
		spans[i].bearers = s.entries
	}
}

// forChildType keeps the bearers that can hold the type of place asked for, if any can.
func (f *finder) forChildType(es entries) entries {
	holders := es.where(func(e entry) bool {
		switch f.ChildType {
		case "":
			return false
		case "County", "CensusTract":
			return e.is("State") || e.DCID == es[0].DCID && !e.national()
		case "State", "Country":
			return e.national()
		}
		return e.major()
	})
	if len(holders) == 0 || es[0].national() && holders[0].size() < es[0].size()/2 {
		return es
	}
	return holders
}

// contenders returns the leading bearer, with those that it does not overshadow.
func contenders(es entries, contested bool) entries {
	lead := es[0]
	ratio := int64(plainLead)
	if contested {
		ratio = contestedLead
	} else if lead.size() >= largePopulation {
		ratio = largeLead
	}
	return es.where(func(e entry) bool {
		switch {
		case e.DCID == lead.DCID && e.country() == lead.country():
			return true
		case e.DCID == "" && e.country() == lead.country(), e.role == asName && e.is("Country") && e.Population > 0:
			return true
		case e.role > lead.role, lead.national() && (!e.major() || e.Population == 0):
			return false
		case e.DCID == "" && lead.DCID != "" && lead.prominent():
			return e.Population > lead.size() && lead.major()
		}
		return e.size()*ratio > lead.size()
	})
}

// A company sums up the places that a text has settled on.
type company map[tie]bool

type tie struct{ relation, to string }

func kindOf(e entry) string {
	if len(e.Types) == 0 {
		return ""
	}
	return e.Types[0] + e.country()
}

func (c company) add(e entry) {
	if e.DCID == "" {
		c[tie{"holds", e.country()}] = true
		return
	}
	c[tie{"is", e.DCID}], c[tie{"kind", kindOf(e)}] = true, true
	for _, parent := range e.Parents {
		c[tie{"holds", parent}] = true
	}
}

// favours returns the bearers with the closest tie to the company, or nil if none has any.
func (c company) favours(es entries, peer entry) entries {
	var best entries
	closest := 1
	for _, e := range es {
		// A mention of Texas does not move Paris there.
		if es[0].prominent() && (e.size()*contestedLead < es[0].size() || es[0].national() && !e.major()) && !c[tie{"is", e.DCID}] {
			continue
		}
		if closeness := c.closeness(e, peer); closeness > closest {
			best, closest = entries{e}, closeness
		} else if closeness == closest {
			best = append(best, e)
		}
	}
	if len(best) == 0 || closest <= sameCountry && !best[0].major() && es[0].DCID == "" {
		return nil
	}
	return contenders(best, false)
}

// Ties, the loosest first.
const (
	sameKind = iota + 1
	sameCountry
	sameState
	nested
	listedWith
	samePlace
)

func (c company) closeness(e, peer entry) int {
	local := func(relation string) bool {
		return slices.ContainsFunc(e.Parents, func(p string) bool { return strings.HasPrefix(p, "geoId/") && c[tie{relation, p}] })
	}
	switch {
	case c[tie{"is", e.DCID}]:
		return samePlace
	case e.major() && kindOf(e) == kindOf(peer):
		return listedWith
	case local("is"), e.major() && c[tie{"holds", e.DCID}] && !peer.inside(e) && !peer.is("City"):
		return nested
	case local("holds"):
		return sameState
	case peer.is("City") && e.is("City") && e.country() == peer.country(), e.major() && !e.national() && c[tie{"kind", kindOf(e)}]:
		return sameCountry
	case e.major() && c[tie{"is", e.country()}]:
		return sameCountry
	case e.national() && c[tie{"kind", kindOf(e)}]:
		return sameKind
	}
	return 0
}
