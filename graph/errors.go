package graph

import (
	"errors"
	"fmt"
)

// The kinds of error that a caller can act on. Test for them with [errors.Is].
var (
	ErrInvalid     = errors.New("invalid")
	ErrNotFound    = errors.New("not found")
	ErrForbidden   = errors.New("forbidden")
	ErrConflict    = errors.New("conflict")
	ErrTooLarge    = errors.New("too large")
	ErrSecret      = errors.New("holds a secret")
	ErrUnavailable = errors.New("the store cannot be reached")
	ErrQuota       = errors.New("over a limit")
	ErrNoSpace     = errors.New("no space left")
	ErrClosed      = errors.New("the store is closed")
)

// Errorf returns an error of the given kind whose text is the message alone.
func Errorf(kind error, format string, args ...any) error {
	return kindError{kind, fmt.Sprintf(format, args...)}
}

// Invalid returns an [ErrInvalid].
func Invalid(format string, args ...any) error { return Errorf(ErrInvalid, format, args...) }

type kindError struct {
	kind    error
	message string
}

func (e kindError) Error() string { return e.message }
func (e kindError) Unwrap() error { return e.kind }

// Lookup turns the result of reading a record into whether it exists.
func Lookup[T any](record T, err error) (T, bool, error) {
	if errors.Is(err, ErrNotFound) {
		return record, false, nil
	}
	return record, err == nil, err
}

func errorOf[T any](_ T, err error) error { return err }
