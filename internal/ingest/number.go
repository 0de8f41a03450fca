package ingest

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// A habit is a way of writing that a file keeps to, such as its decimal mark. Some cells can be
// read two ways, so it is learnt from those that cannot.
type habit struct {
	style style
	// example is the cell that showed the style.
	example string
}

type style string

const (
	decimalPoint style = "a decimal point"
	decimalComma style = "a decimal comma"
	dayFirst     style = "the day first"
	monthFirst   style = "the month first"
)

// learn notes a cell that can only be read in one style, and refuses a second style.
func (h *habit) learn(s style, cell string) error {
	switch h.style {
	case "":
		*h = habit{s, cell}
	case s:
	default:
		return invalid("%s is written with %s, but %s with %s: keep to one way", quoted(cell), s, quoted(h.example), h.style)
	}
	return nil
}

// An ambiguity refuses a cell that cannot be read until a habit is known.
type ambiguity struct{ error }

func (a ambiguity) Unwrap() error { return a.error }

func isAmbiguous(err error) bool {
	_, ambiguous := errors.AsType[ambiguity](err)
	return ambiguous
}

// isMissing knows Data Commons' markers for "no value", the World Bank's, Eurostat's and Excel's.
func isMissing(cell string) bool {
	if cell != "" && isDigits(cell[:1]) {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "nan", "n/a", "n.a.", "#n/a", "-", "–", "—", "nil", "none", "null", "..", "...", "…", ":":
		return true
	}
	return false
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func isPlainDecimal(text string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	return isDigits(whole) && isDigits(fraction)
}

// numberIn matches an unsigned number in each style. Groups are of three, or Indian ones of two.
var numberIn = sync.OnceValue(func() map[style]*regexp.Regexp {
	pattern := func(group, mark string) *regexp.Regexp {
		whole := `\d+|[1-9]\d{0,2}(G\d{3})+|[1-9]\d?(G\d\d)+G\d{3}|[1-9]\d{0,2}([ '’]\d{3})+`
		return regexp.MustCompile(`^((` + strings.ReplaceAll(whole, "G", group) + `)(` + mark + `\d*)?|` + mark + `\d+)([eE][-+]?\d+)?$`)
	}
	return map[style]*regexp.Regexp{decimalPoint: pattern(`,`, `\.`), decimalComma: pattern(`\.`, `,`)}
})

// parseNumber reads a clean cell, in the decimal mark that the file has shown or now shows.
func parseNumber(cell string, mark *habit) (float64, error) {
	plain := cell
	if whole, fraction, pointed := strings.Cut(strings.TrimPrefix(cell, "-"), "."); !isDigits(whole) ||
		(pointed && (mark.style != decimalPoint || !isDigits(fraction))) {
		var err error
		if plain, err = plainNumber(cell, mark); err != nil {
			return 0, err
		}
	}
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil || math.IsInf(value, 0) {
		return 0, invalid("the value %s is too large", quoted(cell))
	}
	return value, nil
}

// plainNumber respells a number with a leading sign, no grouping and a decimal point.
func plainNumber(cell string, mark *habit) (string, error) {
	sign, digits := cutSign(strings.ReplaceAll(width.Fold.String(cell), "−", "-"))
	byPoint, byComma := numberIn()[decimalPoint].MatchString(digits), numberIn()[decimalComma].MatchString(digits)
	var err error
	switch {
	case !byPoint && !byComma:
		err = notANumber(cell)
	case !byComma:
		err = mark.learn(decimalPoint, cell)
	case !byPoint:
		err = mark.learn(decimalComma, cell)
	case mark.style == "" && strings.ContainsAny(digits, ".,"):
		err = ambiguity{invalid("the value %s may have decimals or a thousands separator, and no other value shows which: "+
			"save numbers without thousands separators, with a decimal point and commas between the columns", quoted(cell))}
	}
	return sign + strings.Map(func(r rune) rune {
		switch {
		case r == ',' && mark.style == decimalComma, r == '.' && mark.style != decimalComma:
			return '.'
		case strings.ContainsRune(",. '’", r):
			return -1
		}
		return r
	}, digits), err
}

func notANumber(cell string) error {
	if strings.HasPrefix(cell, "=") {
		return invalid("the formula %s has no saved result: open the file in a spreadsheet program and save it again", quoted(cell))
	}
	return invalid("the value %s is not a finite number: write digits only, or leave the cell empty where there is no value", quoted(cell))
}

// cutSign also knows accountants' negatives: (12) and 12-.
func cutSign(number string) (sign, digits string) {
	switch {
	case strings.HasPrefix(number, "-"):
		return "-", number[1:]
	case strings.HasSuffix(number, "-"):
		return "-", number[:len(number)-1]
	case strings.HasPrefix(number, "(") && strings.HasSuffix(number, ")"):
		return "-", number[1 : len(number)-1]
	}
	return "", strings.TrimPrefix(number, "+")
}
