package quantity

import (
	"math"

	"rigor/stat"
)

// unitNameAt reads a unit's name into u, and returns the index after it: i where there is none.
// Where a "$" stood before the figure, only a currency can follow, and it says which dollars they are.
func (s *scanner) unitNameAt(u *Unit, i int) int {
	prices, n := s.words.prices.after(s.tokens, i)
	at := i + n
	if n > 0 && s.yearAt(at) {
		at++
	}
	symbol, n := s.words.unit.after(s.tokens, at)
	named := s.words.unitOf(symbol)
	sign := s.at(at+n-1).kind == kindSymbol && named.Dimension == Money
	if n == 0 {
		return i
	}
	switch written := s.text[s.at(at).start:s.at(at).end]; {
	case named.Dimension != Money && (at > i || u.Symbol != ""), written == "G":
		return i
	case written == "MT" && s.words.scale.precedes(s.tokens, at):
		named = s.words.unitOf("t")
	case written == "MT": // Metric tons or megatonnes, so it converts to neither.
		named = Unit{Dimension: "MT", Symbol: written}
	case sign && s.at(at+n).kind == kindDigits && s.touches(at+n) && !s.touches(at) && i > 0 && !s.yearAt(at+n):
		return i // The "$" of "in 3 $5 bills" belongs to the next figure.
	case s.at(at).text == "pounds" && n == 1 && u.Symbol == "" && (s.at(at+1).text == "of" || s.at(at+1).text == "per"):
		named = s.words.unitOf("lb")
	case symbol == "USD" && u.Symbol != "":
		return at + n
	}
	u.Dimension, u.Symbol = named.Dimension, named.Symbol
	u.addPrices(named.Prices)
	u.addPrices(stat.Prices(prices))
	return at + n
}

func (s *scanner) yearAt(i int) bool {
	return s.at(i).kind == kindDigits && numeral{digits: s.at(i).text}.yearLike()
}

// qualifiersAt reads a denominator and the prices that money is in, and returns the index after them.
func (s *scanner) qualifiersAt(u *Unit, i int) int {
	if u.Dimension == Ratio || u.Dimension == Points {
		return i
	}
	if u.Symbol == "" {
		u.Of, _ = s.words.people.after(s.tokens, i)
		if s.at(i).text == "population" { // "the 2019 population"
			u.Of = ""
		}
	}
	end := s.denominatorAt(u, i)
	if u.Dimension == Money {
		end = s.pricesAt(u, end)
	}
	if u.Per != 0 && u.Symbol == "" {
		u.Dimension = Count
		if u.PerSymbol == perHead {
			u.Dimension = Ratio
		}
	}
	return end
}

// denominatorAt reads "new cases per 100,000 people", "of CO2 per head", "/km2" and "a day".
// "Per year" is passed over: a yearly series does not say it.
func (s *scanner) denominatorAt(u *Unit, i int) int {
	const mostNouns = 5
	at := i
	for at < i+mostNouns && s.at(at).kind == kindWord && !s.words.per.starts(s.tokens, at) &&
		!s.words.stop.starts(s.tokens, at) && !s.words.outOf.starts(s.tokens, at) && !s.words.number.starts(s.tokens, at) {
		at++
	}
	if _, n := s.words.yearly.after(s.tokens, at); n > 0 {
		if at += n; !s.words.per.starts(s.tokens, at) {
			return i
		}
	}
	if whole, end := s.outOfAt(at); end > at && u.Symbol == "" && whole >= 100 && whole == math.Pow10(int(math.Round(math.Log10(whole)))) {
		u.Per = whole
		return s.headsAt(u, end)
	}
	_, n := s.words.per.after(s.tokens, at)
	article := s.at(at).text == "a" || s.at(at).text == "an"
	if n == 0 && !article {
		return i
	}
	read := *u
	if end := s.divisorAt(&read, at+max(n, 1), s.at(at).text == "per"); end > 0 && (!article || s.isRatePer(read, end)) {
		*u = read
		return end
	}
	return i
}

// isRatePer tells "$2 a day" from "5 million a month earlier" and "3 a thousand miles away".
func (s *scanner) isRatePer(u Unit, end int) bool {
	switch s.at(end).text {
	case "ago", "earlier", "later", "before", "after":
		return false
	}
	return u.Per == 1 && u.PerSymbol != "years" && (u.PerSymbol != perHead || u.Symbol != "")
}

// divisorAt reads what follows "per", and returns the index after it, or 0. Only after the word
// "per" itself is any noun taken for a divisor.
func (s *scanner) divisorAt(u *Unit, i int, anyNoun bool) int {
	u.Per, u.Of = 1, ""
	n, at := s.numeralAt(i)
	if at > i {
		u.Per = n.value()
	}
	power, length := s.words.scale.number(s.tokens, at)
	if length == 0 && at > i && s.touches(at) {
		power, length = s.words.letterScale.number(s.tokens, at)
	}
	u.Per, at = u.Per*math.Pow10(power), at+length
	if u.Per == 0 || math.IsInf(u.Per, 0) || !anyNoun && at > i && (u.Per < 100 || n.yearLike()) {
		return 0
	}
	if symbol, length := s.words.unit.after(s.tokens, at); length > 0 {
		u.PerSymbol = symbol
		return at + length
	}
	switch end := s.headsAt(u, at); {
	case end > i:
		return end
	case anyNoun && s.at(at).kind == kindWord && !s.words.stop.starts(s.tokens, at):
		u.PerSymbol = s.at(at).text
		return at + 1
	}
	return 0
}

func (s *scanner) headsAt(u *Unit, i int) int {
	of, n := s.words.people.after(s.tokens, i)
	u.Of = of
	return i + n
}

// pricesAt reads "(PPP)", "in real terms" and "in 2015 dollars" after a sum of money.
func (s *scanner) pricesAt(u *Unit, i int) int {
	at := i
	opened := s.at(at).text == "("
	if opened {
		at++
	}
	prices, n := s.words.prices.after(s.tokens, at)
	if n == 1 && !opened && prices != string(stat.PricesPPP) {
		return i // "$5 billion current account deficit"
	}
	if n == 0 && (s.at(at).text == "in" || s.at(at).text == "at") {
		at++
		prices, n = s.words.prices.after(s.tokens, at)
		if !s.moneyAt(at+n) && (!s.yearAt(at+n) || !s.moneyAt(at+n+1) && s.at(at+n+1).text != "prices") {
			return i
		}
	}
	if at += n; s.yearAt(at) && (s.moneyAt(at+1) || s.at(at+1).text == "prices") {
		if at++; prices == "" {
			prices = string(stat.PricesConstant)
		}
	}
	if symbol, n := s.words.unit.after(s.tokens, at); s.moneyAt(at) {
		u.addPrices(s.words.unitOf(symbol).Prices)
		at += n
	} else if s.at(at).text == "prices" {
		at++
	}
	if u.addPrices(stat.Prices(prices)); prices == "" || opened && s.at(at).text != ")" {
		return i
	}
	if opened {
		at++
	}
	return at
}
