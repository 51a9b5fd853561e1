package mdsync

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
)

var anyComment = regexp.MustCompile(` ?<!-- .*? -->`)

// wantShown checks that a file has a text, once Hyphel's comments are hidden.
func (w *world) wantShown(name, text string) {
	w.t.Helper()
	w.want(strings.Contains(anyComment.ReplaceAllString(w.read(name), ""), text), "%s lacks %q", name, text)
}

func (w *world) wantNotice(r Report, words string) {
	w.t.Helper()
	w.want(slices.ContainsFunc(r.Notices, func(n Remark) bool { return strings.Contains(n.Reason, words) }), "no notice has %q: %v", words, r.Notices)
}

const regions = "## Staging\n- Region: eu-west-1\n\n## Production\n- Region: us-east-2\n"

var settingBehaviours = map[string]func(*world){
	"rules under a line of Hyphel's are not front matter": func(w *world) {
		w.sync()
		w.add(indexFile, "---\n**Staging**\n- Region: eu-west-1\n\nOwner:\n---")
		w.sync()
		w.wantActive("Staging: Region: eu-west-1")
	},
	"an item that moves does not join the lines around it": func(w *world) {
		w.add(indexFile, "Some prose.\n## Part")
		w.remember("The gate is green")
		w.sync()
		w.add(indexFile, "More prose\n- The shed is red\nStaging:\n\n- Region: eu-west-1")
		w.sync()
		w.wantSettled()
		w.wantActive("The gate is green", "More prose: The shed is red", "Staging: Region: eu-west-1")
	},
	"a deleted line stays deleted when its page has lost its entity": func(w *world) {
		first := w.tell("", about("Sarah Chen", "She leads the team"))
		w.sync()
		w.add(sarah, "- keeps bees")
		unsynced := w.read(sarah)
		w.sync()
		w.save(sarah, unsynced)
		w.forget(first.ID)
		w.forget(w.find("Sarah Chen: keeps bees").ID)
		w.sync()
		w.wantActive()
	},
	"a line is stored with its heading, and stays as it was written": func(w *world) {
		const people = "\n**Tom**\n- Allergic to peanuts\n\n## Friends\n- Ola\n  - Allergic to peanuts\n"
		w.save(indexFile, regions+"\n## Family"+people)
		r := w.sync()
		w.wantActive("Staging: Region: eu-west-1", "Production: Region: us-east-2", "Family › Tom: Allergic to peanuts", "Friends › Ola: Allergic to peanuts")
		w.wantShown(indexFile, regions+"\n## Family"+people)
		w.wantShown(globalPage, "- Staging: Region: eu-west-1\n")
		w.want(r.Conflicts+len(r.Lines) == 0, "got %+v", r)
		w.wantSettled()
	},
	"an edit keeps the heading from any page, and a new heading is an edit": func(w *world) {
		w.save(indexFile, regions+"\n# Other\n- Deploy on Fridays\n")
		w.sync()
		w.replace(globalPage, "eu-west-1", "eu-west-3")
		w.replace(indexFile, "## Production", "## Live")
		w.replace(indexFile, "# Other", "# Never")
		w.want(w.sync().Edited == 3 && len(w.memories()) == 3, "got %v", w.memories())
		w.wantActive("Staging: Region: eu-west-3", "Live: Region: us-east-2", "Never: Deploy on Fridays")
		w.want(w.find("Staging: Region: eu-west-3").Source.Setting == "Staging", "the setting is kept")
		w.wantShown(indexFile, "## Staging\n- Region: eu-west-3\n\n## Live\n- Region: us-east-2\n")
		w.wantSettled()
	},
	"a new memory is never written under a person's heading": func(w *world) {
		w.save(indexFile, "# Atlas\n\n## NEVER\n- Deploy on Fridays\n")
		w.sync()
		w.synced()
		w.wantShown(indexFile, "# Atlas\n\n- "+tea+"\n- "+ferns+"\n\n## NEVER\n- Deploy on Fridays\n")
		w.wantSettled()
	},
	"a heading that is appended keeps its lines": func(w *world) {
		w.synced()
		w.add(indexFile, "## NEVER\n- Deploy on Fridays")
		w.sync()
		w.add(indexFile, "- Skip the tests")
		w.sync()
		w.wantActive(tea, ferns, "NEVER: Deploy on Fridays", "NEVER: Skip the tests")
		w.wantShown(indexFile, "## NEVER\n- Deploy on Fridays\n")
		w.wantSettled()
	},
	"a line on a person's page is theirs, wherever it is moved": func(w *world) {
		w.tell("", about("Sarah Chen", "She leads the team"))
		w.sync()
		w.add(sarah, "- Lives in Bergen")
		w.replace(sarah, "the team", "the lab")
		w.sync(Request{Trust: true})
		w.want(w.find("Sarah Chen: Lives in Bergen").Layer == graph.LayerPeople, "got %v", w.memories())
		w.wantShown(sarah, "- She leads the lab\n")
		w.wantShown(sarah, "- Lives in Bergen\n")
		w.add(indexFile, w.cut(sarah, "Bergen"))
		w.sync()
		w.wantActive("She leads the lab", "Sarah Chen: Lives in Bergen")
		w.wantShown(indexFile, "- Sarah Chen: Lives in Bergen\n")
		w.wantSettled()
	},
	"an item whose parent goes spells out its setting": func(w *world) {
		w.save(indexFile, "- "+tea+"\n- The shed is off limits today.\n  - Fetch the hose\n")
		w.sync()
		w.forget(w.find("The shed is off limits today.").ID)
		w.sync()
		w.wantShown(indexFile, "- "+tea+"\n- The shed is off limits today.: Fetch the hose\n")
		w.wantSettled()
	},
	"what is struck or commented out is not true, and stays": func(w *world) {
		w.synced()
		const added = "- ~~Oak is soft~~\n%%\n- Ash is dark\n%%"
		w.add(indexFile, added+"\n- Elm is ~~weak~~ tough")
		w.replace(indexFile, tea, "~~"+tea+"~~")
		w.want(w.sync().Archived == 1, "striking a line archives its memory")
		w.wantActive(ferns, "Elm is tough")
		for _, text := range []string{added, "- ~~" + tea + "~~\n", "- Elm is ~~weak~~ tough\n"} {
			w.wantShown(indexFile, text)
		}
		w.wantSettled()
	},
}

var authorBehaviours = map[string]func(*world){
	"a conflict between a file's lines is flagged, and both stay": func(w *world) {
		const lines = "- The region is eu-west-1\n- The region is us-east-2\n"
		w.save(indexFile, lines)
		r := w.sync(Request{Trust: true})
		w.want(r.Conflicts == 1 && w.conflicts() == 1, "got %+v", r)
		w.wantNotice(r, "seems to conflict")
		w.wantActive("The region is eu-west-1", "The region is us-east-2")
		w.wantShown(indexFile, lines)
		w.wantSettled()
	},
	"a person's line outlasts a guess that it is replaced, over or sensitive, but not a delete": func(w *world) {
		const lines = "- I live in Porto\n- The dentist is tomorrow at 9\n- The door code is 4711\n"
		w.save(indexFile, lines)
		w.sync()
		w.now = w.now.AddDate(0, 1, 0)
		w.remember("I live in Oslo")
		w.writer.CatchUp(w.t.Context(), w.user)
		r := w.sync()
		w.wantShown(indexFile, lines)
		w.wantNotice(r, "a newer memory seems to replace it")
		w.wantNotice(r, "it looks sensitive")
		w.wantNotice(r, "its time seems to have passed")
		w.wantIn("in Porto", indexFile)
		w.wantIn("4711", indexFile)
		w.wantSettled()
		w.forget(w.find("The door code is 4711").ID)
		w.sync()
		w.wantIn("4711")
	},
	"a person's lines do not make way for the limit": func(w *world) {
		var lines strings.Builder
		for i := range 15 {
			fmt.Fprintf(&lines, "- Word%c is on the list\n", 'a'+i)
		}
		w.save(indexFile, lines.String())
		w.remember(tea)
		r := w.sync(Request{MaxLines: 12})
		w.wantShown(indexFile, lines.String())
		w.wantNotice(r, "over 12 lines")
		w.want(r.LeftOut == 1, "got %+v", r)
		w.wantSettled(Request{MaxLines: 12})
	},
	"a sync says which lines it removed or changed, and quotes none that is deleted or sensitive": func(w *world) {
		w.save(indexFile, "- Oak is hard\n- Ash is pale\n- Elm is tough\n- Yew is toxic\n- Yew is toxic\n")
		first := w.sync()
		w.want(len(first.Lines) == 1 && first.Lines[0].Reason == "another line of the file says the same", "got %+v", first.Lines)
		w.patch(learn.Patch{ID: w.find("Oak is hard").ID, Content: new("Oak is very hard")})
		w.patch(learn.Patch{ID: w.find("Ash is pale").ID, Lifecycle: graph.Archived})
		w.patch(learn.Patch{ID: w.find("Elm is tough").ID, Sensitive: new(true)})
		w.forget(w.find("Yew is toxic").ID)
		var got []string
		for _, c := range w.sync().Lines {
			if c.File == indexFile {
				got = append(got, fmt.Sprintf("%d %s, %s: %s", c.Line, c.Change, c.Reason, c.Text))
			}
		}
		w.want(slices.Equal(got, []string{
			"1 changed, it now has its memory's words: Oak is hard", "2 removed, its memory is archived: Ash is pale",
			"3 removed, its memory is sensitive: ", "4 removed, its memory was deleted: ",
		}), "got %q", got)
	},
}
