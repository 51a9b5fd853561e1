package interview

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/textfile"
)

var structured = regexp.MustCompile(`(?im)\A\s*[{\[]|^\s*["']?questions["']?\s*:`)

// Parse reads a session from a file: YAML or JSON with the fields of [Session],
// in which a question may be only its text, or else one question on each line,
// under an optional "# Title". The file's name is the default title.
func Parse(name string, file []byte) (Session, error) {
	text := textfile.Decode(file)
	s, err := Session{}, error(nil)
	if extension := strings.ToLower(filepath.Ext(name)); structured.MatchString(text) || extension == ".json" || extension == ".yaml" || extension == ".yml" {
		s, err = parseFields(text)
	} else {
		s = parseLines(text)
	}
	s.Title = cmp.Or(s.Title, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	return s, err
}

var bullet = regexp.MustCompile(`^(?:[-*•–]|\(?\d{1,2}[.)])\s+`)

func parseLines(text string) (s Session) {
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "#"):
			s.Title = cmp.Or(s.Title, strings.TrimSpace(strings.TrimLeft(line, "#")))
		case line != "":
			s.Questions = append(s.Questions, Question{Text: bullet.ReplaceAllString(line, "")})
		}
	}
	return s
}

var (
	codeFence = regexp.MustCompile("(?m)^```\\w*$")
	tabIndent = regexp.MustCompile(`(?m)^\t+`)
)

func parseFields(text string) (s Session, err error) {
	// Remove code fences, non-breaking spaces and tabs, which YAML refuses.
	text = codeFence.ReplaceAllString(strings.ReplaceAll(text, "\u00a0", " "), "")
	text = tabIndent.ReplaceAllStringFunc(text, func(tabs string) string { return strings.Repeat("  ", len(tabs)) })
	var document any
	if json.Unmarshal([]byte(text), &document) != nil { // YAML refuses some JSON, such as tabs
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			return s, graph.Invalid("is not valid YAML or JSON: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
	}
	if list, ok := document.([]any); ok {
		document = map[string]any{"questions": list}
	}
	fields, ok := lowerKeys(document).(map[string]any)
	if !ok {
		return s, graph.Invalid("must have a title and a list of questions")
	}
	questions, _ := fields["questions"].([]any)
	for i, q := range questions {
		if text, ok := q.(string); ok {
			q = map[string]any{"text": text}
		}
		questions[i] = lowerKeys(q)
	}
	raw, err := json.Marshal(fields)
	if err == nil {
		in := json.NewDecoder(bytes.NewReader(raw))
		in.DisallowUnknownFields()
		err = in.Decode(&s)
	}
	if err != nil {
		return s, graph.Invalid("%s; a text with a colon in it needs quotes", strings.TrimPrefix(err.Error(), "json: "))
	}
	return s, nil
}

// lowerKeys also reads a number as the text that an id is.
func lowerKeys(value any) any {
	fields, ok := value.(map[string]any)
	if !ok {
		return value
	}
	lowered := map[string]any{}
	for key, value := range fields {
		key = strings.ToLower(strings.TrimSpace(key))
		if _, isText := value.(string); key == "id" && !isText {
			raw, _ := json.Marshal(value)
			value = string(raw)
		}
		lowered[key] = value
	}
	return lowered
}
