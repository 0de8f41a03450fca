package stat

import (
	"context"
	"strings"
	"time"
)

// An Origin says how rows reached rigor.
type Origin string

// Rows of any other origin supersede the snapshot's for the same variable, place and period.
const (
	OriginSnapshot Origin = "snapshot"
	OriginImport   Origin = "import"
	OriginLive     Origin = "live"
	OriginSync     Origin = "sync"
)

// A Basis says over what stretch a rate of change is counted, where its period alone does not.
type Basis string

// The bases that news copy tells apart.
const (
	BasisTwelveMonth Basis = "twelve_month"
	BasisMonthly     Basis = "monthly"
	BasisAnnualised  Basis = "annualised"
	BasisFiscalYear  Basis = "fiscal_year"
)

// A Facet is one source and method for a variable.
type Facet struct {
	Source string `json:"source"`
	URL    string `json:"url"`
	Unit   string `json:"unit"`
	// UnitLabel is Unit as a reader would write it, where an imported list of units gives that.
	UnitLabel string `json:"unit_label,omitempty"`
	// ScalingFactor is already applied: 34 with factor 100 is 34%.
	ScalingFactor string `json:"scaling_factor,omitempty"`
	Method        string `json:"measurement_method,omitempty"`
	// Period is the ISO 8601 duration that one point covers. It is often absent on yearly data.
	Period  string `json:"observation_period,omitempty"`
	Basis   Basis  `json:"basis,omitempty"`
	Licence string `json:"licence,omitempty"`
	// Edition says which release the rows come from, and through whom.
	Edition string `json:"edition,omitempty"`
	// Derivation says how rigor computed rows that the source did not publish.
	Derivation string `json:"derivation,omitempty"`
	// Margin is how far later revisions may have moved a value, as a share of it.
	Margin float64 `json:"margin,omitempty"`
	// MarginFloor is the least such margin, in the series' unit, for values near zero.
	MarginFloor float64 `json:"margin_floor,omitempty"`
	Origin      Origin  `json:"origin,omitempty"`
}

// A Point is one observation. Its date is YYYY, YYYY-MM or YYYY-MM-DD.
type Point struct {
	Date  string  `json:"date"`
	Value float64 `json:"value"`
}

// A Series holds one facet's points for a variable and a place, oldest first.
// Sources share their slices: treat a series as read-only.
type Series struct {
	Variable    Ref
	Place       Ref
	Facet       Facet
	Points      []Point
	RetrievedAt time.Time
	// Link is a page that shows exactly this series, where there is one.
	Link string
	// Inputs are the series that a derived one was computed from.
	Inputs []Series
}

// Evidence cites one of the series' points, with the input rows of its period.
func (s Series) Evidence(p Point) Evidence {
	e := Evidence{
		Variable: s.Variable.DCID, VariableName: s.Variable.Name,
		Place: s.Place.DCID, PlaceName: s.Place.Name,
		Date: p.Date, Value: p.Value, Facet: s.Facet, RetrievedAt: s.RetrievedAt,
	}
	if s.Link != "" {
		e.URL, e.SourceURL = s.Link, s.Facet.URL
	}
	for _, input := range s.Inputs {
		for _, row := range input.Points {
			if strings.HasPrefix(row.Date, p.Date) {
				e.Inputs = append(e.Inputs, input.Evidence(row))
			}
		}
	}
	return e
}

// Evidence is one official figure and where it comes from.
type Evidence struct {
	Variable     string  `json:"variable"`
	VariableName string  `json:"variable_name,omitempty"`
	Place        string  `json:"place"`
	PlaceName    string  `json:"place_name,omitempty"`
	Date         string  `json:"date"`
	Value        float64 `json:"value"`
	Facet
	// SourceURL is the publisher's page, where URL leads to the series on Data Commons instead.
	SourceURL   string    `json:"source_url,omitempty"`
	RetrievedAt time.Time `json:"retrieved_at"`
	// Inputs are the rows behind a derived value: a share, a change, a rank.
	Inputs []Evidence `json:"inputs,omitempty"`
}

// A Key asks for one variable of one place.
type Key struct {
	Variable string
	Place    string
}

// Found is what the sources hold for a key or a query. No series and no error means "no data".
// Series beside an error come from the sources that did answer.
type Found struct {
	Series []Series
	Err    error
}

// A Source looks up observations. It is safe for concurrent use.
type Source interface {
	// Observe returns one result for each key, in the keys' order.
	Observe(ctx context.Context, keys []Key) []Found
}
