package ingest

import (
	"cmp"
	"context"
	"strings"

	"rigor/index/gazetteer"
	"rigor/internal/dataset"
	"rigor/stat"
)

// known looks names up in the loaded data. Its indexes are opened only for a file that holds names.
type known struct {
	set      *dataset.Set
	progress stat.ProgressFunc

	places *gazetteer.Index
	// variables holds, by the slug of a name, the DCIDs of the first dataset that uses the name.
	variables map[string][]string
}

func newKnown(options Options) *known {
	return &known{set: cmp.Or(options.Known, dataset.NewSet()), progress: options.Progress}
}

func (k *known) close() {
	if k.places != nil {
		_ = k.places.Close() // It is read-only, so nothing can be lost.
	}
}

// named returns the places with exactly this name or abbreviation.
func (k *known) named(ctx context.Context, name string) (_ []stat.Place, err error) {
	if k.places == nil {
		if k.places, err = gazetteer.Open(ctx, k.set, k.progress); err != nil {
			return nil, err
		}
	}
	return k.places.Named(name)
}

// variable returns the one variable with this DCID or name among whose values those in u can stand, if there is one.
func (k *known) variable(name string, u unit) (string, error) {
	if name == "" {
		return "", nil
	}
	if err := k.readVariables(); err != nil {
		return "", err
	}
	var fitting []string
	for _, dcid := range append([]string{name}, k.variables[slug(name)]...) {
		switch v, found, err := k.set.Variable(dcid); {
		case err != nil:
			return "", err
		case found && u.fits(v) && dcid == name:
			return dcid, nil
		case found && u.fits(v):
			fitting = append(fitting, dcid)
		}
	}
	if len(fitting) != 1 {
		return "", nil
	}
	return fitting[0], nil
}

// readVariables leaves out the user's own, whose DCIDs follow from their names.
func (k *known) readVariables() error {
	if k.variables != nil {
		return nil
	}
	k.variables = map[string][]string{}
	for _, d := range k.set.Datasets() {
		added := map[string]bool{}
		for v, err := range d.Variables() {
			if err != nil {
				return err
			}
			if name := slug(v.Name); name != "" && !strings.HasPrefix(v.DCID, ownPrefix) && (added[name] || k.variables[name] == nil) {
				k.variables[name], added[name] = append(k.variables[name], v.DCID), true
			}
		}
	}
	return nil
}
