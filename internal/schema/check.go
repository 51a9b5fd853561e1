package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Checker checks values against one schema. It is safe for concurrent use.
type Checker struct{ schema *jsonschema.Schema }

// Compile returns a Checker for anything that marshals to a schema.
func Compile(schema any) (*Checker, error) {
	raw, err := json.Marshal(schema)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	if err := c.AddResource("urn:hyphel:schema", document); err != nil {
		return nil, err
	}
	compiled, err := c.Compile("urn:hyphel:schema")
	return &Checker{compiled}, err
}

// Check reports the first fault of a value that encoding/json decoded into any.
func (c *Checker) Check(value any) error {
	var fault *jsonschema.ValidationError
	if err := c.schema.Validate(value); !errors.As(err, &fault) {
		return err
	}
	for len(fault.Causes) > 0 {
		// Of alternatives, the one whose type fitted has the most to say.
		fault = fault.Causes[max(0, slices.IndexFunc(fault.Causes, func(e *jsonschema.ValidationError) bool {
			_, wrongType := e.ErrorKind.(*kind.Type)
			return !wrongType
		}))]
	}
	field, problem := c.explain(fault)
	return fmt.Errorf("%s: %s", fieldPath(append(fault.InstanceLocation, field...)), problem)
}

var plainName = regexp.MustCompile(`^[A-Za-z_-]{1,24}$`)

func (c *Checker) explain(fault *jsonschema.ValidationError) (field []string, problem string) {
	switch k := fault.ErrorKind.(type) {
	case *kind.Required:
		return k.Missing[:1], "is required"
	case *kind.AdditionalProperties:
		name := slices.Min(k.Properties)
		if !plainName.MatchString(name) {
			name = "a field"
		}
		if len(fault.InstanceLocation) > 0 {
			return []string{name}, "is not known; see /openapi.json for the fields"
		}
		return []string{name}, "is not known; the fields are " + strings.Join(slices.Sorted(maps.Keys(c.schema.Properties)), ", ")
	case *kind.Type:
		return nil, fmt.Sprintf("must be of type %s, not %s", strings.Join(k.Want, " or "), k.Got)
	case *kind.Enum:
		return nil, "must be one of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(k.Want), "[]"), " ", ", ")
	case *kind.Format:
		return nil, "must be an RFC 3339 time that exists, such as 2026-03-01T09:00:00Z"
	case *kind.Minimum:
		return nil, "must be at least " + k.Want.RatString()
	case *kind.Maximum:
		return nil, "is over the limit of " + k.Want.RatString()
	case *kind.MinItems:
		return nil, fmt.Sprintf("must have at least %d", k.Want)
	case *kind.MaxItems:
		return nil, fmt.Sprintf("more than the limit of %d; send them in parts", k.Want)
	}
	return nil, fault.ErrorKind.LocalizedString(message.NewPrinter(language.English))
}

func fieldPath(steps []string) string {
	var path strings.Builder
	for _, step := range steps {
		if _, err := strconv.Atoi(step); err == nil {
			path.WriteString("[" + step + "]")
		} else {
			path.WriteString("." + step)
		}
	}
	if path.Len() == 0 {
		return "body"
	}
	return strings.TrimPrefix(path.String(), ".")
}
