package mirror

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/charmap"

	"rigor/stat"
)

const (
	usa = "country/USA"
	// The estimates count from the census of baseYear. No vintage older than oldestVintage is tried.
	baseYear, oldestVintage = 2020, 2025
)

// A censusFile is read only for its own summary levels. The others repeat places, or are parts of them.
type censusFile struct {
	path   string
	levels []int
}

const nationLevel, stateLevel, countyLevel, cityLevel = 10, 40, 50, 162

var censusFiles = []censusFile{
	{"state/totals/NST-EST%d-ALLDATA.csv", []int{nationLevel, stateLevel}},
	{"counties/totals/co-est%d-alldata.csv", []int{countyLevel}},
	{"cities/totals/sub-est%d.csv", []int{cityLevel}},
}

// A census is the URL of the folder that holds the Census Bureau's vintages.
type census string

type estimates struct {
	Vintage int
	Places  []estimated
}

type estimated struct {
	stat.Place
	// Base is the census count, as corrected for the estimates. July has the estimates.
	Base, July []stat.Point
}

func (base census) fill(ctx context.Context, j *job) error {
	return each(ctx, j, "Downloading "+j.Name, censusFiles, func(ctx context.Context, file censusFile) (estimates, error) {
		return staged(ctx, j, string(base)+file.path, func() (estimates, error) { return base.newest(ctx, j, file) })
	}, func(_ censusFile, e estimates) error { return e.addTo(j) })
}

// newest looks for each file's latest vintage, since states, counties and cities come out months apart.
func (base census) newest(ctx context.Context, j *job, file censusFile) (estimates, error) {
	var failure error
	for vintage := max(time.Now().Year()-1, oldestVintage); ; vintage-- {
		places, err := base.download(ctx, j, file, vintage)
		switch {
		case err == nil && failure != nil:
			j.notef("The estimates of %d were taken, because %v.", vintage, failure)
			fallthrough
		case err == nil, vintage == oldestVintage:
			return estimates{vintage, places}, err
		case !errors.Is(err, stat.ErrNotFound):
			failure = err
		}
	}
}

func (base census) download(ctx context.Context, j *job, file censusFile, vintage int) ([]estimated, error) {
	url := fmt.Sprintf("%s/%d-%d/%s", base, baseYear, vintage, fmt.Sprintf(file.path, vintage))
	body, err := j.get(ctx, url)
	if err != nil {
		return nil, err
	}
	places, err := readEstimates(body, file.levels)
	if err != nil {
		return nil, stat.Errorf(stat.ErrUnavailable, "%s cannot be read: %w", url, err)
	}
	return places, nil
}

func readEstimates(body []byte, levels []int) (places []estimated, err error) {
	table, err := csv.NewReader(charmap.ISO8859_1.NewDecoder().Reader(bytes.NewReader(body))).ReadAll()
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(table); i++ {
		row := censusRow{header: table[0], cells: table[i]}
		if level := row.number("SUMLEV"); slices.Contains(levels, level) {
			places = append(places, row.estimated(level))
		}
		if row.err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, row.err)
		}
	}
	if !slices.ContainsFunc(places, func(p estimated) bool { return len(p.July) > 0 }) {
		return nil, errors.New("it holds no estimates")
	}
	return places, nil
}

// A censusRow remembers the first cell that it could not read.
type censusRow struct {
	header, cells []string
	err           error
}

func (r *censusRow) text(column string) string {
	if i := slices.Index(r.header, column); i >= 0 {
		return strings.TrimSpace(r.cells[i])
	}
	return ""
}

func (r *censusRow) number(column string) int {
	n, err := strconv.Atoi(r.text(column))
	if (err != nil || n < 0) && r.err == nil {
		r.err = fmt.Errorf("%s is %.40q, which is not a count", column, r.text(column))
	}
	return n
}

// points reads the columns that are named by a prefix and a year.
func (r *censusRow) points(prefix string) (points []stat.Point) {
	for _, column := range r.header {
		year, found := strings.CutPrefix(column, prefix)
		if found && len(year) == len("2006") && stat.ValidDate(year) && r.text(column) != "" {
			points = append(points, stat.Point{Date: year, Value: float64(r.number(column))})
		}
	}
	return points
}

// legalForm ends a city's name: "Reno city", "Nashville-Davidson metropolitan government (balance)".
var legalForm = regexp.MustCompile(`( [a-z]+| CDP)*( \(balance\))?$`)

func (r *censusRow) estimated(level int) estimated {
	e := estimated{Place: stat.Place{DCID: usa}, Base: r.points("ESTIMATESBASE"), July: r.points("POPESTIMATE")}
	state := fmt.Sprintf("geoId/%02d", r.number("STATE"))
	ancestors := []string{state, usa, "northamerica", "Earth"}
	switch level {
	case stateLevel:
		e.Place = stat.Place{DCID: state, Name: r.text("NAME"), Types: []string{"State"}, Parents: ancestors[1:]}
	case countyLevel:
		dcid := fmt.Sprintf("%s%03d", state, r.number("COUNTY"))
		e.Place = stat.Place{DCID: dcid, Name: r.text("CTYNAME"), Types: []string{"County"}, Parents: ancestors}
	case cityLevel:
		dcid := fmt.Sprintf("%s%05d", state, r.number("PLACE"))
		e.Place = stat.Place{DCID: dcid, Name: legalForm.ReplaceAllString(r.text("NAME"), ""), Types: []string{"City"}, Parents: ancestors}
	}
	if len(e.July) > 0 {
		e.Population = int64(e.July[len(e.July)-1].Value)
	}
	return e
}

func (e estimates) addTo(j *job) error {
	july := stat.Facet{
		Source: "US Census Bureau, Population Estimates", URL: "https://www.census.gov/programs-surveys/popest.html",
		Licence: "Public domain", Method: "CensusPEPSurvey", Period: "P1Y", Edition: fmt.Sprintf("vintage %d, for 1 July", e.Vintage),
	}
	base := july
	base.Method, base.Edition = "CensusPEPEstimatesBase", fmt.Sprintf("vintage %d, for the census day of 1 April", e.Vintage)
	for _, p := range e.Places {
		key := stat.Key{Variable: "Count_Person", Place: p.DCID}
		if err := errors.Join(j.w.AddPlace(p.Place), j.add(key, july, p.July...), j.add(key, base, p.Base...)); err != nil {
			return err
		}
	}
	return nil
}
