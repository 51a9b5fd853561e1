package importer

import (
	"path"
	"regexp"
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

// These match a file or a folder of an assistant's export, by its path.
var (
	// notMemory matches Claude's artifacts and account data, and the files that were uploaded to ChatGPT.
	notMemory = regexp.MustCompile(`(?i)(?:^|/)(?:(?:frames|light_metadata)-\d{3}(?:\.zip)?(?:/|$)|Files__[^/]*(?:\.zip$|/))`)
	// exported matches what holds conversations or memories, from the export's folder.
	exported     = regexp.MustCompile(`(?i)^(?:User Online Activity/)?(?:conversations[^/]*\.(?:json|zip)$|conversations(?:-\d{3}|__)[^/]*/|memories(?:\.json$|/[^/]+\.json$|-\d{3}))`)
	claudeMemory = regexp.MustCompile(`^((?:.*/)?)memories/[0-9a-f-]{36}\.json$`)
)

const privacyPortal = "User Online Activity/"

// Attachments returns a test for the files that come with an assistant's export and
// are not memory: account data, ratings, artifacts, and whatever was uploaded to it.
func Attachments(files []File) func(File) bool {
	conversations, exports := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		dir, base := path.Split(f.Name)
		conversations[dir] = conversations[dir] || strings.HasPrefix(base, "conversations") && strings.HasSuffix(base, ".json")
	}
	for _, f := range files {
		if dir, base := path.Split(f.Name); conversations[dir] && slices.Contains([]string{"user.json", "users.json", "chat.html", "message_feedback.json"}, base) {
			exports[dir] = true
		} else if m := claudeMemory.FindStringSubmatch(f.Name); m != nil {
			exports[m[1]] = true
		} else if dir, _, found := strings.Cut(f.Name, privacyPortal); found {
			exports[dir] = true
		}
	}
	return func(f File) bool {
		dir, inExport := innermost(f.Name, exports)
		base := path.Base(f.Name)
		return notMemory.MatchString(f.Name) || inExport && !exported.MatchString(f.Name[len(dir):]) && !exported.MatchString(base)
	}
}

// chosen returns the files to read, in order of name.
func (r *reader) chosen(files []File) (chosen []File) {
	if len(files) == 1 && !notMemory.MatchString(files[0].Name) {
		return files
	}
	attached := Attachments(files)
	for _, f := range files {
		switch {
		case path.Base(f.Name) == "memories.json" && r.beside(f, "memories.jsonl.gz"): // OpenMemory has each memory in both
		case attached(f):
			if strings.Contains(f.Name, "/") || notMemory.MatchString(f.Name) { // a bare name may be another import's
				r.withoutMemories[tail(f.Name)], r.withoutMemories[f.Name+"/"] = true, true
			}
			r.report.Ignore(f.Name)
		case !Wanted(f.Name):
			r.report.Ignore(f.Name)
		default:
			chosen = append(chosen, f)
		}
	}
	slices.SortStableFunc(chosen, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return chosen
}

// innermost returns the last of some folders that a file is in. Their names end in a slash, or are empty.
func innermost(name string, folders map[string]bool) (folder string, found bool) {
	for i := len(name); i >= 0; i-- {
		if (i == 0 || name[i-1] == '/') && folders[name[:i]] {
			return name[:i], true
		}
	}
	return "", false
}

func sibling(f File, name string) string { return path.Join(path.Dir(f.Name), name) }

func (r *reader) beside(f File, name string) bool {
	_, found := r.files[sibling(f, name)]
	return found
}
