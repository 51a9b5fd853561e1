package markdown

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFront is far more than front matter needs.
const maxFront = 64 << 10

// Front is a file's YAML front matter. Its keys are in lower case, and its values
// as they were written. The keys under metadata count as its own.
type Front map[string][]string

// Get returns the first value of the first key that has one.
func (f Front) Get(keys ...string) string {
	for _, key := range keys {
		if len(f[key]) > 0 {
			return f[key][0]
		}
	}
	return ""
}

var (
	frontMatter = regexp.MustCompile(`\A\s*---[ \t]*\n((?s:.*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	property    = regexp.MustCompile(`(?m)^[ \t]*([\w-]+):(?:[ \t]+(.*\S))?[ \t]*$`)
)

// cutFront takes text between two rules for front matter only if it has a key.
func cutFront(text string) (Front, string) {
	m := frontMatter.FindStringSubmatch(text[:min(len(text), maxFront)])
	if m == nil || strings.TrimSpace(m[1]) != "" && !property.MatchString(m[1]) {
		return nil, text
	}
	front := Front{}
	var root yaml.Node
	if yaml.Unmarshal([]byte(m[1]), &root) == nil && len(root.Content) > 0 {
		front.read(root.Content[0])
	} else { // as models write it, with a colon in an unquoted value
		for _, line := range property.FindAllStringSubmatch(m[1], -1) {
			front.add(line[1], strings.Trim(line[2], `"'[]`))
		}
	}
	return front, text[len(m[0]):]
}

func (f Front) read(mapping *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i].Value, mapping.Content[i+1]
		if key == "metadata" {
			f.read(value)
		}
		values := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			values = value.Content
		}
		for _, v := range values {
			if v.Kind == yaml.ScalarNode && v.Tag != "!!null" {
				f.add(key, v.Value)
			}
		}
	}
}

func (f Front) add(key, value string) {
	if key, value = strings.ToLower(key), strings.TrimSpace(value); value != "" {
		f[key] = append(f[key], value)
	}
}
