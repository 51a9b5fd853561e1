// Package salient finds, with no LLM, what in a user's message will matter later.
package salient

import (
	"time"

	"github.com/hyphel-memory/hyphel/entities"
)

// A Fact is a statement that stands alone.
type Fact struct {
	Content string
	// Category is "note", "reminder", "preference" or "fact", or empty to have it inferred.
	Category string
}

// Facts returns what is worth keeping of a message that was said at a time.
func Facts(_ string, _ time.Time, _ *entities.Finder) []Fact { return nil }
