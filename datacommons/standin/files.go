package standin

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"rigor/stat"
)

// The years of the one vintage of Census estimates that is served.
const firstEstimate, vintage = 2020, 2025

func download(content func(*http.Request) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch body, err := content(r); {
		case errors.Is(err, fs.ErrNotExist):
			writePage(w, http.StatusNotFound, "Not found")
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			_, _ = w.Write(body)
		}
	}
}

func (s *Server) file(r *http.Request) ([]byte, error) {
	if s.opts.Files == nil {
		return nil, fs.ErrNotExist
	}
	return fs.ReadFile(s.opts.Files, path.Join(r.PathValue("repository"), r.PathValue("path")))
}

// A censusFile has codes and a name, then a column for each year.
type censusFile struct {
	columns []string
	// rows gives the leading cells of a place's rows, from its FIPS code.
	rows func(fips, name string) [][]string
}

var censusFiles = map[string]censusFile{
	"state/NST-EST2025-ALLDATA.csv": {[]string{"SUMLEV", "STATE", "NAME"}, func(fips, name string) [][]string {
		return map[int][][]string{0: {{"010", "00", name}, {"020", "00", "A region"}}, 2: {{"040", fips, name}}}[len(fips)]
	}},
	"counties/co-est2025-alldata.csv": {[]string{"SUMLEV", "STATE", "COUNTY", "CTYNAME"}, func(fips, name string) [][]string {
		if len(fips) != 2 && len(fips) != 5 {
			return nil
		}
		return map[int][][]string{2: {{"040", fips, "000", name}}, 5: {{"050", fips[:2], fips[2:], name}}}[len(fips)]
	}},
	"cities/sub-est2025.csv": {[]string{"SUMLEV", "STATE", "COUNTY", "PLACE", "NAME"}, func(fips, name string) [][]string {
		if len(fips) != 7 {
			return nil
		}
		return [][]string{{"162", fips[:2], "000", fips[2:], name + " city"}, {"157", fips[:2], "001", fips[2:], name + " city (pt.)"}}
	}},
}

// estimates writes Latin-1, as the Census Bureau does. A year that the data lacks is left blank.
func (s *Server) estimates(r *http.Request) ([]byte, error) {
	file, known := censusFiles[r.PathValue("level")+"/"+r.PathValue("file")]
	if !known || r.PathValue("years") != fmt.Sprint(firstEstimate, "-", vintage) {
		return nil, fs.ErrNotExist
	}
	c, err := s.catalog()
	if err != nil {
		return nil, err
	}
	table := [][]string{slices.Clone(file.columns)}
	for year := firstEstimate; year <= vintage; year++ {
		table[0] = append(table[0], fmt.Sprint("POPESTIMATE", year))
	}
	for _, p := range c.places {
		fips := strings.TrimPrefix(strings.TrimPrefix(p.DCID, "geoId/"), "country/USA")
		if strings.Trim(fips, "0123456789") != "" {
			continue
		}
		points, err := s.yearly("Count_Person", p.DCID, "USCensusPEP_Annual_Population")
		if err != nil {
			return nil, err
		}
		for _, row := range file.rows(fips, p.Ref().Name) {
			table = append(table, append(row, yearCells(points)...))
		}
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(table); err != nil {
		return nil, err
	}
	return encoding.ReplaceUnsupported(charmap.ISO8859_1.NewEncoder()).Bytes(text.Bytes())
}

func yearCells(points []stat.Point) []string {
	cells := make([]string, vintage-firstEstimate+1)
	for _, p := range points {
		if year, _ := strconv.Atoi(p.Date); firstEstimate <= year && year <= vintage {
			cells[year-firstEstimate] = strconv.FormatFloat(p.Value, 'f', 0, 64)
		}
	}
	return cells
}
