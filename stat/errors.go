package stat

import (
	"errors"
	"fmt"
)

// The classes of error that a user can act on. Test for them with errors.Is.
var (
	ErrInvalid     = errors.New("invalid input")
	ErrTooLarge    = errors.New("input too large")
	ErrNotFound    = errors.New("not found")
	ErrUnavailable = errors.New("unavailable")
)

// Errorf returns an error of the class whose message, fit to show a user, is only the formatted text.
func Errorf(class error, format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), class}
}

type classified struct {
	error
	class error
}

func (c classified) Unwrap() []error { return []error{c.error, c.class} }
