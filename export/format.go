// Package export writes a user's memory as stable JSON, and reads it back.
// docs/export.md describes the format. Where the files go is left to the caller.
package export

import (
	"encoding/json"
	"path"
	"reflect"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/schema"
)

// Format is the version of the export that this code writes, and the newest
// that it reads.
const Format = 2

// ManifestFile is written last, so a folder that has it is whole.
const ManifestFile = "manifest.json"

const (
	formatName        = "hyphel-export"
	conversationsFile = "conversations.json"
	graphFile         = "graph.json"
	factsFile         = "facts.json"
)

func memoryFiles() []string {
	return []string{"identity.json", "goals.json", "projects.json", factsFile}
}
func dataFiles() []string { return append(memoryFiles(), conversationsFile, graphFile) }

// Holds reports whether an export has a file of this name.
func Holds(name string) bool { return name == ManifestFile || slices.Contains(dataFiles(), name) }

func fileOf(layer graph.Layer) string {
	if layer == graph.LayerIdentity || layer == graph.LayerGoals || layer == graph.LayerProjects {
		return string(layer) + ".json"
	}
	return factsFile
}

type manifest struct {
	Format        string              `json:"format" jsonschema:"enum=hyphel-export"`
	FormatVersion int                 `json:"format_version"`
	User          string              `json:"user"`
	Files         map[string]checksum `json:"files"`
}

type checksum struct {
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
}

type memory struct {
	graph.Memory
	Versions []graph.Memory `json:"versions,omitempty" jsonschema_description:"Its earlier versions, oldest first."`
}

type conversation struct {
	graph.Conversation
	List []graph.Turn `json:"turns"`
}

// The shapes of the files, for the schema. The files themselves are streamed.
type (
	memoriesShape struct {
		Memories []memory `json:"memories"`
	}
	conversationsShape struct {
		Conversations []conversation `json:"conversations"`
	}
	graphShape struct {
		Entities  []graph.Entity   `json:"entities"`
		Links     []graph.Link     `json:"links"`
		Relations []graph.Relation `json:"relations"`
	}
)

// Schema returns a JSON Schema that each file of an export fits.
func Schema() ([]byte, error) {
	root := &jsonschema.Schema{Version: jsonschema.Version, Title: "A file of a Hyphel export", Definitions: jsonschema.Definitions{}}
	for _, shape := range []any{manifest{}, memoriesShape{}, conversationsShape{}, graphShape{}} {
		root.OneOf = append(root.OneOf, schema.Shared(reflect.TypeOf(shape), root.Definitions, path.Base))
	}
	raw, err := json.MarshalIndent(root, "", "  ")
	return append(raw, '\n'), err
}
