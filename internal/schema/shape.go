package schema

import (
	"errors"
	"fmt"
)

const (
	maxNesting = 64
	// A value of two bytes can cost hundreds to decode and check, so a full body of
	// them would take gigabytes.
	maxValues = 100_000
)

// ErrTooManyValues is the one refusal of [CheckShape] that is for size.
var ErrTooManyValues = fmt.Errorf("holds more than the limit of %d values; send them in parts", maxValues)

// CheckShape refuses deep nesting before anything recurses into it, more values
// than memory should hold, and numbers that would take long to compare exactly.
func CheckShape(body []byte) error {
	depth, quoted, digits, values := 0, false, 0, 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c >= '0' && c <= '9' || c == '.' || c == '+' || c == '-':
			digits++
		case (c == 'e' || c == 'E') && digits > 0:
			digits = max(digits, 96) // leaves room for a sign and three digits
		case c == '{' || c == '[':
			depth, values = depth+1, values+1
		case c == ',':
			digits, values = 0, values+1
		case c == '}' || c == ']':
			depth--
		default:
			digits = 0
		}
		if depth > maxNesting {
			return fmt.Errorf("is nested deeper than the limit of %d", maxNesting)
		}
		if values > maxValues {
			return ErrTooManyValues
		}
		if digits > 100 {
			return errors.New("holds a number that is out of range")
		}
	}
	return nil
}
