package intake

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/settings"
)

// marks say which record of the store an imported one became, so that it is known
// again after being edited, superseded or renamed. A mark goes with its record.
const marks graph.ItemKind[string] = "import-mark"

// turnsAtOnce is how many turns of a conversation are written together.
const turnsAtOnce = 50

// An ImportedMemory is a statement from another program's file.
type ImportedMemory struct {
	Place
	learn.Statement
	User     string // empty is the caller's
	Project  string
	Archived bool
	// Claims relate its entities, by their places in the statement's list.
	Claims []graph.Claim
	// Saved is when the file was written. It stands in for a missing SaidAt.
	Saved time.Time
}

// An ImportedConversation is a conversation from another program's file.
type ImportedConversation struct {
	Place
	// Key is what that program knows it by. ID is its id here, unless an earlier
	// import gave it another.
	Key, ID        string
	Project, Agent string
	Turns          []conversation.Utterance
}

// Remember imports a memory, with its secrets redacted.
func (in *Intake) Remember(ctx context.Context, m ImportedMemory) error {
	a, err := in.account(ctx, m.User)
	if err != nil {
		return in.skipping(m.Place, err)
	}
	redacted := screen.Redact(&m)
	if m.Content = language.WithoutPrivate(fence.WithoutEchoes(m.Content)); m.Content == "" {
		return nil
	}
	f := a.frame
	f.Project, m.Source.Kind = cmp.Or(m.Project, f.Project), graph.FromImport
	words := strings.Join(strings.Fields(m.Content), " ")
	mark := graph.Digest(fmt.Sprintf("%q %q %d %s", f.Project, m.Source.Question, m.SaidAt.Unix(), words))
	known := false
	err = in.importer.Store.View(ctx, a.User, func(r graph.Reader) (err error) {
		_, known, err = marks.Get(r, mark)
		return err
	})
	if known || err != nil {
		a.KnownMemories++
		return err
	}
	dated := !m.SaidAt.IsZero()
	if !dated && m.Saved.Before(f.Clock) {
		m.SaidAt = m.Saved
	}
	d, err := in.importer.Writer.Draft(ctx, f, m.Statement)
	if err != nil {
		return in.skipping(m.Place, err)
	}
	d.Claims = append(d.Claims, m.Claims...)
	gist := fmt.Sprint(f.Project, d.About.From.Unix(), m.Archived, graph.RepeatKey(m.Content))
	if dated && !in.DryRun {
		if err := in.settleBefore(ctx, a, graph.Digest(gist), d.SaidAt); err != nil {
			return err
		}
	}
	write := func(w graph.Writer) (bool, error) { return a.add(w, d, mark, m.Archived) }
	return in.enqueue(ctx, a, entry{m.Place, write, func(added bool) {
		if !added || a.seenInDryRun(gist) {
			a.KnownMemories++
		} else if a.Memories++; redacted {
			a.Redacted++
		}
	}}, 1, len(m.Content))
}

// settleBefore compares what has been imported so far, if a text is told again at a
// later time. Porto, Oslo, Porto is three memories only once Oslo has replaced Porto.
func (in *Intake) settleBefore(ctx context.Context, a *account, gist string, said time.Time) error {
	earlier, told := a.told[gist]
	if a.told[gist] = said.Unix(); !told || said.Unix() <= earlier {
		return nil
	}
	err := in.flush(ctx)
	for n := 1; n > 0 && err == nil; {
		n, err = in.importer.Comparer.CompareBatch(ctx, a.User)
	}
	return err
}

func (a *account) add(w graph.Writer, d graph.Draft, mark string, archived bool) (added bool, err error) {
	if _, known, err := marks.Get(w, mark); known || err != nil {
		return false, err
	}
	m, known, err := graph.Repeated(w, d.Memory, a.frame.Clock)
	// A repeat adds its tags and its date only to a memory of this import. An undo
	// could not take them off another.
	if ours := m.Source.Kind == graph.FromImport && m.ID > a.ledger.ID; err == nil && (!known || ours && !archived) {
		m, added, err = learn.Add(w, d, a.frame.Clock)
	}
	if added && archived && err == nil {
		m, err = learn.Archive(w, m, a.frame.Clock)
	}
	if err != nil {
		return false, err
	}
	return added, marks.Put(w, mark, m.ID, m.ID)
}

// Observe imports the turns that a conversation does not have yet. They are told
// by their words, so those that a hook logged are not logged twice.
func (in *Intake) Observe(ctx context.Context, c ImportedConversation) error {
	a, err := in.account(ctx, "")
	if err == nil && !a.frame.MemoryEnabled {
		err = settings.ErrMemoryOff
	}
	mark := graph.Digest("conversation " + c.Key)
	if err == nil && a.queued[mark] {
		err = in.flush(ctx)
	}
	if err != nil {
		return err
	}
	f := a.frame
	f.Project = cmp.Or(secrets.Redact(c.Project), f.Project)
	logged, err := in.logged(ctx, a, mark, &c)
	if err != nil {
		return err
	}
	known := func(role graph.Role, content string) bool {
		if len(logged) == 0 || logged[turnKey(role, content)] == 0 {
			return false
		}
		logged[turnKey(role, content)]--
		a.KnownTurns++
		return true
	}
	var fresh []graph.Turn
	for _, u := range c.Turns {
		if known(u.Role, u.Content) { // which spares the reading, unless that changes the text
			continue
		}
		turns, err := in.importer.Logger.ReadTurns(f, conversation.Exchange{Conversation: c.ID, Turns: []conversation.Utterance{u}})
		if err := in.skipping(c.Place, err); err != nil {
			return err
		}
		for _, t := range turns {
			if known(t.Role, t.Content) {
				continue
			}
			if fresh = append(fresh, t); strings.Count(t.Content, "[redacted ") > strings.Count(u.Content, "[redacted ") {
				a.Redacted++
			}
		}
	}
	if a.seenInDryRun(fmt.Sprint(mark, len(fresh))) {
		a.KnownTurns, fresh = a.KnownTurns+len(fresh), nil
	}
	for part := range slices.Chunk(fresh, turnsAtOnce) {
		bytes := 0
		for _, t := range part {
			bytes += len(t.Content)
		}
		a.queued[mark] = true
		write := func(w graph.Writer) (bool, error) {
			_, err := conversation.AppendTurns(w, c.Agent, part, f.Clock)
			if err != nil {
				return true, err
			}
			return true, marks.Put(w, mark, part[0].ID, part[0].ID)
		}
		if err := in.enqueue(ctx, a, entry{c.Place, write, func(bool) { a.Turns += len(part) }}, len(part), bytes); err != nil {
			return err
		}
	}
	return nil
}

func turnKey(role graph.Role, content string) string {
	return graph.Digest(string(role) + ":" + strings.TrimSpace(content))
}

// logged counts the stored turns of a conversation by their keys, and gives it the
// id that it is stored under.
func (in *Intake) logged(ctx context.Context, a *account, mark string, c *ImportedConversation) (map[string]int, error) {
	counts := map[string]int{}
	return counts, in.importer.Store.View(ctx, a.User, func(r graph.Reader) error {
		id, _, markErr := marks.Get(r, mark)
		t, _, turnErr := graph.Lookup(r.Turn(id))
		c.ID = cmp.Or(t.Conversation, c.ID)
		stored, _, err := graph.Lookup(r.Conversation(c.ID))
		c.Agent = cmp.Or(stored.Agent, c.Agent)
		if err := cmp.Or(markErr, turnErr, err); err != nil || stored.Turns == 0 {
			return err
		}
		return graph.Each(r.Turns(c.ID, 0), func(t graph.Turn) error {
			counts[turnKey(t.Role, t.Content)]++
			return nil
		})
	})
}
