package markup

import "strings"

// A cursor reads ahead in a text that may still grow.
type cursor struct {
	text string
	at   int
	// starved says that a decision was made for want of more text, so it holds only if none comes.
	starved bool
}

// take moves past the first of the options that comes next.
func (c *cursor) take(options ...string) bool {
	rest := c.text[c.at:]
	for _, option := range options {
		if strings.HasPrefix(rest, option) {
			c.at += len(option)
			return true
		}
		if strings.HasPrefix(option, rest) {
			c.starved = true
		}
	}
	return false
}

// skip moves past a short run of the options.
func (c *cursor) skip(options ...string) {
	const longestRun = 12
	for range longestRun {
		if !c.take(options...) {
			return
		}
	}
}

// try runs read, and moves back if it fails.
func (c *cursor) try(read func() bool) bool {
	start := c.at
	if read() {
		return true
	}
	c.at = start
	return false
}

// peek runs read without moving.
func (c *cursor) peek(read func() bool) bool {
	start := c.at
	defer func() { c.at = start }()
	return read()
}

func (c *cursor) atEnd() bool {
	if c.at == len(c.text) {
		c.starved = true
	}
	return c.at == len(c.text)
}

// until moves past the next delimiter within limit bytes and returns the text before it.
// It gives up at the end of the line or at another call, and stays there.
func (c *cursor) until(delimiter func() bool, limit int) (text string, found bool) {
	start := c.at
	for c.at-start < limit && !c.atEnd() {
		end := c.at
		if c.try(delimiter) {
			return c.text[start:end], true
		}
		if c.text[c.at] == '\n' || c.peek(func() bool { return c.opener() == certain }) {
			break
		}
		c.at++
	}
	return c.text[start:c.at], false
}
