package ingest

import (
	"errors"
	"fmt"
	"slices"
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
		return fmt.Errorf("%s, line %d: %w", in.name, at.line, err)
	}
	return fmt.Errorf("%s: %w", in.name, err)
}

// maxRefusals is how many faults of a file are listed at once.
const maxRefusals = 10

var errEnoughRefusals = invalid("the rest of the file was not checked")

// refusals gathers a file's faults, so that they can all be mended before the next try.
type refusals struct{ list []lineError }

// note keeps a row's fault, unless an earlier row had the same. It returns an error when reading should stop.
func (r *refusals) note(err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[lineError](err)
	if !ok || !errors.Is(err, stat.ErrInvalid) || errors.Is(err, errEnoughRefusals) {
		return err
	}
	if slices.ContainsFunc(r.list, func(earlier lineError) bool { return earlier.Error() == fault.Error() }) {
		return nil
	}
	if len(r.list) == maxRefusals {
		return errEnoughRefusals
	}
	r.list = append(r.list, fault)
	return nil
}

// refusal lists the faults that were noted, a line each, and then the error that ended the reading.
func (src *source) refusal(last error) error {
	slices.SortStableFunc(src.refusals.list, func(a, b lineError) int { return a.line - b.line })
	var all []error
	for _, fault := range src.refusals.list {
		all = append(all, src.located(fault))
	}
	if errors.Is(last, errEnoughRefusals) {
		last = errEnoughRefusals
	}
	if last != nil {
		all = append(all, src.located(last))
	}
	return errors.Join(all...)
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
