package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"rigor/datacommons"
	"rigor/stat"
)

// maxMirrored bounds a selection's variables times its places.
const maxMirrored = 2_000_000

// A Selection is some variables, for a place and for the places of some types inside it.
type Selection struct {
	Variables []string
	// Parent defaults to Earth, and PlaceTypes to Country within Earth.
	Parent     string
	PlaceTypes []string
}

func (s Selection) tidied() (Selection, error) {
	distinct := func(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }
	s = Selection{distinct(s.Variables), cmp.Or(s.Parent, "Earth"), distinct(s.PlaceTypes)}
	if len(s.PlaceTypes) == 0 && s.Parent == "Earth" {
		s.PlaceTypes = []string{"Country"}
	}
	if len(s.Variables) == 0 {
		return s, stat.Errorf(stat.ErrInvalid, "name the variables to mirror by their DCIDs, such as Count_Person")
	}
	return s, nil
}

func (s Selection) name() string {
	what, where := s.Variables[0], s.Parent
	if len(s.Variables) > 1 {
		what += fmt.Sprintf(" and %d more", len(s.Variables)-1)
	}
	if len(s.PlaceTypes) > 0 {
		where = "each " + strings.Join(s.PlaceTypes, " and ") + " in " + where
	}
	return "Data Commons: " + what + " for " + where
}

type selection struct {
	Selection
	client *datacommons.Client
}

func (s selection) fill(ctx context.Context, j *job) error {
	if err := s.addVariables(ctx, j); err != nil {
		return err
	}
	places, err := staged(ctx, j, "places", func() ([]string, error) { return s.places(ctx) })
	if err != nil {
		return err
	}
	if count := len(places) * len(s.Variables); count > maxMirrored {
		return stat.Errorf(stat.ErrTooLarge, "that is %d series, and the limit is %d: choose fewer variables or places", count, maxMirrored)
	}
	if err := s.addPlaces(ctx, j, places); err != nil {
		return err
	}
	var keys []stat.Key
	for _, variable := range s.Variables {
		for _, place := range places {
			keys = append(keys, stat.Key{Variable: variable, Place: place})
		}
	}
	return s.addSeries(ctx, j, keys)
}

func (s selection) addVariables(ctx context.Context, j *job) error {
	return eachBatch(ctx, j, "Defining the variables", slices.Collect(slices.Chunk(s.Variables, datacommons.VariablesPerPage)), s.client.Variables,
		func(dcids []string, variables map[string]stat.Variable) error {
			for _, dcid := range dcids {
				if _, known := variables[dcid]; !known {
					return stat.Errorf(stat.ErrNotFound, "Data Commons has no variable %q; letter case matters", dcid)
				}
				if err := j.w.AddVariable(variables[dcid]); err != nil {
					return err
				}
			}
			return nil
		})
}

func (s selection) places(ctx context.Context) ([]string, error) {
	dcids := map[string]bool{s.Parent: true}
	for _, placeType := range s.PlaceTypes {
		children, err := s.client.Children(ctx, s.Parent, placeType)
		if err != nil {
			return nil, err
		}
		if len(children) == 0 {
			return nil, stat.Errorf(stat.ErrNotFound, "Data Commons has no %q inside %q; letter case matters", placeType, s.Parent)
		}
		for _, child := range children {
			dcids[child.DCID] = true
		}
	}
	return slices.Sorted(maps.Keys(dcids)), nil
}

func (s selection) addPlaces(ctx context.Context, j *job, dcids []string) error {
	atlas, err := readAtlas(j.builtIn)
	if err != nil {
		return err
	}
	return eachBatch(ctx, j, "Naming the places", slices.Collect(slices.Chunk(dcids, datacommons.PlacesPerPage)), s.client.Places,
		func(_ []string, places map[string]stat.Place) (err error) {
			for _, place := range places {
				err = errors.Join(err, atlas.add(j.w, place))
			}
			return err
		})
}

func (s selection) addSeries(ctx context.Context, j *job, keys []stat.Key) error {
	fetch := func(ctx context.Context, batch []stat.Key) ([]stat.Series, error) {
		byKey, err := s.client.Series(ctx, batch)
		return slices.Concat(slices.Collect(maps.Values(byKey))...), err
	}
	// One edition for all, although a resumed sync may have begun the day before.
	edition := "copied from Data Commons on " + time.Now().UTC().Format(time.DateOnly)
	observed := map[string]bool{}
	err := eachBatch(ctx, j, "Downloading the series", datacommons.Batches(keys), fetch, func(_ []stat.Key, all []stat.Series) (err error) {
		for _, series := range all {
			facet := series.Facet
			facet.Licence, facet.Edition = "The source's own terms", strings.TrimPrefix(facet.Edition+", "+edition, ", ")
			observed[series.Variable.DCID] = true
			err = cmp.Or(err, j.add(stat.Key{Variable: series.Variable.DCID, Place: series.Place.DCID}, facet, series.Points...))
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(observed) == 0 {
		return errors.Join(stat.Errorf(stat.ErrNotFound, "the service has no such data"), j.Clear())
	}
	if empty := slices.DeleteFunc(slices.Clone(s.Variables), func(dcid string) bool { return observed[dcid] }); len(empty) > 0 {
		j.notef("Data Commons has no data for these places on %s.", strings.Join(empty, ", "))
	}
	return nil
}

// eachBatch is each, with every batch's result staged.
func eachBatch[K, T any](ctx context.Context, j *job, task string, batches [][]K, fetch func(context.Context, []K) (T, error), use func([]K, T) error) error {
	return each(ctx, j, task, batches, func(ctx context.Context, batch []K) (T, error) {
		return staged(ctx, j, fmt.Sprint(task, batch), func() (T, error) { return fetch(ctx, batch) })
	}, use)
}
