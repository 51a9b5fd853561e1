package importer

import (
	"path"
	"slices"
	"strings"
)

// Hidden reports whether a file or a folder is a tool's own, such as .git or
// .obsidian, and is passed over in silence.
func Hidden(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") && part != "." && part != ".." || part == "__MACOSX" || part == "node_modules"
	})
}

// Wanted reports whether a file of a folder is worth opening. Its content then
// says what it is. A file that is imported alone is opened whatever its name.
func Wanted(name string) bool {
	ext := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return !Hidden(name) && slices.Contains([]string{".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".md", ".markdown", ".txt", ".zip"}, ext)
}

// Attachments returns a test for the files that come with an assistant's export and
// are not memory: account data, ratings, and whatever was uploaded to it.
func Attachments(files []File) func(File) bool {
	conversations, accounts := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		dir, base := path.Split(f.Name)
		conversations[dir] = conversations[dir] || isConversations(base)
	}
	for _, f := range files {
		if dir, base := path.Split(f.Name); slices.Contains([]string{"user.json", "users.json", "chat.html", "message_feedback.json"}, base) {
			accounts[dir] = conversations[dir]
		}
	}
	return func(f File) bool {
		base := path.Base(f.Name)
		return within(f.Name, accounts) && !isConversations(base) && base != "memories.json"
	}
}

// chosen returns the files to read, in order of name.
func (r *reader) chosen(files []File) (chosen []File) {
	if len(files) == 1 {
		return files
	}
	attached := Attachments(files)
	for _, f := range files {
		switch {
		case path.Base(f.Name) == "memories.json" && r.beside(f, "memories.jsonl.gz"): // OpenMemory has each memory in both
		case !Wanted(f.Name) || attached(f):
			r.report.Ignore(f.Name)
		default:
			chosen = append(chosen, f)
		}
	}
	slices.SortStableFunc(chosen, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return chosen
}

func isConversations(base string) bool {
	return strings.HasPrefix(base, "conversations") && strings.HasSuffix(base, ".json")
}

func within(name string, folders map[string]bool) bool {
	for i := range len(name) {
		if (i == 0 || name[i-1] == '/') && folders[name[:i]] {
			return true
		}
	}
	return false
}

func sibling(f File, name string) string { return path.Join(path.Dir(f.Name), name) }

func (r *reader) beside(f File, name string) bool {
	_, found := r.files[sibling(f, name)]
	return found
}
