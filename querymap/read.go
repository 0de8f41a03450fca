package querymap

import (
	"cmp"
	"slices"

	"rigor/index/gazetteer"
	"rigor/internal/period"
	"rigor/stat"
)

// A reading is one way to take a question apart. Many words can shape the query or belong to the
// variable ("growth", "over 65", "born in Mexico"), so a question may have several.
type reading struct {
	Parts
	shape
	// left is the question less what has been understood.
	left phrase
	// claims are words that this reading leaves to the variable, which must then account for them.
	claims string
	// main marks the reading that is reported when none finds a variable.
	main bool
	// needsData marks a reading that stands only if its places have data for its variable.
	needsData bool
	// doubt says why the reading cannot be run, whatever its variable.
	doubt *doubt
}

type doubt struct {
	reason      stat.Reason
	explanation string
}

// read returns a question's readings, in the order in which to try them.
func (m *Mapper) read(question string, hints Hints) ([]reading, error) {
	whole := reading{Parts: Parts{Unit: hints.Unit}, left: newPhrase(question)}
	dates := period.Find(question, hints.AsOf)
	dated := whole.withDates(dates)
	mentions, err := m.places.Find(question, gazetteer.Context{Question: true, ChildType: dated.left.likelyChildType(), Measure: m.variables.Knows})
	if err != nil {
		return nil, err
	}
	placed := dated.withPlaces(mentions)
	typed, err := m.withChildType(placed)
	if err != nil {
		return nil, err
	}
	entities, err := m.entityReadings(placed, question)
	if err != nil {
		return nil, err
	}
	readings := typed.shaped(question)
	main := readings[len(readings)-1]
	if len(dates)+len(mentions) == 0 && main.onlyNamesMeasure() && len(entities) == 0 {
		whole.Measure, whole.main = question, true
		return []reading{whole}, nil
	}

	// The plain readings leave all but the date, or all but the date and place, to the variable.
	var before, after []reading
	offer := func(r reading, first bool) {
		r = r.literal()
		if r.Measure == "" || slices.ContainsFunc(slices.Concat(before, readings, after), func(o reading) bool { return o.Measure == r.Measure }) {
			return
		}
		if first {
			before = append(before, r)
		} else {
			after = append(after, r)
		}
	}
	if firm := slices.DeleteFunc(slices.Clone(mentions), func(p gazetteer.Mention) bool { return p.Doubtful }); len(firm) < len(mentions) {
		offer(dated.withPlaces(firm), m.namesMeasure(dated.left, mentions))
	}
	if len(dates) == 1 && dates[0].Trailing && dates[0].Span.Single() {
		offer(whole.withPlaces(mentions), false)
	}
	if placed.claims = cmp.Or(main.typeWords, main.cues); placed.claims != "" && !main.countsPlaces {
		offer(placed, len(main.Places) == 0 && (main.ChildType == "" || main.cues == ""))
	}
	return slices.Concat(entities, before, readings, after), nil
}

// onlyNamesMeasure holds where nothing says that there are places to rank, as in "lowest snowfall".
func (r reading) onlyNamesMeasure() bool {
	return r.typeWords == "" && (r.Template == stat.TemplatePoint && r.cues == "" || r.Template == stat.TemplateRankPlaces && !r.where)
}

func (r reading) literal() reading {
	r.Measure = r.left.rest().String()
	return r
}

// namesMeasure reports whether a doubtful place is spelt wholly in words of the catalogue.
func (m *Mapper) namesMeasure(p phrase, mentions []gazetteer.Mention) bool {
	return slices.ContainsFunc(mentions, func(mention gazetteer.Mention) bool {
		first, end := p.covering(mention.Start, mention.End)
		// "Japanese population" is Japan's, whatever the catalogue has on a group of that name.
		people := mention.Demonym && (!p.At(end).IsWord() || words("everyone").Has(p.Word(end)) || p.namesPeople(end))
		return mention.Doubtful && !people && m.variables.Knows(phrase{p.Tokens[first:end]}.String())
	})
}

// withDates takes out the dates. Several are read as the stretch that holds them all.
func (r reading) withDates(dates []period.Mention) reading {
	r.left = r.left.clone()
	for _, date := range dates {
		first, end := r.left.covering(date.Start, date.End)
		if r.left.Word(end) == "census" && date.Span.Single() {
			end++
		}
		r.left.take(first, end)
		if !date.Trailing {
			r.Basis = cmp.Or(r.Basis, date.Basis)
		}
		switch span := date.After(r.Date); {
		case span == stat.Span{}:
		case r.Date == stat.Span{}:
			r.Date = span
		default:
			r.Date = union(r.Date, span)
			r.left.takeBefore("between places", first)
		}
	}
	return r
}

// union also joins "since 2010" and "until 2020", each of which closes the other's open end.
func union(a, b stat.Span) stat.Span {
	if a.From == "" || b.From != "" && stat.FirstDay(b.From) < stat.FirstDay(a.From) {
		a.From = b.From
	}
	if a.To == "" || b.To != "" && stat.LastDay(b.To) > stat.LastDay(a.To) {
		a.To = b.To
	}
	return a
}
