package language

import (
	"context"
	"errors"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A Reader turns a text into what it states. Everything else works on its result, and not
// on words. It is safe for concurrent use.
type Reader interface {
	Read(ctx context.Context, text string, around Context) ([]Statement, error)
}

// ErrNoModel means that a [Message] cannot be read yet, or a [Pair] compared. The other forms are
// read as well as they can be without the model.
var ErrNoModel = errors.New("it waits for a model")

// A Form says what kind of text is read, and so which statements are wanted of it.
type Form int

// The forms.
const (
	// Message is a user's turn. It gives a statement for each thing that is worth keeping, and one
	// for each stretch that is [Pasted] or [Unreal].
	Message Form = iota
	// Memory is a text that is stored whole. It gives exactly one statement.
	Memory
	// Query is a search, or a message that a context is built for. It gives exactly one
	// statement, with no names, whose act is [SmallTalk] or else [Question].
	Query
	// Reply is a message to Hyphel's own chat. It gives exactly one statement, for its main act.
	Reply
	// Answer is an answer to a question of the interview. It gives a statement for each item,
	// or else one whose act says why it has none: [No], [Later], [Question] or [Unreal].
	Answer
	// Pattern is a question about how things are related. It gives exactly one statement, which has only
	// Names and Relations.
	Pattern
)

// A Context is what a reader knows besides the text.
type Context struct {
	Form Form
	// Said is when the text was said, in the speaker's zone.
	Said time.Time
	// Group is set if several people are talking, so that an order may not be for the assistant.
	Group bool
	// Remarks asks for the parts of a [Message] that are only a [Remark] too.
	Remarks bool
	// Known gives the type of a name that is already an entity. It may be nil.
	Known entities.Known
	// Earlier holds the last turns before a [Message], oldest first, or the question that a
	// [Reply] or an [Answer] is to.
	Earlier []Turn
	// Prompt describes the question that an [Answer] is to.
	Prompt Prompt
}

// A Turn is an earlier message of a conversation.
type Turn struct {
	Text string
	// Own is set if it is the speaker's, and not the assistant's.
	Own bool
}

// A Prompt says what kind of answer a question expects.
type Prompt struct {
	// List is set if an answer may have several items.
	List bool
	// Leads are openings to drop from an answer, in lower case, such as "i live in".
	Leads []string
	// WantsPhrase is set if an item is to complete a sentence such as "Lives in …".
	WantsPhrase bool
}

// A Statement is one thing that a text says.
type Statement struct {
	// Span is where it stands in the text. It is empty if only an earlier turn states it.
	sentence.Span
	// Text is the statement in words that stand alone.
	Text string
	Said time.Time
	Act  Act

	// Time is the time that it is about, or zero.
	Time times.Span
	// Repeat is the RFC 5545 rule of a recurring time in it, whatever its category, or empty.
	Repeat string
	// RepeatZone is the zone that the text names for that rule's hour, or nil.
	RepeatZone *time.Location
	// Lasting is set if it still holds once its time has gone, as a move or a birthday does.
	// It says nothing of a statement that is about no time.
	Lasting bool
	// ValidFrom is when it began or begins to hold, and ValidTo when it ended, if the text says so.
	ValidFrom, ValidTo time.Time

	// Each of these is a part of the text as it was said, or empty.
	Subject, Attribute, Value string
	Negated                   bool

	// The offsets of Time and Names count the bytes of Text.
	Names []entities.Mention
	// Relations is filled for the forms [Memory] and [Pattern] only.
	Relations []Claim

	// Category is fact, preference, error, skill, note or reminder.
	Category string
	// Topic is identity, goals, people, projects or facts.
	Topic string
	// Relational is set if it is about someone of the speaker's, such as "my sister".
	Relational bool
	// Requested is set if the user asked for it to be remembered.
	Requested bool
	// Sensitive is set if the user asked for it to be kept private.
	Sensitive bool
	// DrawsOnEarlier is set if Text has words of an earlier turn.
	DrawsOnEarlier bool
	// Revises is the Text of a statement of the speaker's last turn that this one takes the place of.
	Revises string
	// Provisional is set if it was read without the model.
	Provisional bool

	// Query is filled for the form [Query] only.
	Query Search
	// Asks is set, for the form [Reply] only, if it is worded as a question or a request,
	// whatever its act.
	Asks bool
	// Item is filled for the form [Answer] only.
	Item Item
}

// An Item says how one part of an answer can be worded as a memory.
type Item struct {
	Shape Shape
	// Article is the "a " or "an " that goes before it, or empty if it has its own.
	Article string
}

// A Shape is the grammatical kind of an item.
type Shape int

// The shapes. Unless the prompt wants a phrase, no item is a [Fragment].
const (
	Phrase     Shape = iota // it can complete a sentence: "a little Dutch"
	ProperName              // a phrase that is only a name: "Acme Labs"
	Fragment                // it neither completes a sentence nor stands alone: "It depends"
	Sentence                // it stands alone: "I teach the cello"
)

// A Search is what a query asks for. Its statement's Text is the topic: the query without
// the time that it names. That time is the statement's Time, whose offsets count the
// bytes of the query, or of the start and end that are read of a very long one.
type Search struct {
	// Terms are the topic's distinct search terms. "What happened recently" has none.
	Terms []string
	// Latest is set if it asks for what is recent.
	Latest bool
	// AsksWhen is set if it starts with "when", and AsksWhenPast if "was", "were" or "did" follows.
	AsksWhen, AsksWhenPast bool
	// OfPast is set if it asks how something used to be.
	OfPast bool
	// OfAssistant is set if it asks what the assistant said.
	OfAssistant bool
	// Recollects is set if it asks what was said or talked about, by anyone.
	Recollects bool
	Stance     Stance
}

// An Act is what a speaker does by saying something.
type Act string

// The acts.
const (
	Assertion  Act = "assertion"
	Change     Act = "change"     // it also says that something earlier no longer holds
	Correction Act = "correction" // it mends what was just said
	Rule       Act = "rule"       // it tells an assistant what to do from now on
	Commitment Act = "commitment" // the speaker undertakes to do something by a time
	Remark     Act = "remark"     // it is worth keeping only if it changes something that is known
	Question   Act = "question"
	SmallTalk  Act = "small talk"

	Pasted Act = "pasted" // someone else's words, or a machine's
	Unreal Act = "unreal" // a hypothesis, role-play, sarcasm or a joke
)

// IsOwn reports whether a statement is its speaker's own word, and meant.
func (s Statement) IsOwn() bool { return s.Act != Pasted && s.Act != Unreal }

// The acts of a [Reply]. Where one has an object, that is its statement's Text.
const (
	Greeting Act = "greeting"
	Yes      Act = "yes"
	No       Act = "no"
	Later    Act = "later"

	Remember Act = "remember" // the object is what to store
	Remind   Act = "remind"   // the object is what to do, with its time
	Forget   Act = "forget"   // the object describes a memory; it is empty for "forget that"

	AsksAboutSelf Act = "asks about self"
	AsksAbout     Act = "asks about"     // the object is a name or a topic
	AsksUpcoming  Act = "asks upcoming"  // which reminders and plans are to come
	AsksDiscussed Act = "asks discussed" // the object is the topic and the time, and may be empty
)
