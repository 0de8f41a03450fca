package stat

// A Template is one of the fixed query shapes.
type Template string

// The templates.
const (
	TemplatePoint         Template = "point"
	TemplateSeries        Template = "series"
	TemplateCompare       Template = "compare"
	TemplateContained     Template = "contained"
	TemplateRankPlaces    Template = "rank_places"
	TemplateRankVariables Template = "rank_variables"
	TemplateChange        Template = "change"
	TemplateCorrelation   Template = "correlation"
	TemplateFilter        Template = "filter"
	TemplateTopic         Template = "topic"
)

// An Order says which end of a ranking is wanted.
type Order string

// The orders.
const (
	Highest Order = "highest"
	Lowest  Order = "lowest"
)

// A Query is a question as rigor read it.
type Query struct {
	Template Template `json:"template"`
	// Variables is empty when rigor declines the measure. A correlation has two; a topic or a
	// ranking of variables has its members.
	Variables []Ref `json:"variables"`
	// Places holds the containing place where there is a child type.
	Places    []Ref  `json:"places"`
	ChildType string `json:"child_type"`
	// Date is in the notation of ParseSpan; empty means the newest.
	Date  string `json:"date"`
	Basis Basis  `json:"basis,omitempty"`

	// Denominator divides the variable, and Per scales the quotient: 1 is per person, 100 a percentage.
	// Without a Denominator, Per is the size at which a published rate is wanted.
	Denominator *Ref       `json:"denominator,omitempty"`
	Per         float64    `json:"per,omitempty"`
	Threshold   *Threshold `json:"threshold,omitempty"`
	// Order sorts a ranking. On a series it asks for the date of the extreme value.
	Order Order `json:"order,omitempty"`
	Limit int   `json:"limit,omitempty"`
	// Position asks for one row of a ranking: 2 for "the second largest".
	Position int `json:"position,omitempty"`

	// Measure is the words that were searched for as the variable.
	Measure string `json:"measure,omitempty"`
	// Confidence is the estimated chance that the first candidate is the measure asked for.
	Confidence float64 `json:"confidence"`
	// Candidates are the nearest variables, best first, also when rigor declines.
	Candidates      []Candidate `json:"candidates"`
	PlaceCandidates []Candidate `json:"place_candidates,omitempty"`

	// Reason and Explanation say why the query cannot be run. Both are empty when it can.
	Reason      Reason `json:"reason,omitempty"`
	Explanation string `json:"explanation,omitempty"`
}

// A Candidate is a variable or place that the words might mean.
type Candidate struct {
	DCID  string  `json:"dcid"`
	Name  string  `json:"name"`
	Score float64 `json:"score"`
}

// A Threshold keeps the values on one side of a figure, or between two.
type Threshold struct {
	Op    string  `json:"op" enum:">,>=,<,<=,between"`
	Value float64 `json:"value"`
	// High is the upper end for "between". Both ends are included.
	High float64 `json:"high,omitempty"`
	// Unit is as the question wrote it, in the spelling of Stated.Unit.
	Unit string `json:"unit,omitempty"`
}

// An Answer is a query with the rows that answer it.
type Answer struct {
	Query Query      `json:"query"`
	Rows  []Evidence `json:"rows"`
	// Reason is empty when the rows answer the query.
	Reason      Reason `json:"reason"`
	Explanation string `json:"explanation,omitempty"`
	// Nearest is the closest figure when the date asked for is not covered. It is not the answer.
	Nearest *Evidence `json:"nearest,omitempty"`
	// Others are further sources' figures for the same place and period.
	Others []Evidence `json:"others,omitempty"`
	// Lacking counts the places asked about that have no figure for the rows' date.
	Lacking int `json:"lacking,omitempty"`
	// Correlation is Pearson's r. The rows then come in pairs: first variable, second variable.
	Correlation *float64 `json:"correlation,omitempty"`
	// Notes are caveats that a reader should see beside the rows.
	Notes []string `json:"notes,omitempty"`
}
