package graph

import (
	"context"
	"iter"
)

// System is the user that holds what belongs to the whole server, such as its
// settings. No request can name it, and [Store.Users] leaves it out.
const System = ""

// A Store holds every user's graph. It is safe for concurrent use. Package
// storetest is its contract.
type Store interface {
	// View runs fn on a snapshot that later writes do not change. A user who
	// has written nothing has an empty graph.
	View(ctx context.Context, user string, fn func(Reader) error) error

	// Update commits all of fn's writes or none; nil means they are on disk.
	// One user's updates take effect one after another, and fn reads its own
	// writes. A store may run fn more than once and on another goroutine, and fn
	// must not call the store.
	Update(ctx context.Context, user string, fn func(Writer) error) error

	// Users lists, in order, everyone who has written.
	Users(ctx context.Context) ([]string, error)

	// Busy lists, in order, the users who have an item of [JobKind] or [UncomparedKind].
	Busy(ctx context.Context) ([]string, error)

	// Erase deletes all of a user, and takes the name off the list. Only the number
	// of the newest change is kept, under a hash, and it moves on, so that every
	// follower gets [ErrResync]. After an error, some may be left.
	Erase(ctx context.Context, user string) error

	// Peers is nil, unless other servers may have the same store open.
	Peers() Peers

	// Watch calls fn after each commit that logged a change, until stop is
	// called. For a commit made through this Store, that is before Update
	// returns. fn must not block, or call the store or stop.
	Watch(fn func(user string)) (stop func())

	// Purge removes the bytes of everything deleted so far, while reads and
	// writes go on.
	Purge(ctx context.Context) error

	// Verify counts the entries of a user's indexes that the records do not call for, and
	// those that are missing, and with repair puts them right. Its error tells of damage
	// beyond that. For [System], it also checks the store's files.
	Verify(ctx context.Context, user string, repair bool) (wrong int, err error)

	// Usage describes the space that the store takes.
	Usage(ctx context.Context) (Usage, error)

	// Close waits for running transactions. Later ones get [ErrClosed].
	Close() error
}

// Peers is what the servers of one store need of each other. A peer's commit reaches
// [Store.Watch] a little later, or not at all, so a follower also polls.
type Peers interface {
	// WatchOwn is [Store.Watch] for only the commits made through this Store.
	WatchOwn(fn func(user string)) (stop func())

	// TryLock takes a name until release is called or this server dies. release is
	// nil if a peer has it. It does not guard against this same server.
	TryLock(ctx context.Context, name string) (release func(), err error)
}

// Usage describes a store's space.
type Usage struct {
	Bytes int64
	// PurgeDue says that deleted text may still be in the store's files. It
	// stays set across restarts, until a purge has finished.
	PurgeDue bool
}

// A Reader reads one user's graph. Asking for one record that is not there is
// an [ErrNotFound]. Lists are in order of id unless they say otherwise.
type Reader interface {
	Memory(id string) (Memory, error)
	Memories() iter.Seq2[Memory, error]
	// MemoriesWith finds memories by one of their [Memory.Keys].
	MemoriesWith(key string) ([]Memory, error)
	// Versions returns a memory's earlier versions, oldest first.
	Versions(id string) ([]Memory, error)
	// Mentioning yields the ids of the memories that mention an entity in their
	// current or any earlier version.
	Mentioning(entity string) iter.Seq2[string, error]

	Link(id string) (Link, error)
	Links() iter.Seq2[Link, error]
	// LinksOf returns the links from and to a memory.
	LinksOf(memory string) ([]Link, error)

	Entity(id string) (Entity, error)
	Entities() iter.Seq2[Entity, error]
	// EntitiesWith finds entities by one of their [Entity.Keys].
	EntitiesWith(key string) ([]Entity, error)

	Relation(id string) (Relation, error)
	Relations() iter.Seq2[Relation, error]
	// RelationsOf returns the relations from or to an entity, or those that a
	// memory states.
	RelationsOf(id string) ([]Relation, error)

	Conversation(id string) (Conversation, error)
	// Conversations yields them in no particular order.
	Conversations() iter.Seq2[Conversation, error]
	Turn(id string) (Turn, error)
	// Turns yields a conversation's turns in order, from the given position.
	Turns(conversation string, from int) iter.Seq2[Turn, error]
	// TurnsQuoting returns the turns that have a memory among their quotes.
	TurnsQuoting(memory string) ([]Turn, error)

	Item(kind, id string) (Item, error)
	Items(kind string) iter.Seq2[Item, error]
	// AllItems yields them in order of kind, and then of id.
	AllItems() iter.Seq2[Item, error]
	// ItemsNeeding returns, in no particular order, the items that need a record.
	ItemsNeeding(id string) ([]Item, error)

	// Vectors returns the embeddings of a memory or a turn.
	Vectors(id string) ([]Vector, error)
	AllVectors() iter.Seq2[Embedding, error]

	// State returns a value saved by [Writer.PutState].
	State(key string) ([]byte, error)
	// StateKeys returns them in no particular order.
	StateKeys() ([]string, error)

	// Seq is the number of the newest change, or 0.
	Seq() (uint64, error)
	// Changes returns up to limit changes after since, oldest first. If the log
	// no longer reaches back to since, or never got there, it is [ErrResync].
	Changes(since uint64, limit int) ([]Change, error)
}

// A Writer changes one user's graph. It keeps no rules: a Put stores the record
// as it is, replacing one with the same id, and deleting what is not there
// does nothing. Every Delete makes a purge due.
type Writer interface {
	Reader

	PutMemory(Memory) error
	// PutVersion keeps an earlier version of a memory.
	PutVersion(Memory) error
	// DeleteMemory takes the memory's versions and vectors with it.
	DeleteMemory(id string) error

	PutLink(Link) error
	DeleteLink(id string) error
	PutEntity(Entity) error
	DeleteEntity(id string) error
	PutRelation(Relation) error
	DeleteRelation(id string) error

	PutConversation(Conversation) error
	DeleteConversation(id string) error
	// PutTurn needs a position that no other turn of the conversation has.
	PutTurn(Turn) error
	// DeleteTurn takes the turn's vectors with it.
	DeleteTurn(id string) error

	PutItem(Item) error
	// DeleteItem alone makes no purge due, since most items hold no text.
	DeleteItem(kind, id string) error

	// PutVector replaces the record's vector of the same text, whatever its model.
	PutVector(id string, v Vector) error

	// PutState saves a small value that is not part of the graph.
	PutState(key string, value []byte) error
	DeleteState(key string) error

	// Log appends a change, numbered one higher than the user's last.
	Log(t ChangeType, id string) error
	// Scrub makes a purge due, for text that was overwritten and must not remain.
	Scrub() error
}

// A Vector is the embedding of one text of a memory or a turn. A memory that
// was edited has one for each of its texts.
type Vector struct {
	Text   string // the text's [Digest]
	Model  string
	Values []byte // in a form that is no concern of the store
}

// An Embedding is a vector, with the id of its memory or turn.
type Embedding struct {
	ID string
	Vector
}

// Collect gathers a list, and stops at its first error.
func Collect[T any](list iter.Seq2[T, error]) ([]T, error) {
	var all []T
	err := Each(list, func(item T) error {
		all = append(all, item)
		return nil
	})
	return all, err
}

// Each calls fn for the items of a list, and stops at the first error.
func Each[T any](list iter.Seq2[T, error], fn func(T) error) error {
	for item, err := range list {
		if err != nil {
			return err
		}
		if err := fn(item); err != nil {
			return err
		}
	}
	return nil
}

// Update is [Store.Update] for a function that has a result.
func Update[T any](ctx context.Context, store Store, user string, fn func(Writer) (T, error)) (result T, err error) {
	err = store.Update(ctx, user, func(w Writer) (err error) {
		result, err = fn(w)
		return err
	})
	return result, err
}

// View is [Store.View] for a function that has a result.
func View[T any](ctx context.Context, store Store, user string, fn func(Reader) (T, error)) (result T, err error) {
	err = store.View(ctx, user, func(r Reader) (err error) {
		result, err = fn(r)
		return err
	})
	return result, err
}
