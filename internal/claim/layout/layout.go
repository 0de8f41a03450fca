// Package layout splits plain text or Markdown into headings, paragraphs, list items, tables and sentences.
package layout

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Range is a stretch of a text, in bytes.
type Range struct{ Start, End int }

// A Kind is the part that a block plays.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item
	Row
)

const (
	// A line that is shorter than this, and ends no sentence, stands by itself as a title.
	wrapWidth = 60
	// titleLevel ranks a bare title below every Markdown heading.
	titleLevel = 7
)

// A Block is a heading, a paragraph, a list item or a table's row, without its marker.
type Block struct {
	Range
	Kind Kind
	// Level is a heading's depth, or an item's indentation.
	Level int
	Cells []Range
	// Quoted is set on a block quotation.
	Quoted bool
}

var (
	marker = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:> ?)*([ \t]*)(?:(#{1,6}) +|([-+•*]|\d{1,3}[.)]) +)?`)
	})
	// dateline matches "NAIROBI, March 5 (Reuters) -" and the first character after it.
	dateline = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\p{Lu}[\p{Lu} .'-]{3,30}(?:,[^()—–]{1,30}?)? ?(?:\([^()]{1,20}\))? ?(?:—|–|- |-- )) ?[\p{Lu}"“]`)
	})
	decoration = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("\\]\\([^()\\s]+\\)|https?://[^\\s|]+|\\[\\^?\\d{1,3}\\]|" + pointer + "|\\*\\*+|__+|`+")
	})
)

// pointer matches "[Table 1]" and "(see Fig. 2b)".
const pointer = `(?i:[\[(](?:see )?(?:tables?|figures?|fig\.|chart|appendix|annex|note|ref\.|source) [a-z]?\d{1,2}(?:\.\d{1,2})?[a-z]?[\])])`

// Plain blanks out emphasis, addresses, datelines and footnote marks. Every offset stays as it was.
func Plain(text string) string {
	// A no-break space after a full stop still ends the sentence. It is two bytes long.
	plain := []byte(strings.ReplaceAll(text, ".\u00a0", ".  "))
	for at, b := range plain {
		star := b == '*' && at+1 < len(text) && (text[at+1] != ' ' || at > 0 && text[at-1] > ' ')
		if star {
			plain[at] = ' '
		}
	}
	for start := 0; start < len(text); {
		line := text[start:lineEnd(text, start)]
		if strings.ContainsAny(line, "])/*_`") {
			for _, found := range decoration().FindAllStringIndex(line, -1) {
				copy(plain[start+found[0]:], strings.Repeat(" ", found[1]-found[0]))
			}
		}
		if len(line) > wrapWidth && unicode.IsUpper(rune(line[1])) {
			if found := dateline().FindStringSubmatch(line[:min(len(line), 2*wrapWidth)]); found != nil {
				copy(plain[start:], strings.Repeat(" ", len(found[1])))
			}
		}
		start += len(line) + 1
	}
	return string(plain)
}

func lineEnd(text string, start int) int {
	if n := strings.IndexByte(text[start:], '\n'); n >= 0 {
		return start + n
	}
	return len(text)
}

// Blocks returns the blocks of a text that Plain has cleaned, in order.
func Blocks(text string) []Block {
	var blocks []Block
	open := false
	for start, end := 0, 0; start < len(text); start = end + 1 {
		end = lineEnd(text, start)
		b := blockOf(text, Range{start, end})
		switch last := len(blocks) - 1; {
		case b.Start == b.End:
			open = false
			continue
		case b.Kind == Row && strings.Trim(text[b.Start:b.End], "|-: \t") == "":
		case open && b.Kind == Paragraph && continues(text, blocks[last].Range, b.Range):
			blocks[last].End = b.End
		default:
			blocks = append(blocks, b)
		}
		open = b.Kind == Paragraph || b.Kind == Item
	}
	for i, b := range blocks {
		if b.Kind == Paragraph && isTitle(text[b.Start:b.End]) {
			blocks[i].Kind, blocks[i].Level = Heading, titleLevel
		}
	}
	return blocks
}

func blockOf(text string, line Range) Block {
	const longestMarker = 40
	m := marker().FindStringSubmatch(text[line.Start:min(line.End, line.Start+longestMarker)])
	b := Block{Range: trimmed(text, Range{line.Start + len(m[0]), line.End}), Quoted: strings.HasPrefix(m[0], ">")}
	switch content := text[b.Start:b.End]; {
	case m[2] != "":
		b.Kind, b.Level = Heading, len(m[2])
	case m[3] != "":
		b.Kind, b.Level = Item, len(m[1])
	case strings.Contains(content, "|") && (content[0] == '|' || len(content) < 2*wrapWidth && !endsSentence(content)):
		b.Kind, b.Cells = Row, cells(text, b.Range, '|')
	case strings.Contains(content, "\t") && !endsSentence(content):
		b.Kind, b.Cells = Row, cells(text, line, '\t')
	}
	return b
}

func cells(text string, row Range, separator byte) []Range {
	var all []Range
	start := row.Start
	for at := row.Start; at <= row.End; at++ {
		if at < row.End && text[at] != separator {
			continue
		}
		if border := separator == '|' && (at == row.Start || start == row.End); !border {
			all = append(all, trimmed(text, Range{start, at}))
		}
		start = at + 1
	}
	return all
}

func trimmed(text string, r Range) Range {
	rest := strings.TrimLeftFunc(text[r.Start:r.End], unicode.IsSpace)
	start := r.End - len(rest)
	return Range{start, start + len(strings.TrimRightFunc(rest, unicode.IsSpace))}
}

// continues reports whether a line break only wraps a sentence.
func continues(text string, before, line Range) bool {
	above := text[before.Start:before.End]
	first, _ := utf8.DecodeRuneInString(text[line.Start:])
	labelled := strings.Contains(text[line.Start:min(line.End, line.Start+wrapWidth)], ": ")
	return !strings.HasSuffix(above, ":") && (unicode.IsLower(first) || len(above) >= wrapWidth && !labelled)
}

func endsSentence(s string) bool {
	s = strings.TrimRight(s, closers)
	return s != "" && strings.IndexByte(".!?", s[len(s)-1]) >= 0
}

// isTitle reports whether a paragraph is a few words with no figure but a year.
func isTitle(s string) bool {
	if len(s) >= wrapWidth || endsSentence(s) {
		return false
	}
	for number := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsDigit(r) }) {
		if len(number) != len("2006") {
			return false
		}
	}
	return true
}
