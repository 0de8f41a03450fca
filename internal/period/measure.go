package period

import "strings"

// lookBack is how many tokens before a date can say what it is about.
const lookBack = 14

// isAmount reports whether the four digits from i to end count or price something.
func (r reader) isAmount(i, end int, bound string) bool {
	inTime := bound != "" && bound != "between" && bound != "from" && !strings.Contains(" over by at for within to ", " "+r.Word(i-1)+" ")
	switch {
	case words("before amounts").Precedes(r.Tokens, i):
		return true
	case words("after amounts").Starts(r.Tokens, end):
		// "In 2020 prices rose" opens with its date.
		return !inTime || r.At(i-2).IsWord() || r.Word(end) != "prices" && r.Word(end) != "per"
	case inTime:
		return (r.Word(i-2) == "1" || r.Word(i-2) == "one") && words("counted").Starts(r.Tokens, end)
	}
	return r.Word(i-1) == "over" && strings.HasSuffix(r.Word(i), "00") || words("counted").Starts(r.Tokens, end) ||
		r.joinsAmount(i-1, i-2) || r.joinsAmount(end, r.skip(end+1, "$")) && len(r.Word(end+1)) >= len("2499")
}

// joinsAmount reports whether a range word at link leads to a number that is no year.
func (r reader) joinsAmount(link, other int) bool {
	word := r.Word(link)
	return (word == "to" || word == "-" || word == "and" && r.Word(link-2) == "between") && r.At(other).IsNumber() && !isYear(r.Word(other))
}

// countsSomething reports whether the number before i is followed by its unit.
func (r reader) countsSomething(i int) bool {
	return words("after amounts").Starts(r.Tokens, i) || words("counted").Starts(r.Tokens, i)
}

// describesMeasure reports whether a date that starts at i picks out the things counted, as in
// "homes built before 1939".
func (r reader) describesMeasure(i int, m Mention) bool {
	return m.Anchor == Absolute && m.Span.From+m.Span.To != "" &&
		(words("describes").Precedes(r.Tokens, i) || !m.Span.Single() && words("describes by range").Precedes(r.Tokens, i))
}

// isStatus reports whether the word after "now" or "currently" makes a status of it: "now married".
func (r reader) isStatus(i int) bool {
	return words("statuses").Starts(r.Tokens, i)
}

// recently reports whether a word of the list comes shortly before i, in the same sentence.
func (r reader) recently(list string, i int) bool {
	for at := i - 1; at >= max(0, i-lookBack); at-- {
		if r.Word(at) == "." && len(r.Word(at-1)) > 1 {
			break
		}
		if words(list).Has(r.Word(at)) {
			return true
		}
	}
	return false
}
