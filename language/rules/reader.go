// Package rules is a [language.Reader] and a [language.Judge] made of patterns and word
// lists for English. Each form of text has a file here. Finding the facts in a message is
// left to package salient, and comparing two statements to package compare.
package rules

import (
	"context"
	"fmt"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
)

// A Reader is a [language.Reader] that works by rules.
type Reader struct{ finder *entities.Finder }

// NewReader returns at once: the word lists and the name tagger load on first use.
func NewReader() *Reader { return &Reader{entities.NewFinder()} }

// Warm loads the word lists and the name tagger, so that Read does not have to.
func (r *Reader) Warm() { r.finder.Warm() }

// Read returns what a text states. Any text is valid, and only an unknown form is an error.
func (r *Reader) Read(_ context.Context, text string, around language.Context) ([]language.Statement, error) {
	switch around.Form {
	case language.Message:
		return r.newReading(around).message(text), nil
	case language.Memory:
		return []language.Statement{r.newReading(around).memory(text, "")}, nil
	case language.Query:
		return []language.Statement{readQuery(text, around.Said)}, nil
	case language.Reply:
		return []language.Statement{readReply(text, around.Said)}, nil
	case language.Answer:
		return readAnswer(text, around), nil
	}
	return nil, fmt.Errorf("read: unknown form %d", around.Form)
}

// A reading is one call of Read that needs names. It finds those of each text only once,
// since tagging is the slowest step.
type reading struct {
	language.Context
	finder *entities.Finder
	found  map[string][]entities.Mention
}

func (r *Reader) newReading(around language.Context) reading {
	return reading{around, r.finder, map[string][]entities.Mention{}}
}

func (r reading) names(text string) []entities.Mention {
	names, ok := r.found[text]
	if !ok {
		names = r.finder.Names(text, r.Known)
		r.found[text] = names
	}
	return names
}

func allOf(text string) sentence.Span { return sentence.Span{End: len(text)} }
