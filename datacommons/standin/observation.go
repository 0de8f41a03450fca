package standin

import (
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"rigor/datacommons"
	"rigor/stat"
)

var containment = regexp.MustCompile(`^(.+)<-containedInPlace\+\{typeOf: ?(\w+)\}$`)

func (s *Server) observation(q datacommons.ObservationRequest) (reply datacommons.ObservationReply, err error) {
	entities, err := s.entities(q.Entity)
	if err != nil {
		return reply, err
	}
	variables, err := s.variables(q.Variable)
	if err != nil {
		return reply, err
	}
	existence := !slices.Contains(q.Select, "value") && !slices.Contains(q.Select, "facet")
	reply = datacommons.ObservationReply{ByVariable: map[string]datacommons.VariableObservations{}, Facets: map[string]datacommons.Facet{}}
	for _, variable := range variables {
		byEntity := map[string]datacommons.EntityObservations{}
		for _, entity := range entities {
			all, err := s.series(variable, entity)
			if err != nil {
				return reply, err
			}
			switch rows := selected(q, all, reply.Facets); {
			case len(rows) > 0 && existence:
				byEntity[entity] = datacommons.EntityObservations{}
			case len(rows) > 0, !existence && q.Entity.Expression == "":
				byEntity[entity] = datacommons.EntityObservations{OrderedFacets: rows}
			}
		}
		if len(byEntity) > 0 || len(q.Variable.DCIDs) > 0 {
			reply.ByVariable[variable] = datacommons.VariableObservations{ByEntity: byEntity}
		}
	}
	if existence {
		reply.Facets = nil
	}
	return reply, nil
}

func (s *Server) entities(nodes datacommons.Nodes) (dcids []string, err error) {
	if (len(nodes.DCIDs) == 0) == (nodes.Expression == "") {
		return nil, errors.New("give either entity.dcids or entity.expression")
	}
	if nodes.Expression == "" {
		return nodes.DCIDs, nil
	}
	parts := containment.FindStringSubmatch(nodes.Expression)
	if parts == nil {
		return nil, errMalformed
	}
	children, err := s.opts.Data.Children(parts[1], parts[2])
	for _, child := range children {
		dcids = append(dcids, child.DCID)
	}
	return dcids, err
}

// variables are all of them, where the request names none.
func (s *Server) variables(nodes datacommons.Nodes) (dcids []string, err error) {
	if len(nodes.DCIDs) > 0 {
		return nodes.DCIDs, nil
	}
	c, err := s.catalog()
	for _, v := range c.variables {
		dcids = append(dcids, v.DCID)
	}
	return dcids, err
}

// selected applies a request's date and filter, and notes the facets that remain.
func selected(q datacommons.ObservationRequest, all []stat.Series, facets map[string]datacommons.Facet) (rows []datacommons.FacetObservations) {
	for _, series := range all {
		f := series.Facet
		facet := datacommons.Facet{
			ImportName: f.Source, ProvenanceURL: f.URL, MeasurementMethod: f.Method, ObservationPeriod: f.Period,
			Unit: f.Unit, ScalingFactor: f.ScalingFactor, IsDCAggregate: f.Derivation != "",
		}
		id := fmt.Sprint(crc32.ChecksumIEEE(fmt.Append(nil, facet)))
		points := dated(series.Points, q.Date)
		if len(points) == 0 || !passes(q.Filter, id, f.URL) {
			continue
		}
		row := datacommons.FacetObservations{FacetID: id, ObsCount: len(points), EarliestDate: points[0].Date, LatestDate: points[len(points)-1].Date}
		if slices.Contains(q.Select, "value") {
			for _, p := range points {
				row.Observations = append(row.Observations, datacommons.Observation{Date: p.Date, Value: &p.Value})
			}
		}
		rows, facets[id] = append(rows, row), facet
	}
	return rows
}

func dated(points []stat.Point, date string) []stat.Point {
	if date == "LATEST" {
		return points[len(points)-1:]
	}
	return slices.DeleteFunc(slices.Clone(points), func(p stat.Point) bool { return date != "" && p.Date != date })
}

func passes(filter datacommons.Filter, id, link string) bool {
	u, err := url.Parse(link)
	inDomain := func(domain string) bool { return err == nil && strings.HasSuffix(u.Hostname(), domain) }
	return (len(filter.FacetIDs) == 0 || slices.Contains(filter.FacetIDs, id)) &&
		(len(filter.Domains) == 0 || slices.ContainsFunc(filter.Domains, inDomain))
}
