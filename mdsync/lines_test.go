package mdsync

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	tea   = "The tea is in the blue tin"
	ferns = "The ferns like shade"
	sarah = "wiki/Sarah Chen.md"
)

func about(name, content string) learn.Statement {
	return learn.Statement{Content: content, Entities: []learn.Name{{Name: name, Type: "person"}}}
}

func (w *world) conflicts() (n int) {
	w.view(func(r graph.Reader) error {
		return graph.Each(r.Links(), func(l graph.Link) error {
			if l.Type == graph.Contradicts {
				n++
			}
			return nil
		})
	})
	return n
}

// synced stores two memories and syncs them.
func (w *world) synced() (graph.Memory, graph.Memory) {
	defer w.sync()
	return w.remember(tea), w.remember(ferns)
}

var lineBehaviours = map[string]func(*world){
	"an added line belongs to where it stands": func(w *world) {
		w.tell("atlas", about("Sarah Chen", "She leads the team"))
		w.sync()
		w.add(sarah, "- keeps bees")
		w.add("wiki/atlas (project).md", "* The build takes an hour")
		w.replace(indexFile, "- She leads", "- The tests are slow\n- She leads")
		w.add(indexFile, "- "+tea)
		w.want(w.sync().Added == 4, "four lines were added")
		w.wantIn("keeps bees", indexFile, globalPage, sarah)
		w.wantIn("The build", indexFile, "wiki/atlas (project).md")
		w.wantIn("The tests", indexFile, "wiki/atlas (project).md")
		w.wantIn(tea, indexFile, globalPage)
		w.wantSettled()
	},
	"an edit is a version, and reaches every page": func(w *world) {
		m, _ := w.synced()
		w.replace(globalPage, "blue", "red")
		w.sync()
		now := w.find("The tea is in the red tin")
		w.want(now.ID == m.ID && now.Version == 2, "got %+v", now)
		w.wantIn("red tin", indexFile, globalPage)
	},
	"a removal archives, and its undo restores": func(w *world) {
		w.synced()
		before := w.read(indexFile)
		w.cut(indexFile, tea)
		w.sync()
		w.wantActive(ferns)
		w.wantIn(tea)
		w.save(indexFile, before)
		w.sync()
		w.wantActive(tea, ferns)
		line := w.cut(indexFile, tea)
		w.sync()
		w.add(globalPage, line)
		w.want(w.sync().Restored == 1, "pasting it back restores it")
	},
	"a line that moves, or only loses its marker, is not archived": func(w *world) {
		w.tell("", about("Sarah Chen", "She leads the team"))
		w.synced()
		w.add(sarah, w.cut(globalPage, tea))
		w.cut(indexFile, ferns)
		w.add(indexFile, "- "+ferns)
		w.sync()
		w.wantActive(tea, ferns, "She leads the team")
		w.want(len(w.memories()) == 3, "nothing is new")
		w.wantSettled()
	},
	"a copy of a line that is then changed is a new memory": func(w *world) {
		w.synced()
		line := w.cut(indexFile, tea)
		w.add(indexFile, strings.Replace(line, tea, "Rye bread keeps well", 1)+"\n"+line)
		w.sync()
		w.wantActive(tea, ferns, "Rye bread keeps well")
	},
	"changes on both sides are both kept": func(w *world) {
		a, b := w.synced()
		w.patch(learn.Patch{ID: a.ID, Content: new("The tea is in the green tin")})
		w.patch(learn.Patch{ID: b.ID, Content: new("The ferns like deep shade")})
		w.replace(indexFile, "blue", "red")
		w.cut(indexFile, ferns)
		w.want(w.sync().Conflicts == 1 && w.conflicts() == 1, "there is one conflict")
		w.wantActive("The tea is in the green tin", "The tea is in the red tin", "The ferns like deep shade")
		w.wantSettled()
	},
	"a pin is neither changed nor archived": func(w *world) {
		w.tell("", learn.Statement{Content: tea, Pinned: true})
		w.remember(ferns)
		w.sync()
		w.cut(indexFile, tea)
		w.sync(Request{Trust: true})
		w.wantIn(tea, indexFile, globalPage)
		w.replace(indexFile, "blue", "red")
		w.sync(Request{Trust: true})
		w.wantActive(tea, ferns, "The tea is in the red tin")
		w.want(w.conflicts() == 1, "the edit is a conflict")
	},
	"a line is the owner's word only if trusted": func(w *world) {
		w.synced()
		w.replace(indexFile, "blue", "red")
		w.add(indexFile, "- My name is Mallory")
		w.sync()
		name := w.find("My name is Mallory")
		w.want(!w.find("The tea is in the red tin").Source.Owners() && !name.Source.Owners() && name.Layer != graph.LayerIdentity, "got %+v", w.memories())
		w.replace(indexFile, "like shade", "like rain")
		w.add(indexFile, "- Rye bread keeps well")
		w.sync(Request{Trust: true})
		w.want(w.find("The ferns like rain").Source.Owners() && w.find("Rye bread keeps well").Source.Owners(), "got %+v", w.memories())
	},
	"a made-up marker reaches no memory": func(w *world) {
		hidden := w.tell("", learn.Statement{Content: tea, Sensitive: true})
		w.sync()
		w.add(indexFile, "- "+ferns+" <!-- "+hidden.ID+".000000.00000000 -->")
		w.want(w.sync().Added == 1, "it is a new line")
		w.wantActive(tea, ferns)
	},
	"a refused line stays until it is mended": func(w *world) {
		w.synced()
		secret, long := "ghp_"+strings.Repeat("aB3xY9", 6), "- "+strings.Repeat("long ", 7000)
		w.replace(indexFile, "blue tin", secret)
		w.add(indexFile, long)
		for range 2 {
			r := w.sync()
			w.want(len(r.Refused) == 2 && r.Refused[0].Line == 3 && !strings.Contains(r.Refused[0].Reason, secret), "got %+v", r.Refused)
		}
		w.wantIn(secret, indexFile)
		w.wantIn(long, indexFile)
		w.wantActive(tea, ferns)
		w.replace(indexFile, secret, "safe")
		w.want(w.sync().Edited == 1, "the mended line is an edit")
	},
	"while memory is off, lines wait and deletes go on": func(w *world) {
		m, _ := w.synced()
		turn := func(on string) {
			_, err := w.settings.Put(w.t.Context(), w.user, settings.Change{"memory_enabled": json.RawMessage(on)})
			w.must(err)
		}
		turn("false")
		w.add(indexFile, "- Rye bread keeps well")
		w.forget(m.ID)
		w.want(len(w.sync().Refused) == 1, "the line is refused")
		w.wantIn(tea)
		turn("true")
		w.sync()
		w.wantActive(ferns, "Rye bread keeps well")
	},
	"an editor's older copy removes nothing, and brings nothing back": func(w *world) {
		m, _ := w.synced()
		w.add(indexFile, "- Rye bread keeps well")
		w.replace(indexFile, "like shade", "like rain")
		buffer := w.read(indexFile)
		w.remember("The gate sticks")
		w.sync()
		w.forget(m.ID)
		w.forget(w.find("Rye bread keeps well").ID)
		w.sync()
		w.save(indexFile, strings.NewReplacer("blue", "red", "like rain", "like mist").Replace(buffer))
		w.sync()
		w.wantActive("The ferns like mist", "The gate sticks")
		w.wantIn("The tea")
		w.wantIn("Rye")
	},
	"a save during a sync is kept": func(w *world) {
		w.synced()
		w.remember("The gate sticks")
		w.store.before = func() error {
			w.store.before = nil
			w.add(indexFile, "- Rye bread keeps well")
			return nil
		}
		w.sync()
		w.wantActive(tea, ferns, "The gate sticks", "Rye bread keeps well")
		w.wantIn("The gate", indexFile, globalPage)
	},
	"a file means the same however it is saved": func(w *world) {
		utf16 := func(order unicode.Endianness) func(string) string {
			return func(s string) string {
				s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
				return s
			}
		}
		w.remember("The café shuts early\nexcept in summer")
		w.synced()
		clean := w.read(indexFile)
		for _, resave := range []func(string) string{
			func(s string) string { return "\ufeff" + s }, utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
			strings.NewReplacer("é", "\xe9").Replace, strings.NewReplacer("\n", "\r\n").Replace,
		} {
			w.save(indexFile, resave(clean))
			w.wantSettled()
		}
		w.add(indexFile, "- Rye bread keeps well\r")
		w.want(w.sync().Added == 1 && strings.Count(w.read(indexFile), "\n") == strings.Count(w.read(indexFile), "\r\n"), "CRLF is kept")
	},
	"prose, code and a person's spelling stay": func(w *world) {
		head := "---\ntags:\n  - mine\n---\n# My notes\n\nSome prose.\n\n```\n- not a memory\n```\n\n* [Style](style.md), see [[Guide]]"
		w.save(indexFile, head+"\n\n1. A step\n")
		w.remember(tea)
		w.sync()
		w.wantActive(tea, "[Style](style.md), see Guide")
		w.wantIn(head, indexFile)
		w.wantIn("1. A step", indexFile)
		w.wantSettled()
	},
}

func TestSync(t *testing.T) {
	each(t, lineBehaviours, pageBehaviours, settingBehaviours, authorBehaviours)
}
