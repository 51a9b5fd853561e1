// Package rules is a [language.Judge] made of patterns and word lists for English. Comparing two
// statements is left to package compare.
package rules

import (
	"context"

	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/rules/compare"
)

// A Judge is a [language.Judge] that works by rules. Of a statement it reads only Text,
// Said, Time and Names.
type Judge struct{}

// Compare says how newer bears on older. It never fails.
func (Judge) Compare(_ context.Context, older, newer language.Statement, similarity language.Similarity) (language.Verdict, error) {
	return compare.Judge(compare.Parse(older), compare.Parse(newer), similarity), nil
}

// Cues returns more words to search by for the statements that s may replace.
func (Judge) Cues(s language.Statement) string { return compare.Parse(s).Cues() }
