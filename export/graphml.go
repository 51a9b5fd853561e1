package export

import (
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/recall/browse"
)

type graphML struct {
	XMLName xml.Name     `xml:"http://graphml.graphdrawing.org/xmlns graphml"`
	Keys    []graphMLKey `xml:"key"`
	Graph   struct {
		ID      string           `xml:"id,attr"`
		Default string           `xml:"edgedefault,attr"`
		Nodes   []graphMLElement `xml:"node"`
		Edges   []graphMLElement `xml:"edge"`
	} `xml:"graph"`
}

type graphMLKey struct {
	ID   string `xml:"id,attr"`
	For  string `xml:"for,attr"`
	Name string `xml:"attr.name,attr"`
	Type string `xml:"attr.type,attr"`
}

type graphMLElement struct {
	ID     string        `xml:"id,attr"`
	Source string        `xml:"source,attr,omitempty"`
	Target string        `xml:"target,attr,omitempty"`
	Data   []graphMLData `xml:"data"`
}

type graphMLData struct {
	Key   string `xml:"key,attr"`
	Value string `xml:",chardata"`
}

// WriteGraphML writes entities and the relations among them. Gephi shows the attributes named label. Neo4j
// takes a node's label from the key labels, and an edge's type from the key label.
func WriteGraphML(w io.Writer, entities []browse.Entity, relations []browse.Relation) error {
	doc := graphML{Keys: []graphMLKey{
		{"name", "node", "label", "string"}, {"type", "node", "type", "string"}, {"labels", "node", "labels", "string"},
		{"handle", "node", "handle", "string"}, {"aliases", "node", "aliases", "string"}, {"mentions", "node", "mentions", "int"},
		{"label", "edge", "label", "string"}, {"role", "edge", "role", "string"}, {"memory", "edge", "memory", "string"},
		{"past", "edge", "past", "boolean"}, {"sensitive", "edge", "sensitive", "boolean"},
		{"valid_from", "edge", "valid_from", "string"}, {"valid_to", "edge", "valid_to", "string"},
	}}
	doc.Graph.ID, doc.Graph.Default = "hyphel", "directed"
	for _, e := range entities {
		doc.Graph.Nodes = append(doc.Graph.Nodes, graphMLElement{ID: e.ID, Data: filled([]graphMLData{
			{"name", e.Name}, {"type", e.Type}, {"labels", ":" + e.Type}, {"handle", e.ID}, {"aliases", strings.Join(e.Aliases, "; ")}, {"mentions", strconv.Itoa(e.Mentions)},
		})})
	}
	for _, r := range relations {
		doc.Graph.Edges = append(doc.Graph.Edges, graphMLElement{r.ID, r.From, r.To, filled([]graphMLData{
			{"label", r.Label}, {"role", r.Role}, {"memory", r.Memory}, {"past", strconv.FormatBool(r.Past)}, {"sensitive", strconv.FormatBool(r.Sensitive)},
			{"valid_from", timeText(r.ValidFrom)}, {"valid_to", timeText(r.ValidTo)},
		})})
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	return encoder.Encode(doc)
}

func filled(data []graphMLData) []graphMLData {
	return slices.DeleteFunc(data, func(d graphMLData) bool { return d.Value == "" })
}

func timeText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
