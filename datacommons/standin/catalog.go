package standin

import (
	"context"
	"maps"
	"slices"

	"rigor/stat"
)

// A catalog is every entry of the data, merged, in order of DCID.
type catalog struct {
	variables []stat.Variable
	places    []stat.Place
}

func (s *Server) readCatalog() (c catalog, err error) {
	variables, places := map[string]stat.Variable{}, map[string]stat.Place{}
	for _, d := range s.opts.Data.Datasets() {
		for v, err := range d.Variables() {
			if err == nil {
				variables[v.DCID], _, err = s.opts.Data.Variable(v.DCID)
			}
			if err != nil {
				return c, err
			}
		}
		for p, err := range d.Places() {
			if err == nil {
				places[p.DCID], _, err = s.opts.Data.Place(p.DCID)
			}
			if err != nil {
				return c, err
			}
		}
	}
	return catalog{inOrder(variables), inOrder(places)}, nil
}

func inOrder[T any](entries map[string]T) (all []T) {
	for _, dcid := range slices.Sorted(maps.Keys(entries)) {
		all = append(all, entries[dcid])
	}
	return all
}

func (s *Server) series(variable, place string) ([]stat.Series, error) {
	found := s.opts.Data.Observe(context.Background(), []stat.Key{{Variable: variable, Place: place}})[0]
	return found.Series, found.Err
}
