package intake

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// A Former is an item as the versions that knew no settings stored it. Importing its file
// again mends that memory, where it would otherwise add a second.
type Former struct {
	Content string
	// Project and SaidAt are those that it was given, if any.
	Project string
	SaidAt  time.Time
	// Tag is one that it should not have had.
	Tag string
}

// A formerMemory finds what was stored from a [Former]. Its zero value finds nothing.
type formerMemory struct{ mark, content, document, tag string }

func (a *account) formerOf(m ImportedMemory) formerMemory {
	content := fence.WithoutEchoes(secrets.Redact(m.Former.Content))
	if content == "" {
		return formerMemory{}
	}
	mark := markOf("", cmp.Or(secrets.Redact(m.Former.Project), a.frame.Project), m.Source.Question, m.Former.SaidAt, content)
	return formerMemory{mark, content, m.Source.Document, m.Former.Tag}
}

// isFromFile reports whether a memory was imported from the file, alone or in a folder. The
// same words in another file, or from the owner, may mean something else.
func (f formerMemory) isFromFile(m graph.Memory) bool {
	return m.Source.Kind == graph.FromImport && path.Base(m.Source.Document) == path.Base(f.document)
}

// isUntouched reports whether the owner has neither reworded nor pinned a memory.
func (f formerMemory) isUntouched(m graph.Memory) bool {
	return !m.Pinned && slices.Equal(strings.Fields(m.Content), strings.Fields(f.content))
}

// mend makes the former memory say what a draft does, and returns it. It returns none if the
// draft is to be added. Each is mended once, so an item that was dropped as its repeat is added.
func (f formerMemory) mend(w graph.Writer, d graph.Draft, now time.Time) (graph.Memory, outcome, error) {
	old, found, err := marked(w, f.mark)
	if !found || !f.isFromFile(old) && (d.Content != f.content || d.Project != old.Project) {
		return graph.Memory{}, unchanged, err
	}
	if !f.isFromFile(old) {
		return old, unchanged, nil
	}
	if err := marks.Delete(w, f.mark); err != nil {
		return old, unchanged, err
	}
	next := old
	next.Tags = slices.DeleteFunc(slices.Clone(old.Tags), func(tag string) bool { return tag == f.tag })
	if old.Layer == graph.LayerIdentity || d.Content != f.content && old.Layer == graph.LayerFacts {
		next.Layer = d.Layer
	}
	if d.Content == f.content && d.Project == old.Project && next.Layer == old.Layer && len(next.Tags) == len(old.Tags) || !f.isUntouched(old) {
		return old, unchanged, nil
	}
	if twin, repeats, err := graph.Repeated(w, d.Memory, now); err != nil {
		return old, unchanged, err
	} else if repeats && twin.ID != old.ID {
		return twin, mended, retire(w, old, now)
	}
	next.Content, next.Project, next.Category, next.Source.Setting = d.Content, d.Project, d.Category, d.Source.Setting
	next.Sensitive = old.Sensitive || d.Sensitive
	if next, err = graph.Edit(w, next, &d.Reading, now); err != nil {
		return old, unchanged, err
	}
	err = dropGuesses(w, next, now, func(other graph.Memory) bool {
		_, _, related := item.Wordings(next, other)
		return !related || item.SideBySide(next, other)
	})
	if err != nil {
		return old, unchanged, err
	}
	return next, mended, learn.Uncompared.Put(w, next.ID, learn.Comparison{Memory: next.ID, Version: next.Version}, next.ID)
}

// dropGuesses deletes a memory's automatic links to those for which wrong is true. That
// brings back whichever of them was superseded.
func dropGuesses(w graph.Writer, m graph.Memory, now time.Time, wrong func(other graph.Memory) bool) error {
	links, err := w.LinksOf(m.ID)
	if err != nil {
		return err
	}
	for _, l := range links {
		other, err := w.Memory(l.Other(m.ID))
		if err != nil {
			return err
		}
		if l.Reason == "" || !l.ResolvedAt.IsZero() || !wrong(other) {
			continue
		}
		if err := graph.Disconnect(w, l.ID, now); err != nil {
			return err
		}
	}
	return nil
}

// retire archives a memory that should not have been stored, and brings back what it superseded.
func retire(w graph.Writer, m graph.Memory, now time.Time) error {
	if err := dropGuesses(w, m, now, func(graph.Memory) bool { return true }); err != nil {
		return err
	}
	m, err := w.Memory(m.ID)
	if err != nil {
		return err
	}
	_, err = learn.Archive(w, m, now)
	return err
}

// Retract archives the memory that an earlier version made of m's [Former], which states
// nothing: a struck line, a comment, or a message of a chat.
func (in *Intake) Retract(ctx context.Context, m ImportedMemory) error {
	a, err := in.account(ctx, m.User)
	if err != nil {
		return in.skipping(m.Place, err)
	}
	f := a.formerOf(m)
	if found, err := in.isMarked(ctx, a, f.mark); !found {
		return err
	}
	return in.enqueueRetraction(ctx, a, m.Place, f.mark, func(w graph.Writer) (graph.Memory, bool, error) {
		old, found, err := marked(w, f.mark)
		if !found || !f.isFromFile(old) || !f.isUntouched(old) {
			return old, false, err
		}
		return old, true, marks.Delete(w, f.mark)
	})
}

// RetractFiles archives the memories that an earlier version made of files that hold none, such as
// an export's artifacts. It leaves those that the owner has reworded or pinned.
func (in *Intake) RetractFiles(ctx context.Context, holdsNone func(document string) bool) error {
	a, err := in.account(ctx, "")
	if err != nil {
		return err
	}
	var ids []string
	err = in.importer.Store.View(ctx, a.User, func(r graph.Reader) error {
		return graph.Each(r.Memories(), func(m graph.Memory) error {
			if m.Source.Kind != graph.FromImport || m.Pinned || !holdsNone(m.Source.Document) {
				return nil
			}
			versions, err := graph.AllVersions(r, m)
			// One that was archived before has been restored by the owner.
			if !slices.ContainsFunc(versions, func(v graph.Memory) bool { return v.Content != m.Content || v.Lifecycle == graph.Archived }) {
				ids = append(ids, m.ID)
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	for _, id := range ids {
		find := func(w graph.Writer) (graph.Memory, bool, error) { return graph.Lookup(w.Memory(id)) }
		if err := in.enqueueRetraction(ctx, a, Place{}, id, find); err != nil {
			return err
		}
	}
	return nil
}

func (in *Intake) enqueueRetraction(ctx context.Context, a *account, at Place, key string, find func(graph.Writer) (graph.Memory, bool, error)) error {
	write := func(w graph.Writer) (outcome, error) {
		m, found, err := find(w)
		if !found || err != nil || m.Lifecycle == graph.Archived {
			return unchanged, err
		}
		return mended, retire(w, m, a.frame.Clock)
	}
	return in.enqueue(ctx, a, entry{at, write, func(did outcome) {
		if did == mended && !a.seenInDryRun(key) {
			a.Retracted++
		}
	}}, 1, 0)
}
