package mcptools

import (
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
)

const (
	// budget is the most bytes of JSON in a reply's list, about 3,000 tokens.
	budget = 12000
	// listedBytes is how much of one text a list holds.
	listedBytes = 1500
)

// A brief is what a model needs of a memory.
type brief struct {
	ID        string           `json:"id"`
	Slug      string           `json:"slug"`
	Content   string           `json:"content"`
	Truncated bool             `json:"truncated,omitempty" jsonschema_description:"read_memory has the rest."`
	Category  graph.Category   `json:"category"`
	Lifecycle graph.Lifecycle  `json:"lifecycle"`
	Source    graph.SourceKind `json:"source" jsonschema_description:"user and interview are the user's own word."`
	Confirmed bool             `json:"confirmed,omitempty" jsonschema_description:"The user agreed to it."`
	Project   string           `json:"project,omitempty" jsonschema_description:"Absent if it is global."`
	Entities  []string         `json:"entities,omitempty"`
	Pinned    bool             `json:"pinned,omitempty"`
	Sensitive bool             `json:"sensitive,omitempty"`
	Disputed  bool             `json:"disputed,omitempty" jsonschema_description:"A link says that another memory contradicts it."`
	SaidAt    time.Time        `json:"said_at"`
	About     graph.Span       `json:"about,omitzero"`
	ValidTo   time.Time        `json:"valid_to,omitzero"`
	DueAt     time.Time        `json:"due_at,omitzero"`
}

func briefOf(m recall.Memory) brief {
	b := brief{
		ID: m.ID, Slug: m.Slug, Category: m.Category, Lifecycle: m.Lifecycle, Source: m.Source.Kind, Confirmed: m.Source.Confirmed, Project: m.Project,
		Pinned: m.Pinned, Sensitive: m.Sensitive, SaidAt: m.SaidAt, About: m.About, ValidTo: m.ValidTo, DueAt: m.DueAt,
	}
	b.Content, b.Truncated = cut(m.Content, listedBytes)
	for _, e := range first(m.Entities, 10) {
		b.Entities = append(b.Entities, e.ID)
	}
	for _, l := range m.Links {
		b.Disputed = b.Disputed || l.Type == graph.Contradicts && l.ResolvedAt.IsZero()
	}
	return b
}

// cut returns the start of a text, in whole characters.
func cut(text string, most int) (start string, truncated bool) {
	return strings.ToValidUTF8(text[:min(len(text), most)], ""), len(text) > most
}

func first[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// fitting returns as many of a list's first items as fit in some bytes, and at
// least one. It is never nil.
func fitting[T any](list []T, room int) []T {
	kept := []T{}
	for _, item := range list {
		if room -= len(encode(item)) + 1; room < 0 && len(kept) > 0 {
			break
		}
		kept = append(kept, item)
	}
	return kept
}

// ranked pages through results whose order can shift from call to call, since a
// recall strengthens what it finds. So the cursor lists what has been shown.
func ranked[T any](results []T, idOf func(T) string, cursor string, room int) (page []T, next string) {
	mark := func(item T) string { return "." + idOf(item)[len(idOf(item))-5:] }
	var unseen []T
	for _, item := range results {
		if !strings.Contains(cursor, mark(item)) {
			unseen = append(unseen, item)
		}
	}
	if page = fitting(unseen, room); len(page) == len(unseen) {
		return page, ""
	}
	for _, item := range page {
		cursor += mark(item)
	}
	return page, cursor
}
