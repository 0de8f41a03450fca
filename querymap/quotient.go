package querymap

import "rigor/internal/quantity"

// A quotient is how a question asks for one variable to be divided by another.
type quotient struct {
	kind quotientKind
	// numerator and denominator are words. With no denominator, the numerator must make it plain.
	numerator, denominator string
	per                    float64
}

type quotientKind int

const (
	// perHead divides any total by a count that it need not be part of: "GDP per capita".
	perHead quotientKind = iota + 1
	// rate divides a count of events by the population: "theft rate".
	rate
	// share divides a part by its whole.
	share
)

// statedQuotient reads the unit of a figure that is set against a total.
func statedQuotient(unit string) quotient {
	switch u := quantity.ParseUnit(unit); {
	case unit == "%":
		return quotient{kind: share, per: 100}
	case u.Per > 0 && u.PerSymbol == "" && u.Of != "births":
		return quotient{kind: perHead, per: u.Per}
	}
	return quotient{}
}

func askedQuotient(p phrase) quotient {
	for _, read := range []func(phrase) quotient{askedPerHead, askedShare, askedRate} {
		if q := read(p.clone()); q.kind != 0 && q.numerator != "" {
			return q
		}
	}
	return quotient{}
}

// askedPerHead reads "per capita", "per 100,000 people" and "per 1,000 households".
func askedPerHead(p phrase) quotient {
	q := quotient{kind: perHead, per: 1}
	if !p.takeAll("per head") {
		c := p.find("per", 0)
		if !c.found() {
			return quotient{}
		}
		base := phrase{p.Tokens[c.end:]}.String()
		if figures := quantity.Scan(base); len(figures) > 0 && figures[0].Start == 0 && figures[0].Stated.Value != nil {
			q.per, base = *figures[0].Stated.Value, base[figures[0].End:]
		} else if scaled := quantity.Parse("1 " + p.Word(c.end)).Value; scaled != nil && *scaled > 1 {
			q.per, base = *scaled, phrase{p.Tokens[c.end+1:]}.String() // "Per million".
		}
		if rest := newPhrase(base).rest(); !rest.is("everyone") {
			q.denominator = rest.String()
		}
		if q.per < 1 || words("times").Has(q.denominator) {
			return quotient{}
		}
		p.take(c.first, len(p.Tokens))
	}
	p.takeAll("rates")
	q.numerator = p.rest().String()
	return q
}

func askedRate(p phrase) quotient {
	if !p.takeAll("rates") {
		return quotient{}
	}
	return quotient{kind: rate, numerator: p.rest().String(), per: ratePer}
}

// askedShare reads "share of women who are Hispanic", "veterans as a share of adults" and "percent Hispanic".
func askedShare(p phrase) quotient {
	c := p.find("shares", 0)
	if !c.found() {
		return quotient{}
	}
	q := quotient{kind: share, per: 100}
	before, after := p.part(0, c.first), p.part(c.end, len(p.Tokens))
	if before.Word(len(before.Tokens)-1) == "as" {
		before = before.part(0, len(before.Tokens)-1)
	}
	switch part := after.find("parts", 1); {
	case len(before.Tokens) > 0:
		q.numerator, q.denominator = before.String(), after.String()
	case part.found() && after.part(part.first, len(after.Tokens)).is("everyone"):
		q.numerator, q.denominator = after.part(0, part.first).String(), "people" // "Share of women in the population".
	case part.found():
		q.numerator, q.denominator = after.String(), after.part(0, part.first).String()
	default:
		q.numerator = after.String()
	}
	return q
}
