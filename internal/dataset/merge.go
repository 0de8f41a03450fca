package dataset

import (
	"cmp"
	"maps"
	"slices"

	"rigor/stat"
)

// entries holds, by key, the parts that are to be merged into one document.
type entries[T any] map[string][]T

func (e entries[T]) add(key string, part T) error {
	if key == "" {
		return stat.Errorf(stat.ErrInvalid, "an entry has no DCID")
	}
	e[key] = append(e[key], part)
	return nil
}

// folded extends a merge to any number of parts. Merging many by halves keeps the cost near linear.
func folded[T any](merge func(T, T) T) func(parts []T) T {
	const few = 16
	return func(parts []T) (all T) {
		if len(parts) > few {
			return merge(folded(merge)(parts[:len(parts)/2]), folded(merge)(parts[len(parts)/2:]))
		}
		for _, part := range parts {
			all = merge(all, part)
		}
		return all
	}
}

// In each merge the first entry's fields stay and the second fills its gaps. Lists are united, and
// a second name is kept as another way to say it. A merge may append to the first entry's lists.

func mergeVariables(v, more stat.Variable) stat.Variable {
	v.DCID = cmp.Or(v.DCID, more.DCID)
	v.Name = cmp.Or(v.Name, more.Name)
	v.Description = cmp.Or(v.Description, more.Description)
	v.Sentences = unite(v.Sentences, more.Sentences, otherName(v.Name, more.Name))
	// Half of one definition and half of another would describe a third measure.
	if v.PopulationType == "" || v.MeasuredProperty == "" {
		v.PopulationType = cmp.Or(v.PopulationType, more.PopulationType)
		v.MeasuredProperty = cmp.Or(v.MeasuredProperty, more.MeasuredProperty)
		v.Qualifier = cmp.Or(v.Qualifier, more.Qualifier)
		v.Denominator = cmp.Or(v.Denominator, more.Denominator)
		if len(v.Constraints) == 0 {
			v.Constraints = maps.Clone(more.Constraints)
		}
	}
	v.StatType = cmp.Or(v.StatType, more.StatType)
	v.Unit = cmp.Or(v.Unit, more.Unit)
	v.NoPerCapita = v.NoPerCapita || more.NoPerCapita
	v.PerCapitaDenominator = cmp.Or(v.PerCapitaDenominator, more.PerCapitaDenominator)
	return v
}

func mergePlaces(p, more stat.Place) stat.Place {
	p.DCID = cmp.Or(p.DCID, more.DCID)
	p.Name = cmp.Or(p.Name, more.Name)
	p.Types = unite(p.Types, more.Types)
	p.Parents = unite(p.Parents, more.Parents)
	p.Population = cmp.Or(p.Population, more.Population)
	p.Aliases = unite(p.Aliases, more.Aliases, otherName(p.Name, more.Name))
	p.Abbreviations = unite(p.Abbreviations, more.Abbreviations)
	p.Demonyms = unite(p.Demonyms, more.Demonyms)
	return p
}

func mergeTopics(t, more stat.Topic) stat.Topic {
	t.DCID = cmp.Or(t.DCID, more.DCID)
	t.Name = cmp.Or(t.Name, more.Name)
	t.Sentences = unite(t.Sentences, more.Sentences, otherName(t.Name, more.Name))
	t.Members = unite(t.Members, more.Members)
	t.Peers = t.Peers || more.Peers
	return t
}

func firstText(text, more string) string { return cmp.Or(text, more) }

func otherName(name, other string) []string {
	if other == name || other == "" {
		return nil
	}
	return []string{other}
}

// unite appends to list what it lacks, in order.
func unite(list []string, more ...[]string) []string {
	added := slices.Concat(more...)
	if len(added) == 0 {
		return list
	}
	seen := make(map[string]bool, len(list)+len(added))
	for _, item := range list {
		seen[item] = true
	}
	for _, item := range added {
		if item != "" && !seen[item] {
			seen[item] = true
			list = append(list, item)
		}
	}
	return list
}
