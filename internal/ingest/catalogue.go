package ingest

import (
	"cmp"
	"context"
	"strings"

	"rigor/internal/dataset"
	"rigor/stat"
)

// entries calls use with each row's DCID, and a function that gives its cells by column name.
func (t *table) entries(idColumn string, use func(dcid string, get func(name string) string) error) error {
	return t.rows(func(r row) error {
		dcid, err := asDCID(idColumn, t.get(r, idColumn))
		if err != nil {
			return err
		}
		if strings.EqualFold(dcid, "total") {
			return invalid("%s is not a DCID: remove the row of totals", quoted(dcid))
		}
		return use(dcid, func(name string) string { return t.get(r, name) })
	})
}

const (
	topicPrefix     = "dc/topic/"
	peerGroupPrefix = "dc/svpg/"
)

func isTopic(dcid string) bool {
	return strings.HasPrefix(dcid, topicPrefix) || strings.HasPrefix(dcid, peerGroupPrefix)
}

// addMeasure adds a variable, or a topic where the DCID is a topic's.
func addMeasure(w *dataset.Writer, v stat.Variable) error {
	if isTopic(v.DCID) {
		return w.AddTopic(stat.Topic{DCID: v.DCID, Name: v.Name, Sentences: v.Sentences, Peers: strings.HasPrefix(v.DCID, peerGroupPrefix)})
	}
	return w.AddVariable(v)
}

// variableFrom reads a variable from the properties of a row or a node.
func variableFrom(dcid string, get func(property string) string) stat.Variable {
	return stat.Variable{
		DCID: dcid, Name: get("name"), Description: get("description"),
		PopulationType: bare(get("populationType")), MeasuredProperty: bare(get("measuredProperty")), StatType: bare(get("statType")),
		Qualifier: bare(get("measurementQualifier")), Denominator: bare(get("measurementDenominator")),
	}
}

func readVariables(_ context.Context, t *table) error {
	// A variable that is listed in two units has none that could stand in for a facet's.
	units, mixed := map[string]string{}, map[string]bool{}
	places := isNamedForPlaces(t.path)
	err := t.entries("dcid", func(dcid string, get func(string) string) error {
		v := variableFrom(dcid, get)
		v.Sentences = split(get("sentence"), ";")
		_, known, err := t.known.set.Place(dcid)
		if err != nil {
			return err
		}
		if places || known || hasPlacePrefix(dcid) {
			return t.w.AddPlace(stat.Place{DCID: dcid, Name: v.Name, Aliases: v.Sentences})
		}
		if unit := unitDCID(get("unit")); unit != "" {
			units[dcid] = cmp.Or(units[dcid], unit)
			mixed[dcid] = mixed[dcid] || units[dcid] != unit
		}
		return addMeasure(t.w, v)
	})
	for dcid, unit := range units {
		if err == nil && !mixed[dcid] {
			err = addMeasure(t.w, stat.Variable{DCID: dcid, Unit: unit})
		}
	}
	return err
}

func readPerCapitaFlags(_ context.Context, t *table) error {
	return t.entries("dcid", func(dcid string, get func(string) string) error {
		v := stat.Variable{DCID: dcid}
		switch flag := get("isPerCapitaValid"); strings.ToLower(flag) {
		case "n", "no", "false", "0":
			v.NoPerCapita = true
		case "", "y", "yes", "true", "1":
			v.PerCapitaDenominator = bare(get("perCapitaDenominator"))
		default:
			return invalid("isPerCapitaValid is %s: write n, y or nothing", quoted(flag))
		}
		if isTopic(dcid) || (!v.NoPerCapita && v.PerCapitaDenominator == "") {
			return nil
		}
		return t.w.AddVariable(v)
	})
}

func readPercentVariables(_ context.Context, t *table) error {
	return t.entries("variable", func(dcid string, _ func(string) string) error {
		return t.w.AddVariable(stat.Variable{DCID: dcid, Unit: percent, NoPerCapita: true})
	})
}

func readUnits(_ context.Context, t *table) error {
	return t.entries("dcid", func(dcid string, get func(string) string) error {
		return t.w.AddUnit(dcid, cmp.Or(get("shortDisplayName"), get("name")))
	})
}

func readProvenances(_ context.Context, t *table) error {
	return t.rows(func(r row) error { return addProvenance(t.w, t.get(r, "provenance"), t.get(r, "url")) })
}

func addProvenance(w *dataset.Writer, name, link string) error {
	if name = provenanceName(name); name == "" {
		return invalid("the provenance is empty")
	}
	if err := checkLink(link); err != nil {
		return err
	}
	return w.AddProvenance(name, link)
}
