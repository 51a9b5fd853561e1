package erase

import (
	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

// suspectTitles returns the conversations whose titles may state one of some originals. A title
// sums up its turns in other words, so that of a conversation with a copy in it is among them.
func suspectTitles(r graph.Reader, o *audience.Originals, copiedIn map[string]bool) (ids []string, err error) {
	noVectors := func(string, string) float32 { return 0 }
	err = graph.Each(r.Conversations(), func(c graph.Conversation) error {
		if c.Title == "" {
			return nil
		}
		copies, err := o.In(r, graph.Turn{Role: graph.RoleUser, Content: c.Title}, noVectors)
		if len(copies) > 0 || copiedIn[c.ID] {
			ids = append(ids, c.ID)
		}
		return err
	})
	return ids, err
}
