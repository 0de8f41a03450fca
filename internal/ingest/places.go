package ingest

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rigor/stat"
)

// placeTypes mark a place even where nothing says what contains it.
var placeTypes = strings.Fields(`Place Continent GeoRegion Country State Province County City Town Village Borough Neighborhood
	AdministrativeArea AdministrativeArea1 AdministrativeArea2 AdministrativeArea3 AdministrativeArea4 AdministrativeArea5
	EurostatNUTS1 EurostatNUTS2 EurostatNUTS3 CensusRegion CensusDivision CensusTract CensusZipCodeTabulationArea
	CensusCoreBasedStatisticalArea CongressionalDistrict SchoolDistrict`)

// placeType gives a well-known type in Data Commons' spelling, and any other as it is.
func placeType(cell string) string {
	typed := heading(cell)
	if i := slices.IndexFunc(placeTypes, func(known string) bool { return strings.EqualFold(known, typed) }); i >= 0 {
		return placeTypes[i]
	}
	return bare(cell)
}

func isPlaceType(cell string) bool { return slices.Contains(placeTypes, placeType(cell)) }

func hasPlacePrefix(dcid string) bool {
	prefix, _, _ := strings.Cut(dcid, "/")
	return slices.Contains([]string{"Earth", "country", "geoId", "wikidataId", "nuts", "zip"}, prefix)
}

// readPlaces reads any table of places: places.csv, the published gazetteer, or its lists of names.
func readPlaces(_ context.Context, t *table) error {
	const listMarks = ",;"
	published := t.column("mainType") != absent
	// A catalogue of variables may have a column called "type" too.
	doubtful := !published && !isNamedForPlaces(t.path) &&
		t.column("type") != absent && t.column("parents") == absent && t.column("population") == absent
	idColumn := "dcid"
	if t.column(idColumn) == absent {
		idColumn = "id"
	}
	return t.entries(idColumn, func(dcid string, get func(string) string) error {
		if get("type") == "StatisticalVariable" || isTopic(dcid) {
			return addMeasure(t.w, variableFrom(dcid, get))
		}
		if doubtful && !isPlaceType(get("type")) && !hasPlacePrefix(dcid) {
			return invalid("%s is not a known type of place: add a column of parents if these are places, "+
				"or rename the type column if they are variables", quoted(get("type")))
		}
		population, err := parsePopulation(get("population"))
		if err != nil {
			return err
		}
		p := stat.Place{
			DCID: dcid, Name: get("name"), Population: population,
			Types:   each(split(get("type")+";"+get("all_types"), listMarks), placeType),
			Parents: each(split(get("parents"), listMarks), bare),
			Aliases: splitNames(get("alternateNames")), Abbreviations: split(get("abbreviatedNames"), listMarks),
			Demonyms: split(get("adjectivalNames"), listMarks),
		}
		if names := splitNames(p.Name); published && len(names) > 0 {
			p.Name, p.Aliases = names[0], append(p.Aliases, names[1:]...)
		}
		return t.w.AddPlace(p)
	})
}

// splitNames splits "Earth,World" but not "Washington, D.C.": a name's own comma has a space after it.
func splitNames(cell string) []string {
	const ownComma = "\x00" // No clean cell holds it.
	return each(split(strings.ReplaceAll(cell, ", ", ownComma), ",;"), func(name string) string {
		return strings.ReplaceAll(name, ownComma, ", ")
	})
}

// parsePopulation reads a count of people, in which a mark before three digits can only group them.
func parsePopulation(cell string) (int64, error) {
	if isMissing(cell) {
		return 0, nil
	}
	var mark habit
	count, err := parseNumber(cell, &mark)
	if err != nil {
		count, err = parseNumber(strings.NewReplacer(",", " ", ".", " ").Replace(cell), &mark)
	}
	if err != nil || count < 0 || count >= math.MaxInt64 {
		return 0, invalid("the population %s is not a count of people", quoted(cell))
	}
	return int64(math.Round(count)), nil
}

// isNamedForPlaces settles a table whose columns would suit variables as well.
func isNamedForPlaces(path string) bool {
	name, _, _ := strings.Cut(strings.ToLower(filepath.Base(path)), ".")
	return slices.Contains([]string{"places", "gazetteer", "entities"}, name)
}

// isCommonWordList knows Data Commons' list of words that are also place names. It has no header,
// so only its name can tell.
func isCommonWordList(path string) bool {
	name := heading(filepath.Base(path))
	return strings.HasPrefix(name, "bogusnames") || strings.HasPrefix(name, "bogusplacenames")
}
