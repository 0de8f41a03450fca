package ingest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rigor/stat"
)

// layout says how a table of a custom Data Commons folder is read. Older configurations name no
// format and mean a variable per column; newer ones name none and mean a variable per row.
func (f *fileConfig) layout(t *table) layout {
	switch {
	case f.ImportType == "entities":
		return layout{"entities", []string{cmp.Or(f.IDColumn, "dcid")}, readEntities}
	case f.Format == "variablepercolumn",
		f.Format == "" && len(f.ColumnMappings) == 0 && t.column("variable") == absent && t.column("date") == 1:
		return layout{"observations", nil, readVariableColumns}
	}
	return observationLayout
}

func readEntities(_ context.Context, t *table) error {
	f := t.config
	return t.entries(cmp.Or(f.IDColumn, "dcid"), func(dcid string, get func(string) string) error {
		p := stat.Place{DCID: dcid, Name: get("name"), Types: []string{placeType(f.RowEntityType)}}
		for _, name := range slices.Concat(f.EntityColumns, f.ColumnsToResolve, []string{"parents"}) {
			p.Parents = append(p.Parents, each(split(get(name), ",;"), bare)...)
		}
		return t.w.AddPlace(p)
	})
}

// entityPrefixes turn a first column's codes into DCIDs, by its heading.
var entityPrefixes = map[string]string{"dcid": "", "entity": "", "countryalpha3code": "country/", "geoid": "geoId/"}

// readVariableColumns reads an entity, a date, and then a column for each variable.
func readVariableColumns(_ context.Context, t *table) error {
	const entity, date = 0, 1
	prefix, coded := entityPrefixes[t.headings[entity]]
	return t.observe(func(o *observer, r row) error {
		place := r.cells[entity]
		switch isDCID := strings.Contains(place, "/") || place != bare(place); {
		case place == "" || isDCID:
		case !coded:
			return invalid("%s is not a DCID: give places as DCIDs, or head the first column countryAlpha3Code or geoId", quoted(place))
		case prefix == "geoId/" && !slices.Contains([]int{2, 5, 7, 10, 11, 12}, len(place)):
			return invalid("the geoId %s has lost a leading zero: format the column as text", quoted(place))
		case prefix != "":
			place = prefix + strings.ToUpper(place)
		}
		for c := date + 1; c < len(t.titles); c++ {
			if t.headings[c] == "" {
				continue
			}
			if err := o.add(observation{line: r.line, entity: place, variable: columnDCID(t.titles[c]), date: r.cells[date], value: r.cells[c]}); err != nil {
				return err
			}
		}
		return nil
	})
}

// columnDCID names the variable that a column holds, whose title may be plain words.
func columnDCID(title string) string { return strings.ReplaceAll(bare(clean(title)), " ", "_") }
