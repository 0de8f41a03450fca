package markup

import "strings"

const (
	// openerStarts holds every byte that markup can begin with.
	openerStarts = ` |[$\_*D`
	// These bound how long a broken call holds back the stream, and keep parsing linear.
	maxQuestion = 600
	maxValue    = 160
)

var (
	quotes = []string{`"`, `“`, `”`, `\"`, `'`, `‘`, `’`}
	spaces = []string{" ", "\t", "\u00a0"}
)

// A certainty says how surely an opener begins a call.
type certainty int

const (
	none certainty = iota
	// possible openers, such as "DC (", are prose unless an arrow follows.
	possible
	certain
)

func (c *cursor) opener() certainty {
	bracketed := c.take("[", `\[`)
	if bracketed {
		c.skip(spaces...)
	} else {
		c.take("$") // The paper's own examples have it for the bracket.
	}
	if c.take("__DC__", `\_\_DC\_\_`) {
		c.try(func() bool { c.skip(spaces...); return c.take("(") })
		return certain
	}
	if !c.take("DC", "**DC**", "_DC_") {
		return none
	}
	if bracketed {
		c.skip(spaces...)
	}
	if !c.take("(") {
		return none
	}
	c.skip(spaces...)
	if bracketed && (c.atEnd() || c.peek(c.quote)) {
		return certain
	}
	return possible
}

// call reads the markup at the cursor, if that is what it is.
func (c *cursor) call() (Piece, bool) {
	if c.try(c.rows) {
		return Piece{}, true
	}
	follows := c.try(func() bool { c.take(" "); return c.take("||") })
	if follows {
		c.skip(spaces...)
	}
	start := c.at
	opener := c.opener()
	if opener == none {
		// A stream cut inside the opener must not leave half a marker behind.
		if rest := c.text[start:]; len(rest) > 1 && (strings.HasPrefix("[__DC__", rest) || strings.HasPrefix(rowsOpener, rest)) {
			c.at = len(c.text)
			return Piece{Call: &Call{Cut: true}}, true
		}
		return Piece{}, false
	}
	if c.take("#") {
		return c.substituted(), true
	}
	questionStart := c.at
	question, _ := c.until(func() bool { return c.peek(c.arrow) || c.peek(c.closer) }, maxQuestion)
	if c.try(c.arrow) {
		value, cut := c.value()
		// Before a call that has its own value, "||" is a table's empty cell.
		return Piece{Text: value, Call: &Call{Question: unquote(question), Cut: cut}}, !follows
	}
	if opener != certain {
		return Piece{}, false
	}
	call := &Call{Follows: follows, Bare: !follows}
	if !c.try(c.closer) {
		question, call.Cut = c.unclosed(questionStart)
	}
	call.Question = unquote(question)
	return Piece{Call: call}, true
}

// rows reads a block of rows. Only rigor writes true ones, so a block in a model's own text is dropped.
func (c *cursor) rows() bool {
	if !c.take(rowsOpener) {
		return false
	}
	rest := c.text[c.at:min(len(c.text), c.at+maxBlock)]
	if end := strings.IndexAny(rest, "[]"); end >= 0 {
		c.at += end
		c.take("]")
	} else if len(rest) < maxBlock {
		c.at, c.starved = len(c.text), true
	}
	return true
}

func (c *cursor) quote() bool { return c.take(quotes...) }

// arrow reads from the end of a question to the start of its value.
func (c *cursor) arrow() bool {
	c.take(")")
	c.skip(" ", "\t", "\u00a0", "\r", "\n")
	shaft := c.at
	c.skip("-", "–", "—", "=")
	if c.at > shaft {
		c.take(" ")
	}
	return c.take("→", "⟶") || c.at > shaft && c.take(">", "&gt;")
}

// closer reads the end of a call that has no value.
func (c *cursor) closer() bool { return c.take(")") && c.bracket() }

func (c *cursor) bracket() bool {
	c.skip(spaces...)
	return c.take("]", `\]`, ")]")
}

// unclosed finds where the question of a call with no arrow and no bracket most likely ends.
func (c *cursor) unclosed(start int) (question string, cut bool) {
	if c.atEnd() && !strings.Contains(c.text[start:], ". ") {
		question, _, _ = strings.Cut(c.text[start:], ") -")
		return question, true
	}
	for _, end := range []func() bool{
		func() bool { return c.quote() && c.take(")") },
		func() bool { return c.take("?", "]", ")") },
	} {
		c.at = start
		if question, found := c.until(end, maxQuestion); found {
			return question, false
		}
	}
	c.at = start // Only the marker is dropped: the rest may be the writer's prose.
	return "", false
}

// value reads from the arrow to the end of the call.
func (c *cursor) value() (value string, cut bool) {
	c.skip(spaces...)
	quoted := c.quote()
	start := c.at
	ends := []func() bool{c.bracket}
	if quoted {
		ends = []func() bool{
			func() bool { return c.quote() && c.bracket() },
			func() bool { return c.take(`"`, `”`, `\"`, "]") }, // The bracket or the quote is missing.
		}
	}
	for _, end := range ends {
		c.at = start
		if value, found := c.until(end, maxValue); found {
			return figure(value), false
		}
	}
	if c.atEnd() && c.at-start < maxValue/4 {
		return figure(c.text[start:]), true
	}
	c.at = start
	return "", false
}

// substituted reads the form that DataGemma's library prints, [__DC__#1(official || stated)],
// and keeps what the model had stated.
func (c *cursor) substituted() Piece {
	start := c.at
	body, found := c.until(c.closer, maxQuestion)
	if !found {
		c.at = start
		return Piece{}
	}
	_, stated, both := strings.Cut(body, "||")
	if !both {
		_, stated, _ = strings.Cut(body, "(")
	}
	return Piece{Text: figure(stated)}
}

// figure drops the placeholders that a model copies from its instructions.
func figure(value string) string {
	value = strings.TrimSpace(value)
	if strings.EqualFold(value, "stat") || value == "---" {
		return ""
	}
	return value
}

func unquote(question string) string { return strings.Trim(question, " \t\r\\\"“”'‘’") }
