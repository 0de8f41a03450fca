package prose

import (
	"slices"
	"strings"

	"rigor/internal/quantity"
)

// phrase writes the measure as the variable search takes it.
func (m measure) phrase(f *figure) string {
	words := m.inOrder(f)
	inYears := quantity.StatedUnit(f.Stated).Dimension == quantity.Duration
	switch {
	case inYears && words.namesOnly("typical person") && words.says("typical", "median") && !words.has(roleLive):
		return "median age"
	case words.any(expectsToLive), inYears && m.head.solid().last().role == roleLive && words.says("average"):
		words = join(pieces{literal("life expectancy")}, words.only(func(p piece) bool {
			return !expectsToLive(p) && p.role != roleLive && !p.in("newborn") && !p.isNationals()
		}))
	}
	name := spell(words)
	if plain, ok := literal(name).meaning("plain names"); ok {
		name = plain
	} else if m.isFertility(name, f) {
		name = "fertility rate"
	}
	return strings.TrimSpace(name + " " + spell(m.unit))
}

// inOrder turns the clause into a noun phrase: "5% of adults have asthma" is "percent of adults with asthma".
func (m measure) inOrder(f *figure) pieces {
	head, noun, predicate := m.head, m.noun, slices.Clone(m.predicate)
	share := f.isPercentage() && f.Stated.Direction == "" && f.kind == ""
	if share && noun.named() && (noun.solid().at(0).says("of") || f.Fraction) {
		// "Spent 5% of GDP on schools" is spending on schools, as a share of GDP.
		if on := noun.index(func(p piece) bool { return p.says("on") }); on > 0 && head.named() {
			head, noun = join(head, noun[on:]), noun[:on]
		}
		for head.solid().last().role == rolePrep {
			head = head[:len(head)-1]
		}
		noun = join(pieces{literal("percent of")}, noun[max(0, noun.index(piece.names)):])
	}
	if has := predicate.find(roleHave); has >= 0 && !predicate.has(roleNot) && !predicate[has].in("denials") {
		predicate[has] = literal("with")
	}
	return join(head, noun, predicate)
}

// unitWords returns the part of a figure's phrase that says what it is divided by, or in what prices it is.
func (r *reader) unitWords(f *figure) pieces {
	after := strings.TrimSpace(r.text[min(f.End, f.PhraseEnd):f.PhraseEnd])
	var words pieces
	if unit := quantity.StatedUnit(f.Stated); !f.Fraction && (unit.Per != 0 || strings.Contains(after, " of ")) {
		// The unit's own name is no part of the measure's.
		if name, rest, _ := strings.Cut(strings.TrimPrefix(after, "metric "), " "); unit.Symbol != "" && name != "per" && name != "a" {
			after = rest
		}
		words = append(words, literal(after))
	}
	if unit := quantity.StatedUnit(f.Stated); unit.Dimension == quantity.Area && unit.Per == 0 {
		words = append(words, literal("(sq km)"))
	}
	if prices, ok := priceWords[string(f.Stated.Prices)]; ok {
		words = append(words, literal(prices))
	}
	return words
}

var priceWords = map[string]string{"ppp": "PPP", "constant": "constant prices"}

func expectsToLive(p piece) bool { return p.role == roleVerb && strings.HasSuffix(p.text, "to live") }

// isFertility reports whether the figure is a number of children a woman, which news copy also calls the birth rate.
func (m measure) isFertility(name string, f *figure) bool {
	const leastBirthRate, mostChildren = 4, 9
	if f.Stated.Value == nil || f.Stated.Unit != "" {
		return false
	}
	mothers := m.head.says("woman", "women") && m.noun.named()
	return literal(name).in("birth rate") && *f.Stated.Value < leastBirthRate ||
		mothers && m.all().namesOnly("childbearing") && *f.Stated.Value < mostChildren
}

// base returns what a percentage is said to be of, where that is no group of people: "percent of GDP".
func (m measure) base(f *figure) string {
	noun := m.noun
	if end := noun.index(func(p piece) bool { return p.says("on") || p.isLink() }); end >= 0 {
		noun = noun[:end]
	}
	if !f.isPercentage() || !noun.solid().at(0).says("of") || !noun.named() || noun.any(piece.isGroup) || noun.namesOnly("people") {
		return ""
	}
	return "percent of " + spell(noun)
}

// spell writes the words that name something, with the small words between them.
func spell(ps pieces) string {
	var b strings.Builder
	var pending pieces
	end := -1
	write := func(p piece, text string) {
		if b.Len() > 0 && (p.start != end || p.start == 0) && text != ")" {
			b.WriteByte(' ')
		}
		b.WriteString(text)
		end = p.end
	}
	for i, p := range ps {
		text := p.text
		switch {
		case p.isNationals():
			text = "people"
		case p.role == roleLive && ps[i+1:].named():
			text = "living"
		case p.role == roleNot && !ps[i+1:].named():
			continue
		case p.role == roleNot, p.in("denials") && ps[i+1:].named() && ps[:i].named():
			text = "not"
		case p.names(), p.role == roleWord:
		case p.role == rolePrep && !p.says("that", "than") || p.isLink():
			pending = append(pending[:0], p)
			continue
		case p.is(roleFiller, roleSource) || p.possessive && !p.isDate():
			continue
		default:
			pending = pending[:0]
			continue
		}
		if len(pending) > 0 && b.Len() > 0 {
			write(pending[0], pending[0].text)
		}
		pending = pending[:0]
		write(p, text)
	}
	return strings.TrimSpace(strings.ReplaceAll(b.String(), "()", ""))
}
