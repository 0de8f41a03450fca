package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rigor/stat"
)

const earth = "Earth"

// A tier is the columns that name places of one level, such as State and State FIPS.
type tier struct {
	level      role
	name, code column
	// title is the heading of the names.
	title string
	// loose says that the codes may be anything's, and not places'.
	loose bool
}

// A spot is what all rows with the same place cells are about.
type spot struct {
	// row is the first of them.
	row
	// place is the narrowest one found so far, and choices those that the next tier's cells may mean.
	place   stat.Place
	choices []stat.Place
	// dcid is empty for rows that are left out, or refused with err.
	dcid string
	err  error
	done bool
}

// A locator finds the places of a sheet's rows. A name is read in the light of its heading, of the wider
// places in its row, and of the column's other names.
type locator struct {
	*source
	keepsIDs bool
	// sawReal says that rows with DCIDs have shown the column to be one of real places.
	sawReal bool
	// publisher is set on a download whose rows without a country's code are aggregates.
	publisher publisher

	tiers   []tier
	columns []column
	spots   []*spot
	byCells map[string]*spot
	key     []byte
	// lacking says, by country and type, whether the loaded data has no such places.
	lacking map[[2]string]bool
}

// use starts anew with a sheet's columns.
func (l *locator) use(fields []*field) {
	l.tiers, l.columns, l.spots, l.byCells = nil, nil, nil, map[string]*spot{}
	find := func(r role) column {
		i := slices.IndexFunc(fields, func(f *field) bool { return f.role == r })
		if i >= 0 {
			l.columns = append(l.columns, column(i))
		}
		return column(i)
	}
	for _, level := range levels {
		if t := (tier{level: level, name: find(level), code: find(level.codes())}); t.name != absent || t.code != absent {
			t.title, t.loose = fields[max(t.name, t.code)].label, level == rolePlace
			if t.name != absent {
				t.title = fields[t.name].label
			}
			l.tiers = append(l.tiers, t)
		}
	}
	for _, r := range []role{roleID, roleCode} {
		if c := find(r); c != absent {
			l.addCodes(c, r)
		}
	}
}

// addCodes gives a column of codes to the narrowest tier that they can be of.
func (l *locator) addCodes(c column, r role) {
	last := len(l.tiers) - 1
	if last >= 0 && l.tiers[last].level == roleOwn && r == roleID {
		l.tiers = slices.Insert(l.tiers, last, tier{level: rolePlace, name: absent, code: c})
	} else if last < 0 || r == roleID && l.tiers[last].code != absent {
		l.tiers = append(l.tiers, tier{level: rolePlace, name: absent, code: c, loose: r == roleCode})
	} else if l.tiers[last].code == absent {
		l.tiers[last].code, l.tiers[last].loose = c, r == roleCode
	}
}

func (l *locator) spotOf(r row) *spot {
	l.key = l.key[:0]
	for _, c := range l.columns {
		l.key = append(append(l.key, r.get(c)...), '\t')
	}
	s := l.byCells[string(l.key)]
	if s == nil {
		s = &spot{row: row{r.line, slices.Clone(r.cells)}}
		l.spots, l.byCells[string(l.key)] = append(l.spots, s), s
	}
	return s
}

// onlyGroups reports whether a column such as Region gathers the other columns' places, rather than divides them.
func (l *locator) onlyGroups() bool {
	at := slices.IndexFunc(l.tiers, func(t tier) bool { return t.level == rolePlace && t.name != absent })
	if at < 0 || len(l.tiers) == 1 {
		return false
	}
	groups, members := map[string]bool{}, map[string]bool{}
	for _, s := range l.spots {
		others := slices.Clone(s.cells)
		for c := range others {
			if column(c) == l.tiers[at].name || !slices.Contains(l.columns, column(c)) {
				others[c] = ""
			}
		}
		groups[s.get(l.tiers[at].name)], members[strings.Join(others, "\t")] = true, true
	}
	return len(members) == len(l.spots) && (len(groups) < len(members) || at < len(l.tiers)-1)
}

// resolve gives each spot a DCID or a refusal, going from the widest tier to the narrowest.
func (l *locator) resolve(ctx context.Context) error {
	if l.publisher != "" {
		if done, err := l.resolvePublished(); done {
			return err
		}
	}
	for i, t := range l.tiers {
		var open []*spot
		for _, s := range l.spots {
			if s.done = s.done || isTotal(s.get(t.name)) || isTotal(s.get(t.code)); s.done {
				continue
			}
			if err := cmp.Or(ctx.Err(), l.findChoices(ctx, t, s)); err != nil {
				return err
			}
			if s.done = s.err != nil; !s.done {
				open = append(open, s)
			}
		}
		if err := l.settle(t, open, l.tiers[i+1:]); err != nil {
			return err
		}
	}
	for _, s := range l.spots {
		if !s.done {
			s.dcid = s.place.DCID
		}
	}
	return nil
}

// written is the name or the code that a row gives at a tier.
func (t tier) written(s *spot) string { return withoutMark(cmp.Or(s.get(t.name), s.get(t.code))) }

// settle moves each spot on to the place that a tier names, and makes those that are the user's own.
func (l *locator) settle(t tier, spots []*spot, narrower []tier) error {
	real := l.holdsRealPlaces(t, spots)
	if real {
		narrow(t, spots)
	}
	var fresh []*spot
	for _, s := range spots {
		isNew, err := l.isNew(t, s, real)
		switch {
		case err != nil:
			return err
		case isNew:
			fresh = append(fresh, s)
		case len(s.choices) == 1:
			s.place = s.choices[0]
		case len(narrower) > 0 && (t.written(s) == "" || narrower[0].level == roleOwn && t.level != roleCountry && t.level != roleState):
			// A wider place may be left out, and a store's town need not be known.
		default:
			s.err, s.done = l.unsettled(t, s), true
		}
	}
	return l.addOwn(t, fresh)
}
