package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/hyphel-memory/hyphel/internal/durable"
)

// Save sets one key of hyphel.yaml, and keeps its other keys and its comments.
func (c *Config) Save(key, value string) error {
	path := filepath.Join(c.Data, "hyphel.yaml")
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var doc yaml.Node
	if err := yaml.Unmarshal(old, &doc); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	comments := ""
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode { // it has no keys, or Load would have refused it
		doc, comments = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}, string(old)+"\n"
	}
	keys, at := doc.Content[0], 0
	for at < len(keys.Content) && keys.Content[at].Value != key {
		at += 2
	}
	if at == len(keys.Content) {
		keys.Content = append(keys.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{})
	}
	keys.Content[at+1].SetString(value)
	text, err := yaml.Marshal(&doc)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return err
	}
	return durable.WriteFile(path, append([]byte(strings.TrimLeft(comments, "\n")), text...))
}
