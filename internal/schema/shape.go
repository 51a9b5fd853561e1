package schema

import "github.com/hyphel-memory/hyphel/graph"

const (
	maxNesting = 64
	// A value of two bytes can cost hundreds to decode and check, so a full body of
	// them would take gigabytes.
	maxValues = 100_000
)

// CheckShape refuses deep nesting before anything recurses into it, more values
// than memory should hold, and numbers that would take long to compare exactly.
func CheckShape(name string, body []byte) error {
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
			return graph.Errorf(graph.ErrInvalid, "%s: is nested deeper than the limit of %d", name, maxNesting)
		}
		if values > maxValues {
			return graph.Errorf(graph.ErrTooLarge, "%s: holds more than the limit of %d values; send them in parts", name, maxValues)
		}
		if digits > 100 {
			return graph.Errorf(graph.ErrInvalid, "%s: holds a number that is out of range", name)
		}
	}
	return nil
}
