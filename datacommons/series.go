package datacommons

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"rigor/stat"
)

const (
	// maxSeries bounds a request's variables times its places. One backend refuses over 5,000.
	maxSeries = 400
	// maxCrossed bounds a request that also draws pairs which nobody asked for.
	maxCrossed = 100
	// derivedMargin allows for sums that lack some of their parts.
	derivedMargin = 0.05
)

// Batches divides keys among requests. The service crosses every variable with every place, so
// variables travel together only where that draws few needless series.
func Batches(keys []stat.Key) [][]stat.Key {
	byVariable := map[string][]stat.Key{}
	for _, key := range keys {
		byVariable[key.Variable] = append(byVariable[key.Variable], key)
	}
	var batches [][]stat.Key
	for _, variable := range slices.Sorted(maps.Keys(byVariable)) {
		for chunk := range slices.Chunk(byVariable[variable], maxSeries) {
			if last := len(batches) - 1; last >= 0 && fits(slices.Concat(batches[last], chunk)) {
				batches[last] = append(batches[last], chunk...)
			} else {
				batches = append(batches, chunk)
			}
		}
	}
	return batches
}

func fits(keys []stat.Key) bool {
	request := crossing(keys)
	drawn := len(request.Variable.DCIDs) * len(request.Entity.DCIDs)
	return drawn <= maxCrossed || drawn <= min(len(keys), maxSeries)
}

func crossing(keys []stat.Key, more ...string) ObservationRequest {
	var variables, places []string
	for _, key := range keys {
		variables, places = append(variables, key.Variable), append(places, key.Place)
	}
	return ObservationRequest{
		Select:   append([]string{"entity", "variable"}, more...),
		Variable: Nodes{DCIDs: distinct(variables)}, Entity: Nodes{DCIDs: distinct(places)},
	}
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// Exists says which of one batch's keys have data.
func (c *Client) Exists(ctx context.Context, batch []stat.Key) (map[stat.Key]bool, error) {
	reply, err := c.Observation(ctx, crossing(batch))
	if err != nil {
		return nil, err
	}
	exists := map[stat.Key]bool{}
	for _, key := range batch {
		_, exists[key] = reply.ByVariable[key.Variable].ByEntity[key.Place]
	}
	return exists, nil
}

// Series fetches every facet of one batch's keys, in the service's order and named by DCID. They
// come whole, because the service matches a date as text and its "latest" may be a projection.
func (c *Client) Series(ctx context.Context, batch []stat.Key) (map[stat.Key][]stat.Series, error) {
	reply, err := c.Observation(ctx, crossing(batch, "date", "value"))
	if err != nil {
		return nil, err
	}
	now := time.Now().UTC().Truncate(time.Second)
	all := map[stat.Key][]stat.Series{}
	for _, key := range batch {
		all[key] = c.seriesIn(reply, key, now)
	}
	return all, nil
}

func (c *Client) seriesIn(reply ObservationReply, key stat.Key, retrieved time.Time) (all []stat.Series) {
	for _, row := range reply.ByVariable[key.Variable].ByEntity[key.Place].OrderedFacets {
		series := stat.Series{
			Variable: stat.Variable{DCID: key.Variable}.Ref(), Place: stat.Place{DCID: key.Place}.Ref(),
			Facet: reply.Facets[row.FacetID].described(), Points: row.points(key.Variable),
			RetrievedAt: retrieved, Link: c.Link(key, row.FacetID),
		}
		if slices.ContainsFunc(all, func(s stat.Series) bool { return s.Facet == series.Facet }) {
			series.Facet.Edition = "facet " + row.FacetID
		}
		if len(series.Points) > 0 {
			all = append(all, series)
		}
	}
	return all
}

func (f Facet) described() stat.Facet {
	facet := stat.Facet{
		Source: cmp.Or(f.ImportName, f.ProvenanceID, "Data Commons"), URL: f.ProvenanceURL,
		Unit: f.Unit, ScalingFactor: f.ScalingFactor, Method: f.MeasurementMethod, Period: f.ObservationPeriod,
		Origin: stat.OriginLive,
	}
	if facet.URL != "" && !strings.Contains(facet.URL, "://") {
		facet.URL = "https://" + facet.URL
	}
	if facet.Period == "Annual" {
		facet.Period = "P1Y"
	}
	switch {
	case f.IsDCImputed:
		facet.Derivation, facet.Margin = "imputed by Data Commons", derivedMargin
	case f.IsDCAggregate:
		facet.Derivation, facet.Margin = "computed by Data Commons from the source's figures", derivedMargin
	}
	return facet
}

func (f FacetObservations) points(variable string) []stat.Point {
	var points []stat.Point
	for _, o := range f.Observations {
		if o.Value != nil && stat.ValidDate(o.Date) && !isPlaceholder(variable, *o.Value) {
			points = append(points, stat.Point{Date: o.Date, Value: *o.Value})
		}
	}
	slices.SortStableFunc(points, func(a, b stat.Point) int { return strings.Compare(a.Date, b.Date) })
	return slices.CompactFunc(points, func(a, b stat.Point) bool { return a.Date == b.Date })
}

// aboveOne matches the measures that cannot truly be 1 or less.
var aboveOne = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(Monthly_)?(LifeExpectancy|(Median|Mean)_(Age|Income|Earnings|HomeValue|GrossRent))_(Person|Household|HousingUnit)`)
})

// isPlaceholder knows what sources write for a figure that they withhold.
func isPlaceholder(variable string, value float64) bool {
	switch value {
	case -222222222, -333333333, -555555555, -666666666, -888888888, -999999999: // The US Census Bureau's codes.
		return true
	}
	return value <= 1 && aboveOne().MatchString(variable)
}
