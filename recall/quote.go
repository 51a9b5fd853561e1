package recall

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// A Quote is a passage of a turn, or a proposal that waits. Nobody has confirmed it.
type Quote struct {
	Text    string     `json:"text" jsonschema_description:"An ellipsis stands for what is left out."`
	Role    graph.Role `json:"role"`
	Speaker string     `json:"speaker,omitempty"`
	SaidAt  time.Time  `json:"said_at"`
	Reason  Reason     `json:"reason"`

	Conversation string `json:"conversation,omitempty"`
	Turn         string `json:"turn,omitempty"`
	Proposal     string `json:"proposal,omitempty" jsonschema_description:"Set if the text is a proposal's."`

	Position int               `json:"-"`
	Score    float32           `json:"-"`
	Explain  *rank.Explanation `json:"-"`
}

// Line returns a quote after its date and its speaker.
func (q Quote) Line(zone *time.Location) string {
	who := fence.Line(cmp.Or(q.Speaker, string(q.Role)))
	if q.Role != graph.RoleUser && q.Speaker != "" {
		who += " (" + string(q.Role) + ")"
	}
	if q.Proposal != "" {
		who += ", proposed as a memory"
	}
	return fmt.Sprintf("[%s] %s: %s", q.SaidAt.In(zone).Format(DayLayout), who, q.Text)
}

// Item returns a quote as a line of a context block.
func (q Quote) Item(zone *time.Location) string { return "- " + q.Line(zone) + "\n" }

// Choice returns a quote as a trace lists it.
func (q Quote) Choice() Choice {
	const titleLength = 60
	title := []rune(q.Text)
	if len(title) > titleLength {
		title = append(title[:titleLength-1], '…')
	}
	return Choice{ID: cmp.Or(q.Proposal, q.Turn), Title: string(title), Reason: q.Reason, Score: num.Round(q.Score), Explain: q.Explain, Quote: &q}
}

// OldestFirst keeps the turns of one moment in their conversation's order.
func OldestFirst(a, b Quote) int {
	return cmp.Or(a.SaidAt.Compare(b.SaidAt), cmp.Compare(a.Conversation, b.Conversation), cmp.Compare(a.Position, b.Position), cmp.Compare(a.Proposal, b.Proposal))
}
