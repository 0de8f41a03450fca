package rig

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"rigor/internal/dataset"
	"rigor/stat"
)

// An Inventory says what data is in use.
type Inventory struct {
	// Datasets are the snapshot, then the others, oldest first.
	Datasets []LoadedDataset `json:"datasets"`
	// Variables counts each once, and Observed those of them that have local figures.
	Variables int           `json:"variables"`
	Observed  int           `json:"observed_variables"`
	Service   ServiceStatus `json:"service"`
}

// A LoadedDataset is a dataset with its sources, the largest first.
type LoadedDataset struct {
	dataset.Info
	Latest  string           `json:"latest,omitempty"`
	Sources []dataset.Source `json:"sources"`
}

// A LoadedVariable is a variable with what each dataset holds of it.
type LoadedVariable struct {
	stat.Ref
	Coverage []Holding `json:"coverage"`
	// words is what searches look through.
	words string
}

// A Holding is one dataset's figures for a variable.
type Holding struct {
	Dataset string `json:"dataset"`
	dataset.Coverage
}

// A VariableList is one page of the variables that match a search.
type VariableList struct {
	Variables []LoadedVariable `json:"variables"`
	Total     int              `json:"total"`
}

// A catalogue describes a view's datasets. It is read when first asked for.
type catalogue struct {
	mu        sync.Mutex
	datasets  []LoadedDataset
	variables []LoadedVariable
	observed  int
}

// Inventory describes the datasets and the live service.
func (e *Engine) Inventory(ctx context.Context) (Inventory, error) {
	return withView(ctx, e, func(v *view) (Inventory, error) {
		c := &v.catalogue
		if err := c.load(ctx, v.set); err != nil {
			return Inventory{}, err
		}
		return Inventory{c.datasets, len(c.variables), c.observed, e.Service()}, nil
	})
}

// Variables lists those whose name or DCID holds every word of the search, letter case aside.
// Those with figures come first, and among them the plainest, which have the shortest names.
func (e *Engine) Variables(ctx context.Context, search string, offset, limit int) (VariableList, error) {
	if len(search) > MaxQuestionBytes {
		return VariableList{}, stat.Errorf(stat.ErrTooLarge, "the search has %d bytes, and the limit is %d", len(search), MaxQuestionBytes)
	}
	words := slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ToLower(search))))
	return withView(ctx, e, func(v *view) (VariableList, error) {
		list := VariableList{Variables: []LoadedVariable{}}
		if err := v.catalogue.load(ctx, v.set); err != nil {
			return list, err
		}
		for _, variable := range v.catalogue.variables {
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(variable.words, word) }) {
				continue
			}
			if list.Total++; list.Total > offset && len(list.Variables) < limit {
				list.Variables = append(list.Variables, variable)
			}
		}
		return list, nil
	})
}

func (c *catalogue) load(ctx context.Context, set *dataset.Set) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.datasets != nil {
		return nil
	}
	var datasets []LoadedDataset
	byDCID := map[string]*LoadedVariable{}
	for _, d := range set.Datasets() {
		description, err := d.Describe(ctx)
		if err != nil {
			return err
		}
		loaded := LoadedDataset{Info: d.Info(), Sources: append([]dataset.Source{}, description.Sources...)}
		for _, source := range loaded.Sources {
			loaded.Latest = max(loaded.Latest, source.Latest)
		}
		datasets = append(datasets, loaded)
		for _, described := range description.Variables {
			if byDCID[described.DCID] == nil {
				byDCID[described.DCID] = &LoadedVariable{Ref: described.Ref, Coverage: []Holding{}, words: strings.ToLower(described.DCID)}
			}
			byDCID[described.DCID].add(loaded.Name, described)
		}
	}
	c.datasets = datasets
	c.arrange(byDCID)
	return nil
}

func (v *LoadedVariable) add(datasetName string, described dataset.DescribedVariable) {
	v.Name = cmp.Or(v.Name, described.Name)
	v.words += " " + strings.ToLower(described.Name)
	if described.Observations > 0 {
		v.Coverage = append(v.Coverage, Holding{datasetName, described.Coverage})
	}
}

func (c *catalogue) arrange(byDCID map[string]*LoadedVariable) {
	c.variables = make([]LoadedVariable, 0, len(byDCID))
	for _, v := range byDCID {
		v.Name = cmp.Or(v.Name, v.DCID)
		c.observed += min(len(v.Coverage), 1)
		c.variables = append(c.variables, *v)
	}
	slices.SortFunc(c.variables, func(a, b LoadedVariable) int {
		if order := cmp.Or(min(len(b.Coverage), 1)-min(len(a.Coverage), 1), len(a.Name)-len(b.Name)); order != 0 {
			return order
		}
		return strings.Compare(a.DCID, b.DCID)
	})
}
