package prose

import (
	"slices"
	"strings"

	"rigor/internal/quantity"
)

// pairLists gives each figure of "A and B were 5% and 7%" its own item of the list before or after it.
func pairLists(all []*statement) []*statement {
	for from := 0; from < len(all); {
		end := from + 1
		for end < len(all) && continuesList(all[end-1], all[end]) {
			end++
		}
		if end-from > 1 {
			pair(all[from:end])
		}
		from = end
	}
	for i, s := range slices.Backward(all[:max(0, len(all)-1)]) {
		s.borrowPredicate(all[i+1])
	}
	return all
}

func continuesList(before, s *statement) bool {
	bare := !before.tail.any(func(p piece) bool { return p.isDate() || p.locates() || p.isVerb() }) &&
		(!before.tail.named() || before.tail.namesOnly("people"))
	return bare && before.kind == "" && s.kind == "" && len(s.head.solid()) == 0 && len(s.links) > 0 &&
		before.Stated.Direction == s.Stated.Direction &&
		!s.links.any(func(p piece) bool { return !p.is(roleComma, roleAnd) }) &&
		(!s.tail.named() || s.tail.namesOnly("people") || s.tail.any(isRespectively) || s.later.any(isRespectively))
}

func isRespectively(p piece) bool { return p.says("respectively") }

func pair(figures []*statement) {
	first, last := figures[0], figures[len(figures)-1]
	head, tail := first.head, last.tail
	paired := false
	for _, isItem := range []func(piece) bool{piece.isPlace, piece.isDate, piece.isGroup} {
		var items []int
		for _, p := range join(head, tail).only(isItem) {
			items = append(items, p.start)
		}
		if len(items) != len(figures) {
			continue
		}
		for i, s := range figures {
			own := func(p piece) bool { return !isItem(p) && p.role != roleAnd || isItem(p) && p.start == items[i] }
			s.head, s.tail = head.only(own), tail.only(own)
		}
		paired = true
		break
	}
	paired = paired || pairMeasures(figures, head, tail)
	for _, s := range figures {
		s.unpaired, s.credit = !paired, join(first.credit, last.credit)
		if paired && s != last {
			s.shareUnit(last)
		}
	}
}

// pairMeasures splits "Kenya's unemployment and inflation were" at its links.
func pairMeasures(figures []*statement, head, tail pieces) bool {
	verb := head.index(piece.isVerb)
	if verb < 0 {
		return false
	}
	var measures []pieces
	for start, i := 0, 0; i <= verb; i++ {
		if i == verb || head[i].isLink() {
			if name := head[start:i].only(func(p piece) bool { return !p.locates() && !p.isDate() }); name.named() {
				measures = append(measures, name)
			}
			start = i + 1
		}
	}
	// "Birth and death rates" shares a word, which a split would lose.
	if len(measures) != len(figures) || head[:verb].any(piece.isGroup) {
		return false
	}
	shared := head[:verb].only(func(p piece) bool { return p.locates() || p.isDate() })
	if final := measures[len(measures)-1].last(); final.says("rates") {
		shared = append(shared, final)
	}
	for i, s := range figures {
		s.head, s.tail = join(measures[i], shared, head[verb:]), tail
	}
	return true
}

// shareUnit gives the "5" of "5 and 7 percent" the scale and unit of the last figure.
func (s *statement) shareUnit(last *statement) {
	_, unit, worded := strings.Cut(strings.TrimLeft(last.phrase.text, "$€£"), " ")
	if !worded && last.isPercentage() {
		unit = "%"
	}
	if bare := !strings.ContainsAny(s.phrase.text, " ,%"); bare && unit != "" && last.Stated.Hedge == "" && s.Stated.Step <= 1 {
		if stated := quantity.Parse(s.phrase.text + " " + unit); stated.Value != nil {
			s.Stated = stated
		}
	}
}

// borrowPredicate completes the first figure of "22% of adults and 30% of children are obese".
func (s *statement) borrowPredicate(next *statement) {
	verb := next.tail.index(piece.isVerb)
	if s.hasVerb() || s.head.named() || verb < 0 || next.head.hasVerb() || next.head.named() ||
		next.links.has(roleBreak, roleVersus, roleAside) {
		return
	}
	predicate := next.tail[verb:]
	if !s.tail.located() && !s.head.located() {
		predicate = join(next.tail[:verb].only(func(p piece) bool { return p.isPlace() && !p.isNationals() }), predicate)
	}
	s.tail = join(s.tail, predicate)
}
