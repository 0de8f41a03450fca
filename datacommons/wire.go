package datacommons

// The messages of REST v2. Replies leave out whatever is empty, false or an integer 0.

// An ObservationRequest crosses every variable with every entity.
type ObservationRequest struct {
	// Select always holds "entity" and "variable". Alone they ask which pairs have data; "date" and
	// "value" add the observations, and "facet" only a summary of them.
	Select   []string `json:"select"`
	Variable Nodes    `json:"variable,omitzero"`
	Entity   Nodes    `json:"entity"`
	// Date is empty for all dates, "LATEST" for each facet's last, or else matched as text.
	Date   string `json:"date,omitempty"`
	Filter Filter `json:"filter,omitzero"`
}

// Nodes are named by their DCIDs or by an expression, never by both.
type Nodes struct {
	DCIDs      []string `json:"dcids,omitempty"`
	Expression string   `json:"expression,omitempty"`
}

// A Filter keeps the facets that meet both of its lists.
type Filter struct {
	Domains  []string `json:"domains,omitempty"`
	FacetIDs []string `json:"facetIds,omitempty"`
}

// An ObservationReply has an empty entry for a pair without data, unless existence was asked for:
// then an empty entry is a pair with data.
type ObservationReply struct {
	ByVariable map[string]VariableObservations `json:"byVariable,omitempty"`
	Facets     map[string]Facet                `json:"facets,omitempty"`
}

// VariableObservations are one variable's, by entity.
type VariableObservations struct {
	ByEntity map[string]EntityObservations `json:"byEntity,omitempty"`
}

// EntityObservations come in the service's order of preference, which is not that of age.
type EntityObservations struct {
	OrderedFacets []FacetObservations `json:"orderedFacets,omitempty"`
	PlaceTypes    []string            `json:"placeTypes,omitempty"`
}

// FacetObservations are one series.
type FacetObservations struct {
	// FacetID is a key of the reply's Facets. It is not stable over time.
	FacetID      string        `json:"facetId,omitempty"`
	Observations []Observation `json:"observations,omitempty"`
	ObsCount     int           `json:"obsCount,omitempty"`
	EarliestDate string        `json:"earliestDate,omitempty"`
	LatestDate   string        `json:"latestDate,omitempty"`
}

// An Observation's value is nil where none was sent; 0 is a value.
type Observation struct {
	Date  string   `json:"date,omitempty"`
	Value *float64 `json:"value,omitempty"`
}

// A Facet is one source and method for a variable.
type Facet struct {
	ImportName        string `json:"importName,omitempty"`
	ProvenanceURL     string `json:"provenanceUrl,omitempty"`
	ProvenanceID      string `json:"provenanceId,omitempty"`
	MeasurementMethod string `json:"measurementMethod,omitempty"`
	ObservationPeriod string `json:"observationPeriod,omitempty"`
	Unit              string `json:"unit,omitempty"`
	// ScalingFactor is already applied to the values.
	ScalingFactor string `json:"scalingFactor,omitempty"`
	IsDCAggregate bool   `json:"isDcAggregate,omitempty"`
	IsDCImputed   bool   `json:"isDcImputed,omitempty"`
}

// A NodeRequest follows one arc, such as "->name" or "<-containedInPlace+{typeOf:City}".
type NodeRequest struct {
	Nodes     []string `json:"nodes"`
	Property  string   `json:"property"`
	NextToken string   `json:"nextToken,omitempty"`
}

// A NodeReply is one page. A node's arcs may span pages.
type NodeReply struct {
	Data      map[string]Node `json:"data,omitempty"`
	NextToken string          `json:"nextToken,omitempty"`
}

// A Node is empty where the service does not know it. The key of a chained arc ends in "+".
type Node struct {
	Arcs       map[string]Arc `json:"arcs,omitempty"`
	Properties []string       `json:"properties,omitempty"`
}

// An Arc lists a property's values, in no set order.
type Arc struct {
	Nodes []Target `json:"nodes,omitempty"`
}

// A Target is a node with a DCID, or a literal with a Value.
type Target struct {
	DCID         string   `json:"dcid,omitempty"`
	Name         string   `json:"name,omitempty"`
	Types        []string `json:"types,omitempty"`
	ProvenanceID string   `json:"provenanceId,omitempty"`
	Value        string   `json:"value,omitempty"`
}

// A ResolveRequest turns names or codes into DCIDs, by a Property or by a Resolver.
type ResolveRequest struct {
	Nodes    []string `json:"nodes"`
	Property string   `json:"property,omitempty"`
	Resolver string   `json:"resolver,omitempty"`
}

// A ResolveReply is not in the order of the request, and may leave a miss out.
type ResolveReply struct {
	Entities []Resolved `json:"entities,omitempty"`
}

// Resolved holds the candidates for one of a request's nodes, best first.
type Resolved struct {
	Node       string      `json:"node"`
	Candidates []Candidate `json:"candidates,omitempty"`
}

// A Candidate is a place, a variable or a topic.
type Candidate struct {
	DCID         string   `json:"dcid"`
	Name         string   `json:"name,omitempty"`
	DominantType string   `json:"dominantType,omitempty"`
	TypeOf       []string `json:"typeOf,omitempty"`
	// Metadata has an indicator's "score" and the "sentence" that matched.
	Metadata map[string]string `json:"metadata,omitempty"`
}
