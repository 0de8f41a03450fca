package meaning

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An item is a word, a number or a sign, and later the meaning that the lexicon gives it.
type item struct {
	key string
	// text is what was written.
	text string
	// bounds is set on a number, and on a band read from several items.
	bounds *Band
	// aside is set within parentheses.
	aside bool
	// listed is set on both sides of "and" or "or".
	listed bool
	link
}

// join returns the two texts as one. Items that came of one wording share its text, which is given once.
func join(text, next string) string {
	if strings.HasSuffix(" "+text, " "+next) {
		return text
	}
	if strings.HasPrefix(next, text+" ") {
		return next
	}
	return text + " " + next
}

// A link records the small words that came before an item.
type link struct {
	// apart is set after any of them, and joined after "and", "or" or a comma.
	apart, joined bool
	// either is set after "or", which a negation reaches across.
	either bool
	// clause is set after "who", "with" or the like, and relative right after "who" or "that".
	clause, relative bool
}

const signs = "%$+&/<>=;≥≤"

// split cuts text into lower-case words, numbers and the signs that carry meaning.
// In an identifier every capital starts a word.
func split(text string, identifier bool) []item {
	items := make([]item, 0, len(text)/5+1)
	depth := 0
	add := func(key, text string) { items = append(items, item{key: key, text: text, aside: depth > 0}) }
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case unicode.IsLetter(r):
			size = wordLength(text[at:], identifier)
			word := text[at : at+size]
			if rest := text[at+size:]; strings.HasSuffix(word, "n") && (strings.HasPrefix(rest, "'t") || strings.HasPrefix(rest, "’t")) {
				add("not", "not")
				size += strings.IndexByte(rest, 't') + 1
			} else {
				add(strings.ToLower(word), word)
			}
		case isDigit(text, at):
			size = numberLength(text[at:])
			add(strings.ReplaceAll(text[at:at+size], ",", ""), text[at:at+size])
		case r == '₂' || r == '²':
			add("2", "2")
		case r == '(':
			depth++
		case r == ')':
			depth = max(0, depth-1)
		case r == ',' || r == ':':
			add(";", "")
		case r == '_' && identifier:
			add("_", "")
		case (r == '-' || r == '–') && joinsNumbers(text, at, size):
			add("to", "to")
		case strings.ContainsRune(signs, r):
			add(string(r), string(r))
		}
		at += size
	}
	return items
}

func wordLength(text string, identifier bool) int {
	lower, upper := 0, 0
	for at, r := range text {
		switch {
		case !unicode.IsLetter(r):
			return at
		case !unicode.IsUpper(r):
			if identifier && upper > 1 {
				_, last := utf8.DecodeLastRuneInString(text[:at])
				return at - last // The capital that ends an acronym starts the next word.
			}
			lower, upper = lower+1, 0
		case lower >= 3 || identifier && lower > 0: // "PhD" and "kWh" are one word in prose.
			return at
		default:
			upper++
		}
	}
	return len(text)
}

func numberLength(text string) int {
	at := 0
	for isDigit(text, at) {
		at++
		thousands := strings.HasPrefix(text[at:], ",") && isDigit(text, at+1) && isDigit(text, at+2) && isDigit(text, at+3) && !isDigit(text, at+4)
		if thousands || strings.HasPrefix(text[at:], ".") && isDigit(text, at+1) {
			at++
		}
	}
	return at
}

// joinsNumbers reports whether the dash at the offset makes a range, as in "15-24" or "$5 - $9".
func joinsNumbers(text string, at, size int) bool {
	before := strings.TrimRight(text[:at], " k")
	return isDigit(before, len(before)-1) && isDigit(strings.TrimLeft(text[at+size:], " $"), 0)
}

func isDigit(text string, at int) bool {
	return at >= 0 && at < len(text) && text[at] >= '0' && text[at] <= '9'
}

func numberOf(key string) (float64, bool) {
	if !isDigit(key, 0) {
		return 0, false
	}
	n, err := strconv.ParseFloat(key, 64)
	return n, err == nil
}
