package dataset

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"rigor/stat"
)

// Observe implements stat.Source. A key's series come newest dataset first. Imported rows supersede
// the snapshot's for the same period, and a later import's those of an earlier one's same facet.
func (s *Set) Observe(ctx context.Context, keys []stat.Key) []stat.Found {
	// Most of a country's 32,000 towns have no data, and one scan tells which faster than a search for each.
	const worthAScan = 1000
	var observed map[string]bool
	var scanned string
	found := make([]stat.Found, len(keys))
	for i, key := range keys {
		if found[i].Err = ctx.Err(); found[i].Err != nil {
			continue
		}
		if len(keys) >= worthAScan && key.Variable != scanned {
			observed, _ = s.observed(key.Variable) // After a failure, the search for each key reports it.
			scanned = key.Variable
		}
		if observed == nil || observed[key.Place] {
			found[i].Series, found[i].Err = s.series(key)
			found[i].Series = slices.Clone(found[i].Series)
		}
	}
	return found
}

// readObserved lists the places that have an observation of a variable.
func (s *Set) readObserved(variable string) (map[string]bool, error) {
	places := map[string]bool{}
	for _, d := range s.datasets {
		if err := d.addObserved(places, variable); err != nil {
			return nil, d.failed(err)
		}
	}
	return places, nil
}

func (d *Dataset) addObserved(places map[string]bool, variable string) error {
	rows, err := d.db.Query("SELECT place FROM series WHERE variable = ?", variable)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var place string
		if err := rows.Scan(&place); err != nil {
			return err
		}
		places[place] = true
	}
	return rows.Err()
}

// Coverage returns the first and last date with data for the key, and whether there is any.
func (s *Set) Coverage(key stat.Key) (stat.Span, bool, error) {
	all, err := s.series(key)
	var span stat.Span
	for i, series := range all {
		first, last := series.Points[0].Date, series.Points[len(series.Points)-1].Date
		if i == 0 || first < span.From {
			span.From = first
		}
		if i == 0 || stat.LastDay(last) > stat.LastDay(span.To) {
			span.To = last
		}
	}
	return span, len(all) > 0, err
}

// HasData reports whether any place has an observation of the variable.
func (s *Set) HasData(variable string) (bool, error) {
	observers, err := s.observers(variable)
	return len(observers) > 0, err
}

// readObservers lists the datasets that observe a variable, newest first.
func (s *Set) readObservers(variable string) ([]*Dataset, error) {
	var observers []*Dataset
	for _, d := range slices.Backward(s.datasets) {
		switch observes, err := d.observes(variable); {
		case err != nil:
			return nil, err
		case observes:
			observers = append(observers, d)
		}
	}
	return observers, nil
}

func (s *Set) readSeries(key stat.Key) ([]stat.Series, error) {
	observers, err := s.observers(key.Variable)
	if err != nil {
		return nil, err
	}
	var all []stat.Series
	for _, d := range observers {
		older, err := s.seriesIn(d, key)
		if err != nil {
			return nil, err
		}
		all = Supersede(all, older)
	}
	return all, nil
}

// seriesIn returns one dataset's series for a key, described from the whole set.
func (s *Set) seriesIn(d *Dataset, key stat.Key) ([]stat.Series, error) {
	stored, err := d.series(key)
	if err != nil || len(stored) == 0 {
		return nil, d.failed(err)
	}
	variable, variableErr := s.variables(key.Variable)
	place, placeErr := s.places(key.Place)
	if err := errors.Join(variableErr, placeErr); err != nil {
		return nil, err
	}
	all := make([]stat.Series, len(stored))
	for i, row := range stored {
		facet, err := s.facets(facetKey{d, row.facet, variable.Unit})
		if err != nil {
			return nil, err
		}
		all[i] = stat.Series{Variable: variable.Ref(), Place: place.Ref(), Facet: facet, Points: row.points, RetrievedAt: d.info.CreatedAt}
	}
	return all, nil
}

type facetKey struct {
	dataset          *Dataset
	id, variableUnit string
}

func (s *Set) readFacet(key facetKey) (stat.Facet, error) {
	facet, found, err := document[stat.Facet](key.dataset, facetTable, key.id)
	if !found {
		return facet, cmp.Or(err, key.dataset.failed(errDamagedSeries))
	}
	return s.CompleteFacet(facet, key.variableUnit)
}

// CompleteFacet fills a facet's gaps. Units and provenances may come from any dataset, and the
// newest has the say.
func (s *Set) CompleteFacet(facet stat.Facet, variableUnit string) (stat.Facet, error) {
	newest := func(older, newer string) string { return firstText(newer, older) }
	facet.Unit = cmp.Or(facet.Unit, variableUnit)
	label, labelErr := merged(s.datasets, unitTable, newest)(facet.Unit)
	link, linkErr := merged(s.datasets, provenanceTable, newest)(facet.Source)
	facet.UnitLabel, facet.URL = cmp.Or(facet.UnitLabel, label), cmp.Or(facet.URL, link)
	return facet, errors.Join(labelErr, linkErr)
}

// Supersede adds a key's older series to its newer ones, less the rows that those replace.
func Supersede(newer, older []stat.Series) []stat.Series {
	if len(newer) == 0 {
		return older
	}
	all := slices.Clone(newer)
	for _, old := range older {
		old.Points = uncovered(old, newer)
		same := slices.IndexFunc(newer, func(s stat.Series) bool { return s.Facet == old.Facet })
		switch {
		case same >= 0:
			// One facet stays one series, so that a change can be measured across two imports.
			all[same].Points = slices.Concat(old.Points, all[same].Points)
			slices.SortFunc(all[same].Points, func(a, b stat.Point) int { return strings.Compare(a.Date, b.Date) })
		case len(old.Points) > 0:
			all = append(all, old)
		}
	}
	return all
}

// replaces reports whether a newer dataset's facet takes the place of an older one's.
func replaces(newer, old stat.Facet) bool {
	old.Edition = newer.Edition
	if old.Origin == stat.OriginSync && newer.Origin == stat.OriginLive {
		old.Origin, old.Licence = newer.Origin, newer.Licence // A mirror gives way to what it copied.
	}
	return old.Origin == stat.OriginSnapshot || old == newer
}

// uncovered returns the points of old that no newer series replaces.
func uncovered(old stat.Series, newer []stat.Series) []stat.Point {
	covered := map[string]bool{}
	for _, series := range newer {
		if !replaces(series.Facet, old.Facet) {
			continue
		}
		for _, p := range series.Points {
			covered[series.Facet.PeriodOf(p)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(old.Points), func(p stat.Point) bool { return covered[old.Facet.PeriodOf(p)] })
}

// weighSeries counts points, and each series' description as the points that would fill its room.
func weighSeries(all []stat.Series) int {
	const description = 10
	weight := description
	for _, series := range all {
		weight += description + len(series.Points)
	}
	return weight
}
