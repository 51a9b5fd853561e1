package recall

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

const quotesHeading = "Said in past conversations (dated, unconfirmed words, oldest first):\n"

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

	position int
	score    float32
	explain  *Explanation
}

// Line returns a quote after its date and its speaker.
func (q Quote) Line(zone *time.Location) string {
	who := AsData(cmp.Or(q.Speaker, string(q.Role)))
	if q.Role != graph.RoleUser && q.Speaker != "" {
		who += " (" + string(q.Role) + ")"
	}
	if q.Proposal != "" {
		who += ", proposed as a memory"
	}
	return fmt.Sprintf("[%s] %s: %s", q.SaidAt.In(zone).Format(dayLayout), who, q.Text)
}

func (q Quote) line(zone *time.Location) string { return "- " + q.Line(zone) + "\n" }

// Choice returns a quote as a trace lists it.
func (q Quote) Choice() Choice {
	const titleLength = 60
	title := []rune(q.Text)
	if len(title) > titleLength {
		title = append(title[:titleLength-1], '…')
	}
	return Choice{ID: cmp.Or(q.Proposal, q.Turn), Title: string(title), Reason: q.Reason, Score: rounded(q.score), Explain: q.explain, Quote: &q}
}

// oldestFirst keeps the turns of one moment in their conversation's order.
func oldestFirst(a, b Quote) int {
	return cmp.Or(a.SaidAt.Compare(b.SaidAt), cmp.Compare(a.Conversation, b.Conversation), cmp.Compare(a.position, b.position), cmp.Compare(a.Proposal, b.Proposal))
}
