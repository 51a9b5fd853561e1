package mdsync

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
)

var pageBehaviours = map[string]func(*world){
	"MEMORY.md leaves out the weakest, and holds still": func(w *world) {
		w.tell("", learn.Statement{Content: tea, Pinned: true, SaidAt: start.AddDate(-9, 0, 0)})
		w.tell("", learn.Statement{Content: ferns, SaidAt: start.AddDate(-3, 0, 0)})
		for i := range 8 { // the newer fade faster, so by the clock they would change places
			w.tell("", learn.Statement{Content: fmt.Sprint("item", i), SaidAt: start.AddDate(0, 0, -i), Trace: []graph.Trace{graph.Episodic, graph.Procedural}[i/4], Importance: new(1 - float64(i)/10)})
		}
		w.sync()
		short := Request{MaxLines: 11}
		r := w.sync(short)
		w.want(r.LeftOut == 5 && strings.Count(w.read(indexFile), "\n") == 11, "got %+v", r)
		w.wantIn(tea, indexFile, globalPage)
		w.wantIn(ferns, globalPage)
		w.now = start.AddDate(2, 0, 0)
		w.wantSettled(short)
	},
	"what is missing or emptied waits for an answer": func(w *world) {
		w.synced()
		for _, damage := range []func(){
			func() { w.must(os.RemoveAll(w.dir)) },
			func() { w.save(indexFile, "") },
			func() { w.save(indexFile, strings.Split(w.read(indexFile), "- "+ferns)[0]) },
			func() { w.cut(globalPage, tea); w.cut(globalPage, ferns) },
		} {
			damage()
			for range 2 {
				r := w.sync()
				w.want(len(r.Missing) > 0 && r.Unconfirmed > 0, "got %+v", r)
			}
			w.sync(Request{Missing: Restore})
			w.wantActive(tea, ferns)
			w.wantIn(ferns, indexFile, globalPage)
		}
		w.must(os.RemoveAll(w.dir))
		w.remember("The gate sticks")
		w.sync(Request{Missing: Archive})
		w.wantActive("The gate sticks")
	},
	"what is sensitive or private has no line, page or link": func(w *world) {
		s := about("Sarah Chen", "She sees Omar Haddad for therapy")
		s.Sensitive, s.Entities = true, append(s.Entities, learn.Name{Name: "Omar Haddad", Type: "person"})
		w.tell("", s)
		w.tell("", about("Sarah Chen", "She leads the team"))
		w.patch(learn.Patch{ID: w.remember(tea).ID, PrivateTo: new("coder")})
		w.sync(Request{Sensitive: true})
		w.wantIn("[[Omar Haddad]]", "wiki/All pages.md", sarah)
		w.wantIn(tea)
		w.want(w.sync().Archived == 0, "leaving out is no removal")
		w.wantIn("Omar")
	},
	"a deleted memory leaves the files, and was never in the state": func(w *world) {
		m := w.tell("quagga", about("Quagga Zed", "The quagga is striped"))
		w.sync()
		w.add(indexFile, "- A quagga eats grass")
		w.add("wiki/Quagga Zed.md", "My own words.")
		w.sync()
		w.view(func(r graph.Reader) error {
			for _, kind := range []string{string(editions), string(records), string(receipts)} {
				items, err := graph.Collect(r.Items(kind))
				w.want(err == nil && len(items) > 0 && !strings.Contains(fmt.Sprintf("%s", items), "uagga"), "%s: %v %s", kind, err, items)
			}
			return nil
		})
		w.forget(m.ID)
		w.forget(w.find("A quagga eats grass").ID)
		w.sync()
		w.wantIn("uagga", "wiki/Quagga Zed.md")
		w.want(strings.HasPrefix(w.read("wiki/Quagga Zed.md"), "My own words.\n\n<!-- hyphel page"), "only the prose is left")
		w.wantSettled()
	},
	"a renamed entity takes its page and its prose along": func(w *world) {
		m := w.tell("", about("Sarah Chen", "She leads the team"))
		w.sync()
		w.add(sarah, "My own words.")
		w.must(w.store.Update(w.t.Context(), w.user, func(tx graph.Writer) error {
			e, err := tx.Entity(m.Mentions[0].Entity)
			w.must(err)
			_, err = graph.EditEntity(tx, e, graph.EntityEdit{Name: "Sarah Okafor"}, start)
			return err
		}))
		w.sync()
		w.wantIn("My own words.", "wiki/Sarah Okafor.md")
		w.wantIn("Chen")
	},
	"no text makes a line, a link or a path": func(w *world) {
		w.save("wiki/MINE.md", "- my own list\n")
		names := []string{"../../escape", "a/b\\c", "CON", "nul.txt", "CLAUDE", "mine", "Atlas", "atlas", "x]] [[y|z", "C#", ".hidden.", strings.Repeat("é", 200), "a <!-- b"}
		for i, name := range names {
			w.tell(name, learn.Statement{Content: fmt.Sprint("item", i), Entities: []learn.Name{{Name: name, Type: []string{"thing", "app"}[i%2]}}})
		}
		w.sync()
		w.remember("a [[Nowhere]]\n- b\n\n# c\n```\n" + w.read(indexFile))
		w.sync()
		w.wantSettled()
		w.want(len(w.memories()) == len(names)+1 && w.read("wiki/MINE.md") == "- my own list\n", "got %d memories", len(w.memories()))
		files, seen := w.files(), map[string]bool{}
		for name, text := range files {
			base := strings.ToLower(strings.TrimSuffix(path.Base(name), ".md"))
			w.want(!seen[base] && !regexp.MustCompile(`^(\.|con$|nul\.|claude$)|[\\|#\[]`).MatchString(base), "the name %q", name)
			seen[base] = true
			for _, link := range regexp.MustCompile(`\[\[(.*?)\]\]`).FindAllStringSubmatch(text, -1) {
				w.want(files["wiki/"+link[1]+".md"] != "", "%s links to %q", name, link[1])
			}
		}
		w.want(len(files) >= 2*len(names)+3, "each has a page, among %d files", len(files))
	},
	"no symbolic link is followed": func(w *world) {
		outside := filepath.Join(filepath.Dir(w.dir), "outside.md")
		w.save("../outside.md", "- outside\n")
		w.save("wiki/other.txt", "")
		w.must(os.Symlink(outside, filepath.Join(w.dir, sarah)))
		w.tell("", about("Sarah Chen", "She leads the team"))
		w.sync()
		w.wantIn("She leads", indexFile, globalPage, "wiki/Sarah Chen (person).md")
		w.must(errors.Join(os.Remove(filepath.Join(w.dir, indexFile)), os.Symlink(outside, filepath.Join(w.dir, indexFile))))
		_, err := w.try(Request{})
		w.want(errors.Is(err, graph.ErrInvalid) && w.read("../outside.md") == "- outside\n", "got %v", err)
	},
	"another user's folder is refused, and a moved one is not": func(w *world) {
		w.synced()
		other, before := w.world(w.t, ""), w.read(indexFile)
		other.dir = w.dir
		_, err := other.try(Request{})
		w.want(errors.Is(err, graph.ErrConflict) && strings.Contains(err.Error(), "another user") && w.read(indexFile) == before && len(other.memories()) == 0, "got %v", err)
		w.must(os.Rename(w.dir, w.dir+"-moved"))
		w.dir += "-moved"
		w.replace(indexFile, "blue", "red")
		w.sync()
		w.wantActive("The tea is in the red tin", ferns)
	},
	"a folder that is ahead of the store is refused": func(w *world) {
		w.synced()
		w.replace(indexFile, ".1 -->", ".7 -->")
		_, err := w.try(Request{})
		w.want(errors.Is(err, graph.ErrConflict), "got %v", err)
	},
	"a watcher waits for a change, and for the files to rest": func(w *world) {
		w.synced()
		rest := func() {
			for name := range w.files() {
				w.must(os.Chtimes(filepath.Join(w.dir, name), start, start))
			}
		}
		rest()
		watching := Request{Since: w.sync().State}
		w.want(w.sync(watching).Skipped, "nothing has changed")
		w.add(indexFile, "- Rye bread keeps well")
		w.want(w.sync(watching).Skipped, "it was only just saved")
		rest()
		w.want(w.sync(watching).Added == 1, "it has rested")
	},
}
