package chat

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/recall/cognition"
	"github.com/hyphel-memory/hyphel/settings"
)

// A state is what a conversation carries from one message to the next. It is
// stored, so that a restart neither ends an interview nor lifts incognito. Of
// memories and proposals it holds only ids.
type state struct {
	Project   string   `json:"project,omitempty"`
	Incognito bool     `json:"incognito,omitempty"`
	Awaiting  Awaiting `json:"awaiting,omitempty"`
	Interview string   `json:"interview,omitempty"`

	Listed   []string `json:"listed,omitempty"`   // the memories that numbers refer to
	Subject  string   `json:"subject,omitempty"`  // the memory that "that" refers to
	Offered  []string `json:"offered,omitempty"`  // the proposals that numbers refer to
	ToDelete string   `json:"doomed,omitempty"`   // the memory that a yes deletes
	Reminded []string `json:"reminded,omitempty"` // the reminders that were brought up
}

const states graph.ItemKind[state] = "chat"

// Forget deletes what a conversation carries besides its turns.
func (c *Chat) Forget(ctx context.Context, f settings.Frame, conversation string) error {
	c.unlogged.drop(keyOf(f, conversation))
	return c.Store.Update(ctx, f.User, func(w graph.Writer) error {
		// It may have been set before the first turn, and so not go with them.
		if _, set, err := cognition.WorkingMemories.Get(w, graph.Digest(conversation)); set || err != nil {
			if err != nil {
				return err
			}
			if err := cognition.WorkingMemories.Delete(w, graph.Digest(conversation)); err != nil {
				return err
			}
			if err := w.Scrub(); err != nil {
				return err
			}
		}
		s, found, err := states.Get(w, graph.Digest(conversation))
		switch {
		case !found:
			return err
		case s.Incognito: // a client that goes on with it still counts on that
			err = states.Put(w, graph.Digest(conversation), state{Incognito: true})
		default:
			err = states.Delete(w, graph.Digest(conversation))
		}
		if err != nil {
			return err
		}
		return w.Scrub()
	})
}

// A key names one party's side of a conversation. An agent has a side of its own,
// so it can neither answer nor clear a question that was put to the owner.
type key struct{ user, conversation, agent string }

func keyOf(f settings.Frame, conversation string) key {
	if f.IsOwner() {
		return key{f.User, conversation, ""}
	}
	return key{f.User, conversation, f.Agent}
}

// id is that of the side's state and notes.
func (k key) id() string {
	return graph.Digest(strings.TrimSuffix(k.conversation+"\x00"+k.agent, "\x00"))
}

// conversationLocks lets one message of each conversation through at a time.
type conversationLocks struct {
	mu   sync.Mutex
	busy map[key]chan struct{} // closed on unlock
}

func (t *conversationLocks) lock(ctx context.Context, k key) (unlock func(), err error) {
	for {
		t.mu.Lock()
		left, taken := t.busy[k]
		if !taken {
			break
		}
		t.mu.Unlock()
		select {
		case <-left:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	defer t.mu.Unlock()
	if t.busy == nil {
		t.busy = map[key]chan struct{}{}
	}
	t.busy[k] = make(chan struct{})
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		close(t.busy[k])
		delete(t.busy, k)
	}, nil
}

// maxUnlogged bounds the conversations that are kept in RAM.
const maxUnlogged = 64

// unlogged holds the recent messages of conversations that may not be written
// down, so that a model can still follow them. The one used longest ago goes first.
type unlogged struct {
	mu      sync.Mutex
	threads []thread
}

type thread struct {
	key
	messages []llm.Message
}

// drop removes a conversation, and returns its messages.
func (u *unlogged) drop(k key) (messages []llm.Message) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if i := slices.IndexFunc(u.threads, func(t thread) bool { return t.key == k }); i >= 0 {
		messages = u.threads[i].messages
		u.threads = slices.Delete(u.threads, i, i+1)
	}
	return messages
}

func (u *unlogged) keep(k key, messages []llm.Message) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.threads = append(u.threads, thread{k, messages}); len(u.threads) > maxUnlogged {
		u.threads = slices.Delete(u.threads, 0, 1)
	}
}

func last[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }
