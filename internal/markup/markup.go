// Package markup separates prose from the Data Commons calls in it:
//
//	[__DC__("question") --> "value"]
//
// Models write this loosely, so the parser takes many spellings and never fails.
package markup

import (
	"strings"
	"unicode/utf8"
)

// A Call asks for a statistic.
type Call struct {
	Question string
	// Follows says that the figure stands just before the call: 12% || [DC("question")].
	Follows bool
	// Cut says that the input ended inside the call, so its figure may lack digits or a scale word.
	Cut bool
	// Bare says that the call has no arrow and no value, as a wide lookup is written.
	Bare bool
	// Raw is the call as it was spelt.
	Raw string
}

// A Piece is text for a reader: prose, or the value that a call gave, which may be empty.
type Piece struct {
	Text string
	Call *Call
	// At is the byte offset in the stream at which the piece was written.
	At int
}

// Parse splits a whole text into pieces.
func Parse(text string) []Piece {
	p := Parser{held: text}
	return p.Flush()
}

// A Parser reads a stream. However the stream is split, it gives the same text and calls.
// The zero Parser is ready for use.
type Parser struct {
	held string
	// passed counts the bytes before held.
	passed int
}

// Feed returns the pieces that the chunk completes, holding back what may yet prove to be markup.
func (p *Parser) Feed(chunk string) []Piece {
	p.held += chunk
	return p.drain(false)
}

// Asking reports whether the stream stands inside a call, and gives its question once that is whole.
func (p *Parser) Asking() (question string, inCall bool) {
	c := cursor{text: strings.TrimLeft(p.held, " ")}
	if c.opener() != certain {
		return "", false
	}
	if question, whole := c.until(func() bool { return c.quote() && c.take(")") }, maxQuestion); whole {
		return unquote(question), true
	}
	return "", true
}

// Flush ends the stream and returns what was held back.
func (p *Parser) Flush() []Piece {
	return p.drain(true)
}

func (p *Parser) drain(ended bool) []Piece {
	var pieces []Piece
	proseStart, at := 0, 0
	endProse := func() {
		if at > proseStart {
			pieces = append(pieces, Piece{Text: p.held[proseStart:at], At: p.passed + proseStart})
		}
	}
	for at < len(p.held) && (ended || utf8.FullRuneInString(p.held[at:])) {
		if strings.IndexByte(openerStarts, p.held[at]) < 0 {
			at++
			continue
		}
		c := cursor{text: p.held, at: at}
		piece, isMarkup := c.call()
		if c.starved && !ended {
			break
		}
		if !isMarkup {
			at++
			continue
		}
		endProse()
		if piece.Call != nil {
			piece.Call.Raw = p.held[at:c.at]
		}
		if piece != (Piece{}) {
			piece.At = p.passed + at
			pieces = append(pieces, piece)
		}
		proseStart, at = c.at, c.at
	}
	endProse()
	p.held, p.passed = p.held[at:], p.passed+at
	return pieces
}
