// Package reader is the [language.Reader]. It makes statements of the parts that package tagger
// finds in a text: in words that stand alone, with their names and times. Each form of text has a
// file here. Searches, and the commands of Hyphel's own chat, are read by rules.
package reader

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// The thresholds on the model's probabilities. docs/reader.md says how they were chosen.
const (
	worthKeeping = 0.4
	likely       = 0.5
	fairlySure   = 0.7
	// sure is for what is costly if wrong: a yes that deletes, or a plan that expires.
	sure = 0.9
	// mayBePrivate is low, since to miss that order is a leak.
	mayBePrivate = 0.3
	// mayBePasted is enough for words that go on from a paste in the same line.
	mayBePasted = 0.02
	// sureOfType is what it takes for a known name to be a namesake's of another type.
	sureOfType = 0.95
	// mayBeName is enough for a word that is the name of an entity already.
	mayBeName = 0.02
)

// A Reader is a [language.Reader]. It has a model once Load or LoadAfter has found one.
type Reader struct{ tagger.Tagger }

// New returns a Reader that looks for its base model where the options say.
func New(o hub.Options) *Reader { return &Reader{tagger.New(o)} }

// Read returns what a text states. Any text is valid.
func (r *Reader) Read(ctx context.Context, text string, around language.Context) ([]language.Statement, error) {
	switch around.Form {
	case language.Message:
		return r.message(ctx, text, around)
	case language.Memory:
		s, err := r.memory(ctx, text, around)
		return []language.Statement{s}, err
	case language.Query:
		return []language.Statement{readQuery(text, around.Said)}, nil
	case language.Reply:
		s, err := r.reply(ctx, text, around)
		return []language.Statement{s}, err
	case language.Answer:
		return r.answer(ctx, text, around)
	case language.Pattern:
		s, err := r.pattern(ctx, text, around)
		return []language.Statement{s}, err
	}
	return nil, fmt.Errorf("read: unknown form %d", around.Form)
}

// tagStart tags up to limit bytes of a text. tagged is false if there is no model.
func (r *Reader) tagStart(ctx context.Context, text string, limit int, earlier []language.Turn) (tags tagger.Tags, tagged bool, err error) {
	start := sentence.Span{End: len(text)}
	if len(text) > limit {
		start.End = max(strings.LastIndexAny(text[:limit], " \n"), limit/2)
	}
	tags, err = r.Tag(ctx, text, []sentence.Span{start}, turnBefore(text, earlier))
	if errors.Is(err, language.ErrNoModel) {
		return tags, false, nil
	}
	return tags, err == nil, err
}

// turnBefore chooses the one earlier turn that the model is shown: the last, or the speaker's own
// last if the text goes on from that.
func turnBefore(text string, earlier []language.Turn) language.Turn {
	if len(earlier) == 0 {
		return language.Turn{}
	}
	last := earlier[len(earlier)-1]
	if own, found := ownLast(earlier); found && (language.Corrects(text) || language.PointsBack(text)) {
		return own
	}
	return last
}

func ownLast(earlier []language.Turn) (turn language.Turn, found bool) {
	for _, t := range earlier {
		if t.Own {
			turn, found = t, true
		}
	}
	return turn, found
}

func allOf(text string) sentence.Span { return sentence.Span{End: len(text)} }

// isScrap reports whether a part is a word or two that the model cut off a statement.
func isScrap(p tagger.Part, text string, all []tagger.Part) bool {
	return len(all) > 1 && p.Value.End == 0 && p.Attribute.End == 0 && len(strings.Fields(p.Of(text))) <= 2
}

func isKept(p tagger.Part) bool { return p.Worth() >= worthKeeping }
