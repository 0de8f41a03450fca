package mirror

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rigor/internal/ingest/worldbank"
	"rigor/stat"
)

// WorldBankDCIDs gives the DCID of each indicator code that is synced.
func WorldBankDCIDs() map[string]string {
	dcids := map[string]string{}
	for _, in := range worldbank.Indicators() {
		dcids[in.Code] = in.DCID
	}
	return dcids
}

// A worldBank is the URL of the Bank's API, up to /v2/.
type worldBank string

// A download is one indicator. It has no name if the Bank has withdrawn it.
type download struct {
	Name, Updated string
	// Points are by the Bank's code for a country or an aggregate.
	Points map[string][]stat.Point
}

func (base worldBank) fill(ctx context.Context, j *job) error {
	places, err := staged(ctx, j, string(base), func() (map[string]stat.Place, error) { return base.places(ctx, j) })
	if err != nil {
		return err
	}
	all := worldbank.Indicators()
	var withdrawn []string
	err = each(ctx, j, "Downloading "+j.Name, all, func(ctx context.Context, in worldbank.Indicator) (download, error) {
		return staged(ctx, j, string(base)+in.Code, func() (download, error) { return base.download(ctx, j, in.Code) })
	}, func(in worldbank.Indicator, d download) error {
		if d.Name == "" {
			withdrawn = append(withdrawn, in.Code)
			return nil
		}
		return d.addTo(j, in, places)
	})
	switch {
	case err != nil:
		return err
	case len(withdrawn) == len(all):
		return errors.Join(stat.Errorf(stat.ErrUnavailable, "%s served none of the indicators", base), j.Clear())
	case len(withdrawn) > 0:
		slices.Sort(withdrawn)
		j.notef("The World Bank does not serve %d of the %d indicators: %s.", len(withdrawn), len(all), strings.Join(withdrawn, ", "))
	}
	return nil
}

// places are the countries and the world, by the Bank's code.
func (base worldBank) places(ctx context.Context, j *job) (map[string]stat.Place, error) {
	type country struct {
		ID, Name string
		Region   struct{ Value string }
	}
	_, rows, err := allPages[country](ctx, j, string(base)+"/v2/country")
	places := map[string]stat.Place{"WLD": {DCID: "Earth"}}
	for _, c := range rows {
		if dcid := worldbank.Place(c.ID); dcid != "" && strings.TrimSpace(c.Region.Value) != "Aggregates" {
			places[c.ID] = stat.Place{DCID: dcid, Name: c.Name}
		}
	}
	if err == nil && len(places) == 1 {
		err = stat.Errorf(stat.ErrUnavailable, "%s listed no countries", base)
	}
	return places, err
}

func (base worldBank) download(ctx context.Context, j *job, code string) (download, error) {
	type row struct {
		Indicator       struct{ Value string }
		CountryISO3Code string
		Date            string
		Value           json.RawMessage
	}
	head, rows, err := allPages[row](ctx, j, string(base)+"/v2/country/all/indicator/"+code)
	if errors.Is(err, errWithdrawn) {
		return download{}, nil
	}
	d := download{Updated: head.LastUpdated, Points: map[string][]stat.Point{}}
	for _, r := range rows {
		var value *float64
		if text := bytes.Trim(r.Value, `"`); len(text) > 0 && json.Unmarshal(text, &value) != nil {
			return d, stat.Errorf(stat.ErrUnavailable, "%s has the value %.40q, which is not a number", code, text)
		}
		if value != nil && stat.ValidDate(r.Date) {
			d.Name = cmp.Or(strings.TrimSpace(r.Indicator.Value), code)
			d.Points[r.CountryISO3Code] = append(d.Points[r.CountryISO3Code], stat.Point{Date: r.Date, Value: *value})
		}
	}
	return d, err
}

func (d download) addTo(j *job, in worldbank.Indicator, places map[string]stat.Place) error {
	facet := in.Facet(d.Name, d.Updated)
	errs := []error{j.w.AddVariable(stat.Variable{DCID: in.DCID, Name: d.Name})}
	for code, points := range d.Points {
		if place, wanted := places[code]; wanted {
			errs = append(errs, j.w.AddPlace(place), j.add(stat.Key{Variable: in.DCID, Place: place.DCID}, facet, points...))
		}
	}
	return errors.Join(errs...)
}

var errWithdrawn = errors.New("the indicator is not served")

// A pageHead opens each reply. Its numbers may be written as strings.
type pageHead struct {
	Pages       json.Number
	LastUpdated string
	// Message is an error, which comes with the status 200.
	Message []struct{ ID, Value string }
}

func allPages[Row any](ctx context.Context, j *job, url string) (head pageHead, rows []Row, err error) {
	const maxPages = 1000
	for page := int64(1); page <= maxPages; page++ {
		body, err := j.get(ctx, fmt.Sprintf("%s?format=json&per_page=20000&page=%d", url, page))
		if err != nil {
			return head, nil, err
		}
		var more []Row
		if head, more, err = readPage[Row](body); err != nil {
			return head, nil, stat.Errorf(stat.ErrUnavailable, "%s: %w", url, err)
		}
		rows = append(rows, more...)
		if pages, _ := head.Pages.Int64(); page >= pages {
			return head, rows, nil
		}
	}
	return head, nil, stat.Errorf(stat.ErrUnavailable, "%s has over %d pages", url, maxPages)
}

func readPage[Row any](body []byte) (head pageHead, rows []Row, err error) {
	if err := json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &[]any{&head, &rows}); err != nil {
		return head, nil, fmt.Errorf("the reply cannot be read: %w", err)
	}
	switch {
	case len(head.Message) > 0 && slices.Contains([]string{"120", "175"}, head.Message[0].ID):
		return head, nil, errWithdrawn
	case len(head.Message) > 0:
		return head, nil, fmt.Errorf("the World Bank answered %.200q", head.Message[0].Value)
	case head.Pages == "":
		return head, nil, errors.New("the reply is empty")
	}
	return head, rows, nil
}
