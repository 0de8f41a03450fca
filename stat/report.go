package stat

import "time"

// An Excerpt is a stretch of a text. Start and End count Unicode code points.
type Excerpt struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// A Kind is what a claim asserts of its measure.
type Kind string

// The kinds of claim.
const (
	KindLevel      Kind = "level"
	KindChange     Kind = "change"
	KindRank       Kind = "rank"
	KindComparison Kind = "comparison"
)

// A Stance is set on a figure that the writer does not assert. Such a figure is never rewritten.
type Stance string

// The stances.
const (
	StanceQuoted   Stance = "quoted"
	StanceDenied   Stance = "denied"
	StanceForecast Stance = "forecast"
)

// A ClaimOrigin says who picked a figure out as a statistic.
type ClaimOrigin string

// A call that the model wrote unasked, one that the gate made it write, or the claim finder.
const (
	FromModel  ClaimOrigin = "model"
	FromGate   ClaimOrigin = "gate"
	FromFinder ClaimOrigin = "finder"
)

// A Caveat is something that the words leave open, which can keep a claim from being contradicted.
type Caveat string

// The caveats.
const (
	// CaveatPast marks a figure in the past tense with no date: it may be true of any period.
	CaveatPast Caveat = "past"
	// CaveatPart marks a count that may be of one event or group, and not of the whole place.
	CaveatPart Caveat = "part"
	// CaveatPeak marks a high, a low or a part of a year, which a figure for the whole period cannot refute.
	CaveatPeak Caveat = "peak"
	// CaveatMoment marks a level that was reached in a year, which may be that of one month.
	CaveatMoment Caveat = "moment"
	// CaveatRose and CaveatFell mark a level that is said to be the end of a rise or of a fall.
	CaveatRose Caveat = "rose"
	CaveatFell Caveat = "fell"
	// CaveatPlace marks a figure whose place was carried or chosen, when another was also in play.
	CaveatPlace Caveat = "place"
	// CaveatDate marks a figure whose date was carried or inferred, where the text may have moved on in time.
	CaveatDate Caveat = "date"
	// CaveatRow marks a bare run of words and a figure, which may be a row of a table that has lost its headings.
	CaveatRow Caveat = "row"
)

const (
	// UnitTimes is the unit of a multiple: "doubled" is 2 times.
	UnitTimes = "times"
	// UnitRank is the unit of a place in a ranking.
	UnitRank = "rank"
)

// A Claim is one statistic of a text, with its verdict.
//
// A change has the template "change", and its date is the period or the span that it covers. A rank
// has "rank_places", and a comparison "compare", with the order in which its two places are said to stand.
type Claim struct {
	// Excerpt is the figure as written, without its hedge.
	Excerpt
	// Phrase is the figure with its hedge and unit: what a suggestion replaces.
	Phrase   Excerpt     `json:"phrase"`
	Question string      `json:"question"`
	Kind     Kind        `json:"kind"`
	Stance   Stance      `json:"stance,omitempty"`
	Origin   ClaimOrigin `json:"origin"`
	Stated   Stated      `json:"stated"`
	Query    Query       `json:"query"`
	// Subject is the place that a rank is claimed for; the query's is the place that it is ranked in.
	Subject *Ref `json:"subject,omitempty"`
	// Compounded says that a change is what the yearly growth rates among the variables add up to.
	Compounded bool     `json:"compounded,omitempty"`
	Caveats    []Caveat `json:"caveats,omitempty"`
	Judgement
	// Revision is what stands for Phrase in the checked text, where that was changed.
	Revision *Excerpt `json:"revision,omitempty"`
	// Corrections are the changes that people made to the match, oldest first.
	Corrections []Correction `json:"corrections,omitempty"`
	// AfterCorrection says that the model wrote the claim after rigor had put an earlier figure right.
	AfterCorrection bool `json:"after_correction"`
	// Table is the one of the report's tables, counted from 1, that the claim cites or asked for.
	Table int `json:"table,omitempty"`
	// Decision is how a person settled an unverified claim. The verdict stays as the data left it.
	Decision *Decision `json:"decision,omitempty"`
}

// A Decision is a person's own verdict on a claim.
type Decision struct {
	Verdict Verdict   `json:"verdict"`
	Note    string    `json:"note,omitempty"`
	By      string    `json:"by"`
	At      time.Time `json:"at"`
}

// A Table is the result of a wide lookup.
type Table struct {
	Question string `json:"question"`
	Answer
}

// An Opinion is what a judging model made of a statement. It is never a verdict.
type Opinion string

// The opinions.
const (
	Supported Opinion = "supported"
	Refuted   Opinion = "refuted"
	Undecided Opinion = "undecided"
	Unjudged  Opinion = "unchecked"
)

// A Statement is a part of an answer that arithmetic cannot settle.
type Statement struct {
	Excerpt
	Opinion Opinion `json:"opinion"`
	// Judge names the model whose opinion it is.
	Judge string `json:"judge,omitempty"`
	// Why says what kept a statement from being judged.
	Why string `json:"why,omitempty"`
}

// A Correction records that a person chose another variable, place or date for a claim.
type Correction struct {
	By string    `json:"by"`
	At time.Time `json:"at"`
	// The match and its verdict before the change.
	Variables []Ref   `json:"variables"`
	Places    []Ref   `json:"places"`
	Date      string  `json:"date"`
	Verdict   Verdict `json:"verdict"`
	Reason    Reason  `json:"reason"`
}

// Unchecked is a number that was not taken for a statistic.
type Unchecked struct {
	Excerpt
	Why string `json:"why,omitempty"`
}

// A Status says whether a report covers all that it set out to.
type Status string

// The statuses.
const (
	Complete Status = "complete"
	Partial  Status = "partial"
)

// The ways in which an answer is decoded.
const (
	// Interleaved answers went on from each corrected figure.
	Interleaved = "interleaved"
	// OnePass answers were written without a pause, and checked alongside.
	OnePass = "one_pass"
)

// A Report is a text with every claim in it checked.
type Report struct {
	// ID is empty for a draft that was not kept.
	ID     string `json:"id"`
	Owner  string `json:"owner"`
	Status Status `json:"status"`
	// Gaps say what a partial report lacks.
	Gaps      []string  `json:"gaps,omitempty"`
	CheckedAt time.Time `json:"checked_at"`
	// AsOf is the day (YYYY-MM-DD) that relative dates count from.
	AsOf string `json:"as_of"`

	// Question, Mode, Model and Decoding are set on a model's answer.
	Question string `json:"question,omitempty"`
	Mode     string `json:"mode,omitempty"`
	Model    string `json:"model,omitempty"`
	Decoding string `json:"decoding,omitempty"`
	// Unrevised says that the checked text was to be left as the model wrote it.
	Unrevised bool `json:"unrevised,omitempty"`

	// Text is what was written, without markup; CheckedText is the corrected version.
	Text        string      `json:"text"`
	CheckedText string      `json:"checked_text"`
	Claims      []Claim     `json:"claims"`
	Unchecked   []Unchecked `json:"unchecked"`
	Tolerances  Tolerances  `json:"tolerances"`

	// Transcript is an answer as the model last saw it: with its calls, revised values and injected rows.
	Transcript string      `json:"transcript,omitempty"`
	Tables     []Table     `json:"tables,omitempty"`
	Statements []Statement `json:"statements,omitempty"`
	Trace      []Step      `json:"trace,omitempty"`
	// Replay is set on a replayed report, which is not stored.
	Replay *Replay `json:"replay,omitempty"`
	// Tape holds every series behind the verdicts, for a replay. It is stored, and never sent.
	Tape []byte `json:"-"`
}

// A Tally counts claims by verdict.
type Tally struct {
	Verified     int `json:"verified"`
	Contradicted int `json:"contradicted"`
	Unverified   int `json:"unverified"`
}

// Tally counts the report's claims.
func (r Report) Tally() Tally {
	var t Tally
	for _, c := range r.Claims {
		switch c.Verdict {
		case Verified:
			t.Verified++
		case Contradicted:
			t.Contradicted++
		case Unverified:
			t.Unverified++
		}
	}
	return t
}

// A Summary is a report's line in the history.
type Summary struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Asked     bool      `json:"asked"`
	CheckedAt time.Time `json:"checked_at"`
	Tally
}
