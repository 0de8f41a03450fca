package standin

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"rigor/stat"
)

type object = map[string]any

// An economy is a country or an aggregate, as the World Bank codes it.
type economy struct {
	code, name, region, dcid string
}

// economies ends with an aggregate that repeats the world's figures, which no client should take for a country.
func (s *Server) economies() ([]economy, error) {
	c, err := s.catalog()
	var all []economy
	for _, p := range c.places {
		if code, isCountry := strings.CutPrefix(p.DCID, "country/"); isCountry {
			all = append(all, economy{strings.Replace(code, "XKS", "XKX", 1), p.Ref().Name, "A region", p.DCID})
		}
	}
	return append(all, economy{"WLD", "World", "Aggregates", "Earth"}, economy{"IBT", "IDA & IBRD total", "Aggregates", "Earth"}), err
}

func (s *Server) countries(r *http.Request) ([]byte, error) {
	all, err := s.economies()
	if err != nil {
		return nil, err
	}
	var rows []object
	for _, e := range all {
		rows = append(rows, object{"id": e.code, "name": e.name, "region": object{"value": e.region}})
	}
	return s.page(r, rows)
}

func (s *Server) indicator(r *http.Request) ([]byte, error) {
	code := r.PathValue("code")
	variable, known, err := s.opts.Data.Variable(s.opts.Indicators[code])
	if err != nil {
		return nil, err
	}
	if !known {
		return json.Marshal([]object{{"message": []object{{"id": "175", "key": "Invalid format", "value": "The indicator was not found. It may have been deleted or archived."}}}})
	}
	all, err := s.economies()
	if err != nil {
		return nil, err
	}
	var rows []object
	for _, e := range all {
		points, err := s.yearly(variable.DCID, e.dcid, "WorldDevelopmentIndicators")
		if err != nil {
			return nil, err
		}
		row := func(date string, value any) object {
			return object{
				"indicator": object{"id": code, "value": variable.Ref().Name}, "country": object{"value": e.name},
				"countryiso3code": e.code, "date": date, "value": value, "unit": "", "obs_status": "", "decimal": 0,
			}
		}
		for _, p := range slices.Backward(points) {
			rows = append(rows, row(p.Date, p.Value))
		}
		rows = append(rows, row("1959", nil))
	}
	return s.page(r, rows)
}

// yearly returns the years of the named source, or failing that of the first.
func (s *Server) yearly(variable, place, source string) ([]stat.Point, error) {
	all, err := s.series(variable, place)
	if len(all) == 0 {
		return nil, err
	}
	series := all[max(0, slices.IndexFunc(all, func(s stat.Series) bool { return s.Facet.Source == source }))]
	return slices.DeleteFunc(slices.Clone(series.Points), func(p stat.Point) bool { return stat.GrainOf(p.Date) != stat.Yearly }), nil
}

// page writes some of its numbers as strings, as the real service does.
func (s *Server) page(r *http.Request, rows []object) ([]byte, error) {
	query := r.URL.Query()
	if query.Get("format") != "json" {
		return []byte(`<?xml version="1.0" encoding="utf-8"?><wb:data xmlns:wb="http://www.worldbank.org"/>`), nil
	}
	asked, _ := strconv.Atoi(query.Get("per_page"))
	page, _ := strconv.Atoi(query.Get("page"))
	size := cmp.Or(s.opts.PageSize, max(asked, 0), 50)
	pages := slices.Collect(slices.Chunk(rows, size))
	if page = max(page, 1); page > len(pages) {
		return []byte("[]"), nil
	}
	head := object{"page": page, "pages": strconv.Itoa(len(pages)), "per_page": strconv.Itoa(size), "total": len(rows), "lastupdated": "2026-07-13"}
	return json.Marshal([]any{head, pages[page-1]})
}
