package stat

// A StepKind is one of the things that happen while a text is written and checked.
type StepKind string

// The kinds of step.
const (
	// StepDecode is one request to the writing model, and StepFirstToken the wait for its first text.
	StepDecode     StepKind = "decode"
	StepFirstToken StepKind = "first_token"
	// StepMap reads the text's claims as queries.
	StepMap StepKind = "map"
	// StepPrefetch is a lookup made on the chance that it will be needed.
	StepPrefetch StepKind = "prefetch"
	StepLookup   StepKind = "lookup"
	StepResult   StepKind = "result"
	StepRetry    StepKind = "retry"
	// StepGate is a bare number with the model's confidence in it, whether the gate fired or not.
	StepGate     StepKind = "gate"
	StepRevision StepKind = "revision"
	// StepRows is a wide lookup's rows being shown to the model.
	StepRows   StepKind = "rows"
	StepJudge  StepKind = "judge"
	StepBudget StepKind = "budget"
)

// A Step is one entry of a report's trace.
type Step struct {
	Kind StepKind `json:"kind"`
	// AtMS is when it began, in milliseconds from the start of the work.
	AtMS   float64 `json:"at_ms"`
	TookMS float64 `json:"took_ms"`
	Detail string  `json:"detail,omitempty"`
	Tool   *Tool   `json:"tool,omitempty"`
	Gate   *Gate   `json:"gate,omitempty"`
}

// A Tool is a lookup as a typed call. Its name is the query's template.
type Tool struct {
	Name      Template  `json:"name"`
	Arguments Arguments `json:"arguments"`
}

// Arguments are what a tool is run with. Variables and places are DCIDs.
type Arguments struct {
	Variables   []string `json:"variables,omitempty"`
	Places      []string `json:"places,omitempty"`
	ChildType   string   `json:"child_type,omitempty"`
	Date        string   `json:"date,omitempty"`
	Denominator string   `json:"denominator,omitempty"`
	Order       Order    `json:"order,omitempty"`
	Limit       int      `json:"limit,omitempty"`
}

// A Gate records what was done about a number that the model began without a call.
type Gate struct {
	// Start is where the number, or the call that took its place, begins in the report's text.
	Start int `json:"start"`
	// Confidence is the probability that the model gave the number's first digit.
	Confidence float64 `json:"confidence"`
	Fired      bool    `json:"fired"`
}

// A Replay says how a report's verdicts came out when they were worked out again.
type Replay struct {
	// Live says that the sources were asked again. Otherwise the stored rows were used.
	Live    bool     `json:"live"`
	Changes []Change `json:"changes"`
}

// A Change is a claim whose verdict or official figure is not what was stored. The replayed report has the new ones.
type Change struct {
	// Claim counts from 0.
	Claim    int       `json:"claim"`
	Verdict  Verdict   `json:"verdict"`
	Reason   Reason    `json:"reason"`
	Evidence *Evidence `json:"evidence"`
}
