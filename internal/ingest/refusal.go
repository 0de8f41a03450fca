package ingest

import (
	"errors"
	"fmt"
	"strconv"

	"rigor/stat"
)

func invalid(format string, args ...any) error { return stat.Errorf(stat.ErrInvalid, format, args...) }

// A lineError ties a refusal to a line of the file being read.
type lineError struct {
	line int
	error
}

func (e lineError) Unwrap() error { return e.error }

// atLine ties err, if there is one, to a line, unless it already has a nearer one.
func atLine(line int, err error) error {
	if err == nil {
		return nil
	}
	if _, placed := errors.AsType[lineError](err); placed {
		return err
	}
	return lineError{line, err}
}

// located puts the file and line before an error.
func (in input) located(err error) error {
	if at, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s, line %d: %w", in.path, at.line, err)
	}
	return fmt.Errorf("%s: %w", in.path, err)
}

// quoted shows a user's text in a message, cut short and with control characters escaped.
func quoted(text string) string {
	const longest = 80
	letters := 0
	for i := range text {
		if letters++; letters > longest {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
