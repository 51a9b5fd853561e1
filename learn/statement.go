package learn

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// A Statement is something to remember. What it leaves out is inferred.
type Statement struct {
	Content  string         `json:"content" jsonschema_description:"One fact that stands alone, of at most 32 KiB."`
	Title    string         `json:"title,omitempty"`
	Slug     string         `json:"slug,omitempty"`
	Layer    graph.Layer    `json:"layer,omitempty"`
	Category graph.Category `json:"category,omitempty"`
	Trace    graph.Trace    `json:"trace,omitempty"`
	Tags     []string       `json:"tags,omitempty"`
	Entities []Name         `json:"entities,omitempty" jsonschema_description:"Added to those found in the text."`
	Relation string         `json:"relation,omitempty" jsonschema_description:"A label, such as works_at, that relates the first of entities to the second for as long as the memory holds."`

	Pinned     bool         `json:"pinned,omitempty" jsonschema_description:"The system never fades, expires, archives or supersedes it."`
	Sensitive  bool         `json:"sensitive,omitempty" jsonschema_description:"Never put in a context block."`
	Private    bool         `json:"private,omitempty" jsonschema_description:"Hidden from every agent but the one that writes it."`
	Importance *float64     `json:"importance,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The default is 0.5."`
	Source     graph.Source `json:"source,omitzero" jsonschema_description:"A caller may claim a less trusted kind than its own, never a more trusted one."`

	Emotion *Emotion `json:"emotion,omitempty" jsonschema_description:"For a cognitive profile. The default is guessed from the words."`

	SaidAt    time.Time  `json:"said_at,omitzero" jsonschema_description:"When it was told. Its dates are read from then. The default is now."`
	About     graph.Span `json:"about,omitzero"`
	ValidFrom time.Time  `json:"valid_from,omitzero" jsonschema_description:"The default is said_at."`
	ValidTo   time.Time  `json:"valid_to,omitzero"`
	ExpiresAt time.Time  `json:"expires_at,omitzero"`
	DueAt     time.Time  `json:"due_at,omitzero"`
	Repeat    string     `json:"repeat,omitempty" jsonschema_description:"An RFC 5545 rule such as FREQ=WEEKLY;BYDAY=FR, or words such as every Friday at 5pm."`
}

// An Emotion is how a memory feels. Only a cognitive profile reads it.
type Emotion struct {
	Valence   float64 `json:"valence" jsonschema:"minimum=-1,maximum=1" jsonschema_description:"From painful to joyful."`
	Intensity float64 `json:"intensity" jsonschema:"minimum=0,maximum=1"`
}
