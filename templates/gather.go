// Package templates runs rigor's fixed query shapes against a source.
// No shape falls back on another: that would answer a nearby question.
package templates

import (
	"cmp"
	"context"
	"sync"

	"rigor/stat"
)

// A Gazetteer lists the places of a type inside another.
type Gazetteer interface {
	Children(ctx context.Context, parent, childType string) ([]stat.Place, error)
}

// A Runner is safe for concurrent use.
type Runner struct {
	source stat.Source
	places Gazetteer
}

// New returns a runner that reads from source.
func New(source stat.Source, places Gazetteer) *Runner {
	return &Runner{source: source, places: places}
}

// Gathered is every series that bears on a query, already divided by its denominator.
type Gathered struct {
	stat.Found
	// Places are the places asked about: the children, where the query has a child type.
	Places []stat.Ref
}

// Gather fetches for all of the queries in one batch. A declined query gathers nothing.
func (r *Runner) Gather(ctx context.Context, queries []stat.Query) []Gathered {
	gathered := make([]Gathered, len(queries))
	var keys []stat.Key
	position := map[stat.Key]int{}
	want := func(variable, place stat.Ref) {
		key := stat.Key{Variable: variable.DCID, Place: place.DCID}
		if _, wanted := position[key]; !wanted {
			position[key] = len(keys)
			keys = append(keys, key)
		}
	}
	var listing sync.WaitGroup
	for i, q := range queries {
		if list := func() { gathered[i].Places, gathered[i].Err = r.placesOf(ctx, q) }; q.ChildType == "" {
			list()
		} else {
			listing.Go(list) // The gazetteer may have to ask a service.
		}
	}
	listing.Wait()
	for i, q := range queries {
		for _, place := range gathered[i].Places {
			for _, variable := range q.Variables {
				want(variable, place)
			}
			if q.Denominator != nil {
				want(*q.Denominator, place)
			}
		}
	}
	if len(keys) == 0 {
		return gathered
	}
	found := r.source.Observe(ctx, keys)
	for i, q := range queries {
		gathered[i].collect(q, func(variable, place stat.Ref) stat.Found {
			return found[position[stat.Key{Variable: variable.DCID, Place: place.DCID}]]
		})
	}
	return gathered
}

func (r *Runner) placesOf(ctx context.Context, q stat.Query) ([]stat.Ref, error) {
	if q.Reason != "" {
		return nil, nil
	}
	if q.ChildType == "" {
		return q.Places, nil
	}
	var places []stat.Ref
	seen := map[string]bool{}
	for _, parent := range q.Places {
		children, err := r.places.Children(ctx, parent.DCID, q.ChildType)
		if err != nil {
			return nil, err
		}
		for _, child := range children {
			if !seen[child.DCID] {
				seen[child.DCID] = true
				places = append(places, child.Ref())
			}
		}
	}
	return places, nil
}

func (g *Gathered) collect(q stat.Query, lookUp func(variable, place stat.Ref) stat.Found) {
	fetch := func(variable, place stat.Ref) []stat.Series {
		found := lookUp(variable, place)
		g.Err = cmp.Or(g.Err, found.Err)
		return found.Series
	}
	for _, place := range g.Places {
		for i, variable := range q.Variables {
			series := fetch(variable, place)
			// A correlation's denominator belongs to its first measure.
			if q.Denominator != nil && (i == 0 || q.Template != stat.TemplateCorrelation) {
				series = divide(series, fetch(*q.Denominator, place), q.Per)
			}
			g.Series = append(g.Series, series...)
			g.Series = append(g.Series, yearlyAverages(series, q.Date)...)
		}
	}
}
