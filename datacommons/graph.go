package datacommons

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"rigor/stat"
)

// The most nodes that are worth asking for at once: more would spill over a page of 500 edges,
// and pages come one after another.
const (
	VariablesPerPage = 30
	PlacesPerPage    = 50
)

const (
	containedIn = "containedInPlace"
	maxHops     = 10
)

// Variables returns the definitions of those DCIDs that the service knows.
func (c *Client) Variables(ctx context.Context, dcids []string) (map[string]stat.Variable, error) {
	nodes, err := c.Node(ctx, dcids, "->*")
	variables := map[string]stat.Variable{}
	for dcid, n := range nodes {
		if len(n.Arcs) > 0 {
			variables[dcid] = n.variable(dcid)
		}
	}
	return variables, err
}

func (n Node) variable(dcid string) stat.Variable {
	v := stat.Variable{
		DCID: dcid, Name: n.first("name"), Description: n.first("description"),
		PopulationType: n.first("populationType"), MeasuredProperty: n.first("measuredProperty"), StatType: n.first("statType"),
		Qualifier: n.first("measurementQualifier"), Denominator: n.first("measurementDenominator"),
	}
	for _, property := range n.constraints() {
		if v.Constraints == nil {
			v.Constraints = map[string]string{}
		}
		v.Constraints[property] = strings.Join(n.values(property), ",")
	}
	return v
}

// constraints lists the properties that narrow a variable. A self-hosted instance does not name
// them; there, they are the references to other nodes that do not serve another purpose.
func (n Node) constraints() []string {
	if named := n.values("constraintProperties"); len(named) > 0 {
		return named
	}
	others := strings.Fields(`typeOf memberOf linkedMemberOf provenance includedIn source sameAs unit observationProperties
		populationType measuredProperty statType measurementQualifier measurementDenominator measurementMethod`)
	return slices.DeleteFunc(slices.Collect(maps.Keys(n.Arcs)), func(property string) bool {
		return slices.Contains(others, property) || !slices.ContainsFunc(n.Arcs[property].Nodes, func(t Target) bool { return t.DCID != "" })
	})
}

// values are sorted, since the service's order may change from one reply to the next.
func (n Node) values(property string) []string {
	var values []string
	for _, target := range n.Arcs[property].Nodes {
		values = append(values, cmp.Or(target.DCID, target.Value))
	}
	return distinct(values)
}

func (n Node) first(property string) string { return cmp.Or(n.values(property)...) }

// Places returns the name, types and all ancestors of those DCIDs that the service knows.
func (c *Client) Places(ctx context.Context, dcids []string) (map[string]stat.Place, error) {
	nodes, chains, err := c.placeNodes(ctx, dcids)
	if err != nil {
		return nil, err
	}
	places := map[string]stat.Place{}
	unchained := map[string][]string{}
	for dcid, n := range nodes {
		if len(n.Arcs) == 0 {
			continue
		}
		ancestors := chains[dcid].values(containedIn + "+")
		if len(ancestors) == 0 {
			unchained[dcid] = n.values(containedIn)
		}
		places[dcid] = stat.Place{DCID: dcid, Name: n.first("name"), Types: mainFirst(n.values("typeOf")), Parents: ancestors}
	}
	return places, c.climb(ctx, places, unchained)
}

// placeNodes asks at once for the places and for their chains of ancestors. A self-hosted instance
// refuses the chains, and is then not asked for them again.
func (c *Client) placeNodes(ctx context.Context, dcids []string) (nodes, chains map[string]Node, err error) {
	var chainErr error
	var chaining sync.WaitGroup
	if !c.cannotChain.Load() {
		chaining.Go(func() { chains, chainErr = c.Node(ctx, dcids, "->"+containedIn+"+") })
	}
	nodes, err = c.Node(ctx, dcids, "->[name,typeOf,"+containedIn+"]")
	chaining.Wait()
	if err == nil && Refused(chainErr) {
		c.cannotChain.Store(true)
		return nodes, nil, nil
	}
	return nodes, chains, cmp.Or(err, chainErr)
}

// climb finds the ancestors of places whose direct parents are given, with a request for each level.
func (c *Client) climb(ctx context.Context, places map[string]stat.Place, parents map[string][]string) error {
	starts := slices.Collect(maps.Keys(parents))
	for range maxHops {
		next := slices.DeleteFunc(distinct(slices.Concat(slices.Collect(maps.Values(parents))...)), func(dcid string) bool {
			_, asked := parents[dcid]
			return asked
		})
		if len(next) == 0 {
			break
		}
		nodes, err := c.Node(ctx, next, "->"+containedIn)
		if err != nil {
			return err
		}
		for _, dcid := range next {
			parents[dcid] = nodes[dcid].values(containedIn)
		}
	}
	for _, dcid := range starts {
		place := places[dcid]
		place.Parents = ancestorsOf(dcid, parents)
		places[dcid] = place
	}
	return nil
}

func ancestorsOf(dcid string, parents map[string][]string) []string {
	line := []string{dcid}
	for i := 0; i < len(line); i++ {
		for _, parent := range parents[line[i]] {
			if !slices.Contains(line, parent) {
				line = append(line, parent)
			}
		}
	}
	return distinct(line[1:])
}

// mainFirst puts "State" before "AdministrativeArea1" and "Place".
func mainFirst(types []string) []string {
	vague := func(name string) int {
		if name == "Place" || strings.HasPrefix(name, "AdministrativeArea") {
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(types), func(a, b string) int { return vague(a) - vague(b) })
}

// Children lists the places of a type anywhere inside parent, in order of DCID. Of their ancestors
// they name only parent.
func (c *Client) Children(ctx context.Context, parent, childType string) ([]stat.Place, error) {
	if childType == "" || strings.ContainsAny(childType, "<>{}[],:+ ") { // These would change the expression.
		return nil, stat.Errorf(stat.ErrInvalid, "%q is not a type of place, such as County", childType)
	}
	nodes, err := c.Node(ctx, []string{parent}, "<-"+containedIn+"+{typeOf:"+childType+"}")
	var children []stat.Place
	for _, child := range nodes[parent].Arcs[containedIn+"+"].Nodes {
		types := mainFirst(distinct(append(child.Types, childType))) // One backend leaves the types out.
		children = append(children, stat.Place{DCID: child.DCID, Name: child.Name, Types: types, Parents: []string{parent}})
	}
	slices.SortFunc(children, func(a, b stat.Place) int { return strings.Compare(a.DCID, b.DCID) })
	return slices.CompactFunc(children, func(a, b stat.Place) bool { return a.DCID == b.DCID }), err
}

// PlacesCalled resolves names, best candidate first. The service may guess, and takes "cash" for a town.
func (c *Client) PlacesCalled(ctx context.Context, names []string) (map[string][]Candidate, error) {
	return c.Resolve(ctx, ResolveRequest{Nodes: names, Property: "<-description->dcid"})
}

// Indicators finds the variables and topics nearest in meaning to each measure, whether they have data or not.
func (c *Client) Indicators(ctx context.Context, measures []string) (map[string][]Candidate, error) {
	return c.Resolve(ctx, ResolveRequest{Nodes: measures, Resolver: "indicator"})
}

// Populations returns each place's latest population in its leading source, by which namesakes are ranked.
func (c *Client) Populations(ctx context.Context, dcids []string) (map[string]int64, error) {
	const people = "Count_Person"
	reply, err := c.Observation(ctx, ObservationRequest{
		Select: []string{"entity", "variable", "date", "value"}, Date: "LATEST",
		Variable: Nodes{DCIDs: []string{people}}, Entity: Nodes{DCIDs: dcids},
	})
	populations := map[string]int64{}
	for dcid, entity := range reply.ByVariable[people].ByEntity {
		for _, facet := range entity.OrderedFacets {
			if points := facet.points(people); len(points) > 0 && populations[dcid] == 0 {
				populations[dcid] = int64(points[len(points)-1].Value)
			}
		}
	}
	return populations, err
}
