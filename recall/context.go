package recall

import (
	"fmt"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Prompt asks for the context of a message.
type Prompt struct {
	Message      string `json:"message,omitempty" jsonschema_description:"What the user said. Without it, the block has what is always in it."`
	MaxChars     int    `json:"max_chars,omitempty" jsonschema:"minimum=1,maximum=1000000" jsonschema_description:"The default is the context_chars setting, 4,000."`
	Conversation string `json:"conversation,omitempty" jsonschema_description:"The asking one, whose recent turns are not quoted. A cognitive profile takes its working memory."`
	Explain      bool   `json:"explain,omitempty" jsonschema_description:"Give the parts of each score."`
	Preview      bool   `json:"preview,omitempty" jsonschema_description:"Count nothing as recalled or reminded."`

	// History, if set, is all that the model has of its conversation, which is not quoted to it.
	History []string `json:"-"`
}

// A Context is what an assistant should know for a message.
type Context struct {
	Text    string   `json:"text" jsonschema_description:"A block for a system prompt. Empty while memory is off."`
	Trace   []Choice `json:"trace"`
	Notices []string `json:"notices,omitempty"`
	Waiting int      `json:"waiting,omitempty" jsonschema_description:"How many proposals wait for the owner, in all projects."`

	Hints      []Hint   `json:"hints,omitempty" jsonschema_description:"Under a cognitive profile, the near misses. They are not in the text."`
	Mechanisms []Effect `json:"mechanisms,omitempty"`
}

// WaitingInWords tells the owner, in one line, that proposals wait. It is empty if none does.
func (c Context) WaitingInWords() string {
	switch c.Waiting {
	case 0:
		return ""
	case 1:
		return "1 proposed memory waits in Hyphel's inbox. To review it, run: hyphel inbox"
	}
	return fmt.Sprintf("%d proposed memories wait in Hyphel's inbox. To review them, run: hyphel inbox", c.Waiting)
}

// A Reason says why a memory or a quote was chosen for a context.
type Reason string

// The reasons, in the order that they claim room.
const (
	AsIdentity Reason = "identity"
	AsPinned   Reason = "pinned"
	AsReminder Reason = "reminder"
	AsError    Reason = "known error"
	AsRelevant Reason = "relevant"
	AsConflict Reason = "conflict" // the other side of one that was chosen

	AsInvoluntary Reason = "involuntary" // under a cognitive profile

	AsSaid       Reason = "said"       // a passage that bears on the message
	AsProposed   Reason = "proposed"   // likewise, and it waits in the inbox
	AsRequested  Reason = "requested"  // and the user asked for it to be remembered
	AsNeighbour  Reason = "neighbour"  // another quote goes on from it
	AsCorrection Reason = "correction" // it takes another quote back
	AsChange     Reason = "change"     // it was said later than a memory or a quote, and changes it
)

// Values lists the reasons.
func (Reason) Values() []string {
	return []string{
		string(AsIdentity), string(AsPinned), string(AsReminder), string(AsError), string(AsRelevant), string(AsConflict), string(AsInvoluntary),
		string(AsSaid), string(AsProposed), string(AsRequested), string(AsNeighbour), string(AsCorrection), string(AsChange),
	}
}

// A Choice is a memory or a quote that was chosen for a context.
type Choice struct {
	ID       string  `json:"id" jsonschema_description:"A memory's, unless there is a quote."`
	Title    string  `json:"title"`
	Reason   Reason  `json:"reason"`
	Strength float64 `json:"strength" jsonschema_description:"Its recall strength before this use."`
	Score    float64 `json:"score,omitempty"`
	LeftOut  bool    `json:"left_out,omitempty" jsonschema_description:"There was no room for it, so it is not in the text."`
	Shared   bool    `json:"shared,omitempty" jsonschema_description:"It is the user shared's."`

	Explain *rank.Explanation `json:"explain,omitempty"`
	Quote   *Quote            `json:"quote,omitempty" jsonschema_description:"Set if it is no memory, but words that were said."`
}

// An Effect is what a mechanism of a cognitive profile did to a memory. Those that
// change something do so only when the memories count as used.
type Effect struct {
	Mechanism settings.Mechanism `json:"mechanism"`
	Memory    string             `json:"memory"`
	Detail    string             `json:"detail"`

	Change func(*graph.Affect) `json:"-"`
}

// A Hint is a near miss: something that is known, and did not quite come to mind.
type Hint struct {
	ID    string  `json:"id"`
	Title string  `json:"title"`
	Score float64 `json:"score"`
}
