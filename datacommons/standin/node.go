package standin

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rigor/datacommons"
	"rigor/stat"
)

const edgesPerPage = 500

var (
	outward = regexp.MustCompile(`^->(\*|\w+\+?|\[[\w, ]+\])?$`)
	inward  = regexp.MustCompile(`^<-(containedInPlace\+?)\{typeOf: ?(\w+)\}$`)
)

type arcs = map[string][]datacommons.Target

// node pages by edges across all of the nodes, so that one may span pages or be empty on one.
func (s *Server) node(q datacommons.NodeRequest) (datacommons.NodeReply, error) {
	reply := datacommons.NodeReply{Data: map[string]datacommons.Node{}}
	first, _ := strconv.Atoi(q.NextToken)
	end, edge := first+cmp.Or(s.opts.PageSize, edgesPerPage), 0
	for _, dcid := range q.Nodes {
		all, err := s.follow(dcid, q.Property)
		if err != nil {
			return reply, err
		}
		if q.Property == "->" {
			reply.Data[dcid] = datacommons.Node{Properties: slices.Sorted(maps.Keys(all))}
			continue
		}
		node := datacommons.Node{Arcs: map[string]datacommons.Arc{}}
		for _, property := range slices.Sorted(maps.Keys(all)) {
			for _, target := range all[property] {
				if first <= edge && edge < end {
					node.Arcs[property] = datacommons.Arc{Nodes: append(node.Arcs[property].Nodes, target)}
				}
				edge++
			}
		}
		reply.Data[dcid] = node
	}
	if edge > end {
		reply.NextToken = strconv.Itoa(end)
	}
	return reply, nil
}

func (s *Server) follow(dcid, property string) (arcs, error) {
	if parts := inward.FindStringSubmatch(property); parts != nil {
		children, err := s.opts.Data.Children(dcid, parts[2])
		all := arcs{}
		for _, child := range children {
			if strings.HasSuffix(parts[1], "+") || slices.Contains(s.directParents(child), dcid) {
				all[parts[1]] = append(all[parts[1]], s.reference(child.DCID))
			}
		}
		return all, err
	}
	parts := outward.FindStringSubmatch(property)
	if parts == nil || s.opts.SelfHosted && strings.HasSuffix(property, "+") {
		return nil, errMalformed
	}
	all, err := s.outgoing(dcid)
	wanted := strings.FieldsFunc(parts[1], func(r rune) bool { return strings.ContainsRune("[], *", r) })
	maps.DeleteFunc(all, func(name string, _ []datacommons.Target) bool {
		return !slices.Contains(wanted, name) && (len(wanted) > 0 || strings.HasSuffix(name, "+"))
	})
	return all, err
}

func (s *Server) outgoing(dcid string) (arcs, error) {
	all := arcs{}
	text := func(property, value string) {
		if value != "" {
			all[property] = []datacommons.Target{{Value: value}}
		}
	}
	refer := func(property string, dcids ...string) {
		for _, dcid := range dcids {
			if dcid != "" {
				all[property] = append(all[property], s.reference(dcid))
			}
		}
	}
	p, _, placeErr := s.opts.Data.Place(dcid)
	text("name", p.Name)
	refer("typeOf", p.Types...)
	refer("containedInPlace", s.directParents(p)...)
	refer("containedInPlace+", p.Parents...)

	v, isVariable, variableErr := s.opts.Data.Variable(dcid)
	if isVariable {
		refer("typeOf", "StatisticalVariable")
	}
	text("name", v.Name)
	text("description", v.Description)
	refer("populationType", v.PopulationType)
	refer("measuredProperty", v.MeasuredProperty)
	refer("statType", v.StatType)
	refer("measurementQualifier", v.Qualifier)
	refer("measurementDenominator", v.Denominator)
	for _, property := range slices.Sorted(maps.Keys(v.Constraints)) {
		refer(property, strings.Split(v.Constraints[property], ",")...)
		if !s.opts.SelfHosted {
			refer("constraintProperties", property)
		}
	}
	return all, errors.Join(placeErr, variableErr)
}

// reference is bare where the data has no such place.
func (s *Server) reference(dcid string) datacommons.Target {
	p, _, _ := s.opts.Data.Place(dcid)
	return datacommons.Target{DCID: dcid, Name: p.Name, Types: p.Types}
}

// directParents are the ancestors that contain no other.
func (s *Server) directParents(p stat.Place) []string {
	var higher []string
	for _, dcid := range p.Parents {
		parent, _, _ := s.opts.Data.Place(dcid)
		higher = append(higher, parent.Parents...)
	}
	return slices.DeleteFunc(slices.Clone(p.Parents), func(dcid string) bool { return slices.Contains(higher, dcid) })
}
