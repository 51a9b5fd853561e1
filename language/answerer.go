package language

import (
	"context"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// An Answerer says whether a statement answers a question, and with which words. It is safe for concurrent use.
type Answerer interface {
	// Weigh returns a bearing for each pair, or [ErrNoModel].
	Weigh(ctx context.Context, pairs ...Asking) ([]Bearing, error)
}

// An Asking is a question, and a statement of the same speaker that may answer it.
type Asking struct{ Question, Statement string }

// A Bearing is the probability of each way in which a statement may answer a question. The rest is that of none.
type Bearing struct {
	// Answers is that its Words are the answer, or one item of it.
	Answers float32
	// Event is that it tells of what the question asks the time of, and names no time.
	Event   float32
	Yes, No float32
	// Formerly is that its Words are the answer if it is out of date, as the question is about the past.
	Formerly float32
	Words    sentence.Span
}

// A Want is the kind of answer that a question asks for.
type Want int

// The kinds of answers.
const (
	WantsValue Want = iota
	WantsList
	WantsCount
	WantsTime
	WantsTimeSince
	WantsYesOrNo
)

var (
	leadIn     = lazy.Compile(`^(?:(?:hey|hi|so|ok|okay|and|btw|wait|hmm|quick one|quick question|please|pls|remind me(?: of)?|tell me|do you (?:know|remember)|can you (?:tell|remind) me|any idea)\b[\s,:-]*)+`)
	wantsSince = lazy.Compile(`\bhow (?:long|many (?:days|weeks|months|years)) (?:ago|since|has it been|(?:have|has) .*\b(?:been|had|lived|worked|known|owned))\b`)
	wantsTime  = lazy.Compile(`^(?:since |by )?when\b|\b(?:what|which) (?:date|month|year)\b|\bwhen$`)
	wantsList  = lazy.Compile(`^(?:list|name (?:my|our|the|all))\b|\ball (?:of )?(?:my|the|our)\b|^(?:what|which|who) (?:are|were) (?:my|our|the|his|her|their|\w+'s)\b|^(?:what|which) (?:\w+ )?(?:\w+[^suia']s|people|children) (?:do|does|did|have|has|am|are|can)\b`)
	wantsYesNo = lazy.Compile(`^(?:am|is|are|was|were|do|does|did|have|has|had|can|could|will|would|should|whether|if)(?:n['’]?t)?\b`)
	asksOfThat = lazy.Compile(`^(?:how long ago|when) (?:was|is|did) (?:that|it|this)(?: happen| again| exactly)?$`)
)

func bareQuestion(question string) string {
	return leadIn.ReplaceAllString(strings.Trim(strings.ToLower(question), " ?.!\n"), "")
}

// WantOf returns the kind of answer that a question's wording asks for.
func WantOf(question string) Want {
	switch q := bareQuestion(question); {
	case wantsSince.MatchString(q):
		return WantsTimeSince
	case strings.Contains(q, "how many"):
		return WantsCount
	case wantsTime.MatchString(q):
		return WantsTime
	case wantsYesNo.MatchString(q) && !strings.Contains(q, " or "):
		return WantsYesOrNo
	case wantsList.MatchString(q):
		return WantsList
	}
	return WantsValue
}

// AsksTimeOfThat reports whether a question asks for the time of what was just answered.
func AsksTimeOfThat(question string) bool { return asksOfThat.MatchString(bareQuestion(question)) }
