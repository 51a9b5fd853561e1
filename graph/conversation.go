package graph

import (
	"cmp"
	"time"
)

// A Conversation is a log of turns. Its id is the caller's choice.
type Conversation struct {
	ID        string    `json:"id"`
	Title     string    `json:"title,omitempty" jsonschema_description:"What the program that it was imported from called it. Only the owner is shown it, and it is deleted with any words that it may repeat."`
	Project   string    `json:"project" jsonschema_description:"The project of its latest turn."`
	Agent     string    `json:"agent,omitempty"`
	Turns     int       `json:"turn_count"`
	Next      int       `json:"next_position" jsonschema_description:"The position that its next turn will have."`
	StartedAt time.Time `json:"started_at"`
	LastAt    time.Time `json:"last_at"`
}

// A Turn is one message of a conversation.
type Turn struct {
	ID           string    `json:"id"`
	Conversation string    `json:"conversation"`
	Position     int       `json:"position"`
	Role         Role      `json:"role"`
	Speaker      string    `json:"speaker,omitempty"`
	Content      string    `json:"content"`
	Project      string    `json:"project"`
	Quotes       []string  `json:"quotes,omitempty" jsonschema_description:"The memories that it is a copy of. Deleting one of them deletes it."`
	Quoting      Quoting   `json:"quoting,omitempty" jsonschema_description:"Absent if it was stored in format 1, when no context quoted turns."`
	Withheld     []Passage `json:"withheld,omitempty" jsonschema_description:"The parts that only the owner is shown, since they may state a memory that was deleted or a proposal that was rejected."`
	NotOwn       []Mark    `json:"not_own,omitempty" jsonschema_description:"The parts that were pasted, or not meant. A context that quotes one says so."`
	SaidAt       time.Time `json:"said_at"`
	About        Span      `json:"about,omitzero" jsonschema_description:"The time that the text speaks of."`
	CreatedAt    time.Time `json:"created_at"`
}

// Validate reports the first field that breaks a rule.
func (c Conversation) Validate() error {
	return cmp.Or(checkName("conversation", c.ID), checkOptionalName("title", c.Title), checkProject(c.Project), checkOptionalName("agent", c.Agent))
}

// Validate reports the first field that breaks a rule.
func (t Turn) Validate() error {
	if t.Position < 0 {
		return Invalid("position: must not be negative")
	}
	if err := t.validateWithholding(); err != nil {
		return err
	}
	return cmp.Or(
		checkIDs("id", t.ID),
		checkName("conversation", t.Conversation),
		CheckWord("role", t.Role),
		checkOptionalName("speaker", t.Speaker),
		// A redaction's marker can be longer than the secret that it replaces.
		CheckText("content", t.Content, 4*MaxTurnBytes),
		checkProject(t.Project),
		checkIDs("quotes", t.Quotes...),
		checkTimes("said_at", t.SaidAt),
		t.About.validate(),
	)
}

// Append adds turns, which already have their ids, to the end of their
// conversation. A conversation exists from its first turn.
func Append(w Writer, agent string, turns []Turn, now time.Time) ([]Turn, error) {
	if len(turns) == 0 {
		return nil, nil
	}
	c, _, err := Lookup(w.Conversation(turns[0].Conversation))
	if err != nil {
		return nil, err
	}
	c.ID, c.Agent = turns[0].Conversation, cmp.Or(agent, c.Agent)
	stored := make([]Turn, len(turns))
	for i, t := range turns {
		if _, taken, err := Lookup(w.Turn(t.ID)); taken || err != nil {
			return nil, cmp.Or(err, Errorf(ErrConflict, "id: another turn already has it"))
		}
		t.Conversation, t.Position, t.CreatedAt = c.ID, c.Next, now
		if stored[i], err = putTurn(w, &c, t); err != nil {
			return nil, err
		}
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return stored, w.PutConversation(c)
}

// putTurn stores a turn, and counts it in c for the caller to store.
func putTurn(w Writer, c *Conversation, t Turn) (Turn, error) {
	stamp(&t.SaidAt, &t.About.From, &t.About.To, &t.CreatedAt)
	if err := t.Validate(); err != nil {
		return t, err
	}
	c.Turns, c.Next, c.Project = c.Turns+1, t.Position+1, t.Project
	c.LastAt = later(c.LastAt, t.SaidAt)
	if c.StartedAt.IsZero() || t.SaidAt.Before(c.StartedAt) {
		c.StartedAt = t.SaidAt
	}
	return t, logged(w, w.PutTurn(t), TurnCreated, t.ID)
}

// DeleteTurn removes a turn for good, with the items that need it. A
// conversation goes with its last turn.
func DeleteTurn(w Writer, id string) error {
	t, err := w.Turn(id)
	if err != nil {
		return err
	}
	c, err := w.Conversation(t.Conversation)
	if err != nil {
		return err
	}
	if err := logged(w, w.DeleteTurn(id), TurnDeleted, id); err != nil {
		return err
	}
	if err := deleteItemsNeeding(w, id, TurnsOf(c.ID)); err != nil {
		return err
	}
	if c.Turns--; c.Turns > 0 {
		return putUntitled(w, c)
	}
	return logged(w, w.DeleteConversation(c.ID), ConversationDeleted, Digest(c.ID)) // the id itself is the caller's text
}

// SetTitle gives a conversation a title.
func SetTitle(w Writer, id, title string) error {
	c, err := w.Conversation(id)
	if err != nil || c.Title == title {
		return err
	}
	c.Title = title
	if err := c.Validate(); err != nil {
		return err
	}
	return w.PutConversation(c)
}

// DeleteTitle removes a conversation's title for good.
func DeleteTitle(w Writer, id string) error {
	c, err := w.Conversation(id)
	if err != nil {
		return err
	}
	return putUntitled(w, c)
}

// putUntitled stores a conversation that has lost words. Its title may repeat them, so it is purged.
func putUntitled(w Writer, c Conversation) error {
	if c.Title != "" {
		if err := w.Scrub(); err != nil {
			return err
		}
	}
	c.Title = ""
	return w.PutConversation(c)
}
