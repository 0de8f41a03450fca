package querymap

import (
	"context"
	"slices"

	"rigor/index/varsearch"
	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

const (
	everyone = "Count_Person"
	// The customary bases of a rate of crimes, cases or deaths by cause, and of all births or deaths.
	ratePer, vitalPer = 100_000, 1000
)

var vitalCounts = []string{"Count_BirthEvent_LiveBirth", "Count_Death"}

// measure finds the variable that gives the figure, or failing that two whose quotient does.
func (m *Mapper) measure(ctx context.Context, p Parts) (measure, error) {
	places, err := m.sample(ctx, p.query())
	if err != nil {
		return measure{}, err
	}
	request := varsearch.Request{Phrase: p.Measure, Places: places, Date: p.Date, Unit: p.Unit}
	direct, err := m.search(ctx, request)
	if err != nil {
		return measure{}, err
	}
	found, err := m.derive(ctx, request, direct)
	if !found.Found {
		found = measureOf(direct)
		// A published rate may be per another number than the one asked for.
		if asked := askedPerHead(newPhrase(p.Measure)); direct.Found && asked.per > 1 {
			found.per = asked.per
		}
	}
	if found.Found && p.dropsPartner(found.variables[0]) {
		found.Found, found.Reason, found.Explanation = false, stat.ReasonNoVariable, noFlows
		found = measure{Outcome: found.Outcome}
	}
	return found, err
}

// derive returns a quotient where the words or the unit ask for one that the direct match does not give.
func (m *Mapper) derive(ctx context.Context, request varsearch.Request, direct varsearch.Match) (measure, error) {
	asked := askedQuotient(newPhrase(request.Phrase))
	if asked.kind == 0 {
		stated := statedQuotient(request.Unit)
		if stated.kind == 0 || !direct.Found || meaning.Read(request.Phrase, nil).Form != meaning.Open {
			return measure{}, nil
		}
		return m.divided(ctx, request, stated, direct)
	}
	if direct.Found {
		if covered, err := m.covers(direct.Variable.DCID, request.Places); covered || err != nil || len(request.Places) == 0 {
			return measure{}, err
		}
	}
	request.Phrase, request.Unit = asked.numerator, varsearch.UnitCount
	total, err := m.search(ctx, request)
	if err != nil {
		return measure{}, err
	}
	// A rate that is published only for other places gives way to counts that this one has.
	if direct.Found && total.Found {
		if covered, err := m.covers(total.Variable.DCID, request.Places); !covered {
			return measure{}, err
		}
	}
	return m.divided(ctx, request, asked, total)
}

func (m *Mapper) divided(ctx context.Context, request varsearch.Request, asked quotient, total varsearch.Match) (measure, error) {
	if !isTotal(total.Variable) {
		return measure{}, nil
	}
	base, err := m.denominator(ctx, asked, total.Variable, request)
	if err != nil || base.DCID == "" {
		return measure{}, err
	}
	derived, ref := measureOf(total), base.Ref()
	derived.denominator, derived.per = &ref, asked.per
	if asked.kind == rate && slices.Contains(vitalCounts, total.Variable.DCID) {
		derived.per = vitalPer
	}
	return derived, nil
}

// denominator returns what the total may be divided by, or no variable if nothing safely may.
func (m *Mapper) denominator(ctx context.Context, asked quotient, total stat.Variable, request varsearch.Request) (stat.Variable, error) {
	counted := structureOf(total)
	dcid := counted.plainBase(asked.kind, total)
	if asked.denominator != "" {
		dcid = everyone
		if !newPhrase(asked.denominator).is("everyone") {
			request.Phrase = asked.denominator
			match, err := m.search(ctx, request)
			if err != nil || !isTotal(match.Variable) {
				return stat.Variable{}, err
			}
			dcid = match.Variable.DCID
		}
	}
	if asked.kind == share {
		dcid = counted.withUniverse(dcid, asked.numerator)
	}
	base, found, err := m.variable(dcid)
	if !found || dcid == total.DCID || asked.kind == share && !counted.partOf(structureOf(base)) || asked.kind == perHead && !structureOf(base).count {
		return stat.Variable{}, err
	}
	return base, err
}
