package graph

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"
)

// DefaultImportance is that of a memory which was given none.
const DefaultImportance = 0.5

// A Memory is one thing that is known, as it is stored.
type Memory struct {
	ID        string    `json:"id"`
	Version   int       `json:"version" jsonschema_description:"Rises with each change."`
	Content   string    `json:"content"`
	Title     string    `json:"title"`
	Slug      string    `json:"slug" jsonschema_description:"A readable name, which works wherever the id does."`
	Layer     Layer     `json:"layer"`
	Category  Category  `json:"category"`
	Trace     Trace     `json:"trace"`
	Lifecycle Lifecycle `json:"lifecycle"`
	Project   string    `json:"project" jsonschema_description:"Empty is global."`
	PrivateTo string    `json:"private_to,omitempty" jsonschema_description:"The only agent that sees it."`
	Tags      []string  `json:"tags"`
	Mentions  []Mention `json:"entities"`

	Pinned     bool    `json:"pinned"`
	Sensitive  bool    `json:"sensitive"`
	Importance float64 `json:"importance"`
	Confidence float64 `json:"confidence"`
	Source     Source  `json:"source"`
	Recall     Use     `json:"recall"`

	Evidence []string `json:"evidence,omitempty" jsonschema_description:"The turns and memories that it was derived from. Deleting one of them deletes it."`
	Distinct []string `json:"distinct_from,omitempty" jsonschema_description:"The memories that the owner unlinked it from, which it is never linked to automatically."`

	Timezone  string    `json:"timezone" jsonschema_description:"The zone that the text's dates were read in."`
	SaidAt    time.Time `json:"said_at"`
	RetoldAt  time.Time `json:"retold_at,omitzero" jsonschema_description:"When it was last told again."`
	About     Span      `json:"about,omitzero" jsonschema_description:"The time that the text speaks of."`
	ValidFrom time.Time `json:"valid_from"`
	ValidTo   time.Time `json:"valid_to,omitzero"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`

	DatedByText bool `json:"dated_by_text,omitempty" jsonschema_description:"Its text gave valid_from and valid_to. One that tells of the past, such as a former job, stays active."`
	Passes      bool `json:"passes,omitempty" jsonschema_description:"It is a plan, which expires when the time that it is about has gone."`

	DueAt        time.Time `json:"due_at,omitzero"`
	Repeat       string    `json:"repeat,omitempty" jsonschema_description:"An RFC 5545 recurrence rule."`
	CheckIn      bool      `json:"check_in,omitempty" jsonschema_description:"It is a commitment, to be asked about when it is due."`
	RemindedAt   time.Time `json:"reminded_at,omitzero" jsonschema_description:"When a context last brought it up."`
	SnoozedUntil time.Time `json:"snoozed_until,omitzero"`
	DoneAt       time.Time `json:"done_at,omitzero" jsonschema_description:"When it was done. For a repeat, every time up to this one is done."`
}

// A Mention ties a memory to an entity.
type Mention struct {
	Entity  string `json:"id"`
	Name    string `json:"name" jsonschema_description:"The name as this memory spells it."`
	Given   bool   `json:"given,omitempty" jsonschema_description:"Named by the caller, so it outlasts an edit of the text."`
	Implied bool   `json:"implied,omitempty" jsonschema_description:"It has no proper name in the text, and is there as an end of a relation."`
}

// A Source says where a memory came from.
type Source struct {
	Kind         SourceKind `json:"kind,omitempty"`
	Agent        string     `json:"agent,omitempty" jsonschema_description:"The agent that wrote it."`
	Link         string     `json:"link,omitempty" jsonschema_description:"An http or https address."`
	Document     string     `json:"document,omitempty" jsonschema_description:"The file that it was imported from."`
	Author       string     `json:"author,omitempty" jsonschema_description:"Who wrote it, according to that file."`
	Setting      string     `json:"setting,omitempty" jsonschema_description:"The start of the content that says where in that file it stood: its title, headings and parent items."`
	Conversation string     `json:"conversation,omitempty"`
	Turn         string     `json:"turn,omitempty"`
	Question     string     `json:"question,omitempty" jsonschema_description:"The question of the interview or of discovery that it answers."`
	Confirmed    bool       `json:"confirmed,omitempty" jsonschema_description:"The owner accepted it from the inbox. A caller cannot claim this."`
}

// Owners reports whether the owner said it, or agreed to it.
func (s Source) Owners() bool { return s.Kind == FromUser || s.Kind == FromInterview || s.Confirmed }

// ByAgent reports whether an agent wrote it, and the owner has not made it their own.
func (s Source) ByAgent() bool {
	return !s.Owners() && (s.Kind == FromAgent || s.Kind == FromToolError || s.Kind == FromInference && s.Agent != "")
}

// Confidence is how far a memory from this source is trusted.
func (s Source) Confidence() float64 {
	if s.Confirmed {
		return max(s.Kind.Confidence(), FromUser.Confidence())
	}
	return s.Kind.Confidence()
}

// independent reports whether two sources are different witnesses. What an agent
// says of the owner's word may be an echo of it.
func (s Source) independent(o Source) bool {
	return !s.Owners() && !o.Owners() && (s.Kind != o.Kind || s.Agent != o.Agent || s.Kind == FromInference && s.Conversation != o.Conversation)
}

// Corroborates reports whether a memory from this source adds to the confidence of
// one from another that says the same.
func (s Source) Corroborates(o Source) bool { return s.Owners() || s.independent(o) }

// IsHistory reports whether a memory tells of a period that was over when it was said.
func (m Memory) IsHistory() bool {
	return m.DatedByText && !m.ValidTo.IsZero() && !m.ValidTo.After(m.SaidAt)
}

// HeldAt is the time by which a memory is ordered against another that it may replace. "Since
// March" is still true when it is said, so it is newer than what was said in April.
func (m Memory) HeldAt() time.Time {
	if m.DatedByText && !m.IsHistory() {
		return later(m.ValidFrom, m.SaidAt)
	}
	return m.ValidFrom
}

// LapsesAt is when an active memory turns expired, or zero for never.
func (m Memory) LapsesAt() time.Time {
	var first time.Time
	ends := []time.Time{m.ExpiresAt}
	if !m.IsHistory() {
		ends = append(ends, m.ValidTo)
	}
	if m.Passes && m.Trace == Prospective && m.DueAt.IsZero() && m.Layer != LayerIdentity && m.Layer != LayerGoals {
		ends = append(ends, m.About.To)
	}
	for _, end := range ends {
		if !m.Pinned && !end.IsZero() && (first.IsZero() || end.Before(first)) {
			first = end
		}
	}
	return first
}

// LifecycleAt is the memory's state at a time. Expiry is derived here and not
// stored, so that it never depends on when a job last ran.
func (m Memory) LifecycleAt(now time.Time) Lifecycle {
	if at := m.LapsesAt(); m.Lifecycle == Active && !at.IsZero() && !at.After(now) {
		return Expired
	}
	return m.Lifecycle
}

// Keys returns what [Reader.MemoriesWith] finds the memory by. A key may hold
// user text, so a store hashes it before putting it in a key of its own.
func (m Memory) Keys() []string {
	keys := []string{m.repeatKey(), slugKey(m.Slug)}
	if m.Source.Conversation != "" {
		keys = append(keys, conversationKey(m.Source.Conversation))
	}
	if m.Source.Question != "" {
		keys = append(keys, questionKey(m.Source.Question))
	}
	for _, id := range m.Evidence {
		keys = append(keys, evidenceKey(id))
	}
	return keys
}

func slugKey(slug string) string       { return "slug:" + slug }
func conversationKey(id string) string { return "conversation:" + id }
func questionKey(text string) string   { return "question:" + text }
func evidenceKey(id string) string     { return "evidence:" + id }

// union returns a list with the items that it lacks added.
func union(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// tidy gives equal memories equal bytes.
func (m *Memory) tidy() {
	stamp(&m.SaidAt, &m.RetoldAt, &m.About.From, &m.About.To, &m.ValidFrom, &m.ValidTo, &m.ExpiresAt, &m.DueAt,
		&m.CreatedAt, &m.UpdatedAt, &m.Recall.Last, &m.RemindedAt, &m.SnoozedUntil, &m.DoneAt)
	m.Evidence, m.Distinct = union(nil, m.Evidence...), union(nil, m.Distinct...)
	tags := []string{}
	for _, tag := range m.Tags {
		if tag = strings.TrimSpace(tag); !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		if len(tags) > MaxListLength { // it will be refused, and the rest would hold up every writer
			break
		}
	}
	m.Tags, m.Mentions = tags, append([]Mention{}, m.Mentions...)
}

// Validate reports the first field that breaks a rule.
func (m Memory) Validate() error {
	_, zoneErr := Zone(m.Timezone)
	err := cmp.Or(
		checkIDs("id", m.ID),
		CheckText("content", m.Content, MaxMemoryBytes),
		checkName("title", m.Title),
		checkName("slug", m.Slug),
		CheckWord("layer", m.Layer),
		CheckWord("category", m.Category),
		CheckWord("trace", m.Trace),
		CheckWord("lifecycle", m.Lifecycle),
		checkProject(m.Project),
		checkOptionalName("private_to", m.PrivateTo),
		checkNames("tags", m.Tags),
		checkOptionalName("repeat", m.Repeat),
		m.Source.validate(),
		zoneErr,
		m.About.validate(),
		checkTimes("said_at", m.SaidAt),
		checkTimes("valid_from", m.ValidFrom),
		checkTimes("valid_to", m.ValidTo),
		checkTimes("expires_at", m.ExpiresAt),
		checkTimes("due_at", m.DueAt),
		checkTimes("snoozed_until", m.SnoozedUntil),
		checkIDs("evidence", m.Evidence...),
		checkIDs("distinct_from", m.Distinct...),
	)
	switch {
	case err != nil:
		return err
	case m.Version < 1:
		return Invalid("version: must be at least 1")
	case !(m.Importance >= 0 && m.Importance <= 1):
		return Invalid("importance: must be between 0 and 1")
	case !(m.Confidence >= 0 && m.Confidence <= 1):
		return Invalid("confidence: must be between 0 and 1")
	case len(m.Mentions) > MaxListLength:
		return Invalid("entities: more than the limit of %d", MaxListLength)
	case !m.ValidTo.IsZero() && m.ValidTo.Before(m.ValidFrom):
		return Invalid("valid_to: must not be before valid_from")
	}
	return nil
}

func (s Source) validate() error {
	if len(s.Setting) > MaxSettingBytes {
		return Invalid("source.setting: is longer than the limit of %d bytes", MaxSettingBytes)
	}
	if s.Link != "" {
		u, err := url.Parse(s.Link)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || len(s.Link) > 2048 {
			return Invalid("source.link: must be an http or https address of at most 2,048 bytes")
		}
	}
	return cmp.Or(
		CheckWord("source.kind", s.Kind),
		checkOptionalName("source.agent", s.Agent),
		checkOptionalName("source.document", s.Document),
		checkOptionalName("source.author", s.Author),
		checkOptionalName("source.conversation", s.Conversation),
		checkOptionalName("source.turn", s.Turn),
		checkOptionalName("source.question", s.Question),
	)
}

// VerbatimPrefix starts the question of a [Source.Verbatim] source.
const VerbatimPrefix = "reference: "

// Verbatim reports whether a memory is another program's record, which must read back as it was
// written: its text is told apart by every character, it has only the entities and relations
// that it was given, and it never retires another such memory.
func (s Source) Verbatim() bool { return strings.HasPrefix(s.Question, VerbatimPrefix) }
