package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gin-gonic/gin"
	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/schema"
)

// MaxBody is the most bytes that a JSON body may have.
const MaxBody = 16 << 20

// FieldsOf gathers a request's fields from its body, its query and its path.
func FieldsOf(c *gin.Context, op *Operation) (map[string]any, error) {
	fields := map[string]any{}
	if op.Takes == "" {
		if err := readBody(c.Writer, c.Request, &fields); err != nil {
			return nil, err
		}
	}
	// Strictly: a filter that was dropped would widen a delete.
	query, err := url.ParseQuery(c.Request.URL.RawQuery)
	if err != nil {
		return nil, graph.Invalid("the query string is malformed; percent-encode its values")
	}
	for name, values := range query {
		field, _ := op.Input().Properties.Get(name)
		value := fromQuery(values[0], field)
		_, inBody := fields[name]
		if len(values) > 1 || inBody && fields[name] != value {
			return nil, graph.Invalid("%.40s: is given twice; give it once", name)
		}
		if !utf8.ValidString(values[0]) {
			return nil, graph.Invalid("%.40s: is not valid UTF-8", strings.ToValidUTF8(name, ""))
		}
		if values[0] != "" || isBulkDelete(op) && !inBody {
			fields[name] = value
		}
	}
	for _, p := range c.Params {
		if fields[p.Key], err = url.PathUnescape(p.Value); err != nil || !utf8.ValidString(fields[p.Key].(string)) {
			return nil, graph.Invalid("%s: is not percent-encoded UTF-8", p.Key)
		}
	}
	if isBulkDelete(op) {
		return fields, checkBulkDelete(fields)
	}
	return fields, nil
}

// isBulkDelete reports whether an operation deletes all that its filters choose.
func isBulkDelete(op *Operation) bool {
	return op.Method == http.MethodDelete && !strings.Contains(op.Path, "{")
}

// checkBulkDelete refuses an empty filter, which is what a script's unset variable
// gives. Left out, it would widen the delete.
func checkBulkDelete(fields map[string]any) error {
	for name, value := range fields {
		harmless := name == "agent" || name == "project" && fields["all"] != true
		if (value == "" || value == nil) && !harmless {
			return graph.Invalid("%.40s: is empty; give it a value, or leave it out", name)
		}
	}
	return nil
}

// fromQuery gives a parameter its field's type. What does not fit stays a
// string, for the schema to name.
func fromQuery(text string, field *jsonschema.Schema) any {
	switch {
	case field == nil:
	case field.Type == "boolean":
		if b, err := strconv.ParseBool(text); err == nil {
			return b
		}
	case field.Type == "integer":
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return json.Number(strconv.FormatInt(n, 10))
		}
	case field.Format == "date-time":
		return strings.ReplaceAll(text, " ", "+") // an offset's plus that was not encoded
	}
	return text
}

// BoundedBody returns a body that is within the limits, and so safe to decode.
func BoundedBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	tooLarge := graph.Errorf(graph.ErrTooLarge, "body: is over the limit of %d MiB; send it in parts", MaxBody>>20)
	if r.ContentLength > MaxBody {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, tooLarge
	case err != nil:
		return nil, graph.Invalid("body: could not be read to its end")
	case !utf8.Valid(body):
		return nil, graph.Invalid("body: is not valid UTF-8")
	}
	return body, CheckShape(body)
}

func readBody(w http.ResponseWriter, r *http.Request, fields *map[string]any) error {
	body, err := BoundedBody(w, r)
	if err != nil || len(body) == 0 {
		return err
	}
	if body[0] != '{' {
		return graph.Invalid("body: must be a JSON object")
	}
	in := json.NewDecoder(bytes.NewReader(body))
	in.UseNumber()
	var syntax *json.SyntaxError
	if err := in.Decode(fields); errors.As(err, &syntax) {
		return graph.Invalid("body: is not valid JSON at byte %d", syntax.Offset)
	} else if err != nil || in.InputOffset() != int64(len(body)) {
		return graph.Invalid("body: must be one whole JSON object")
	}
	return nil
}

// CheckShape refuses JSON that is nested too deeply or has too many values.
func CheckShape(body []byte) error {
	switch err := schema.CheckShape(body); {
	case errors.Is(err, schema.ErrTooManyValues):
		return graph.Errorf(graph.ErrTooLarge, "body: %v", err)
	case err != nil:
		return graph.Invalid("body: %v", err)
	}
	return nil
}
