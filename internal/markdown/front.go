package markdown

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	maxFront = 64 << 10 // far more than front matter needs
	maxKey   = 200      // of a mapping whose own keys are read
)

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
		front.read("", root.Content[0])
	} else { // as models write it, with a colon in an unquoted value
		for _, line := range property.FindAllStringSubmatch(m[1], -1) {
			front.add(line[1], strings.Trim(line[2], `"'[]`))
		}
	}
	return front, text[len(m[0]):]
}

// read adds a mapping's values. A key of a nested mapping follows its parent's, as in "address city".
func (f Front) read(prefix string, mapping *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		key, value := prefix+mapping.Content[i].Value, mapping.Content[i+1]
		if key == "metadata" {
			f.read("", value)
		} else if len(key) < maxKey {
			f.read(key+" ", value)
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
