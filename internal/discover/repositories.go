package discover

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	mostDepth        = 4 // of a repository below a folder
	mostRepositories = 100
	mostFiles        = 5000 // that are counted in one
)

var languages = map[string]string{
	".go": "Go", ".rs": "Rust", ".py": "Python", ".ipynb": "Python", ".ts": "TypeScript", ".tsx": "TypeScript", ".js": "JavaScript", ".jsx": "JavaScript",
	".mjs": "JavaScript", ".java": "Java", ".kt": "Kotlin", ".swift": "Swift", ".c": "C", ".cc": "C++", ".cpp": "C++", ".cs": "C#", ".rb": "Ruby",
	".php": "PHP", ".scala": "Scala", ".ex": "Elixir", ".exs": "Elixir", ".erl": "Erlang", ".hs": "Haskell", ".ml": "OCaml", ".clj": "Clojure",
	".dart": "Dart", ".lua": "Lua", ".r": "R", ".jl": "Julia", ".zig": "Zig", ".sh": "shell", ".sql": "SQL", ".tf": "Terraform", ".vue": "Vue",
	".svelte": "Svelte", ".html": "HTML", ".tex": "TeX", ".nix": "Nix",
}

// notOwn reports whether a folder holds what the user did not write.
func notOwn(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"node_modules", "vendor", "venv", "target", "dist", "build", "site-packages", "third_party"}, name)
}

// Repositories finds the git repositories under a folder, with their languages.
// It reads names of files, and no contents. Folders that it may not read, and
// symbolic links below the first, are passed over.
func Repositories(folder string) ([]Finding, error) {
	root, err := filepath.Abs(folder)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err == nil {
		_, err = os.ReadDir(root)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot look in %s: %w", folder, err)
	}
	var findings []Finding
	var search func(dir string, depth int)
	search = func(dir string, depth int) {
		if len(findings) == mostRepositories {
			return
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			findings = append(findings, repository(dir))
			if depth > 0 { // the folder itself may be one, as a home of dotfiles is
				return
			}
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if entry.IsDir() && !notOwn(entry.Name()) && depth < mostDepth {
				search(filepath.Join(dir, entry.Name()), depth+1)
			}
		}
	}
	search(root, 0)
	return findings, nil
}

func repository(dir string) Finding {
	counts, files, total := map[string]int{}, 0, 0
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error { // its function returns no error
		switch files++; {
		case files > mostFiles:
			return fs.SkipAll
		case entry != nil && entry.IsDir() && path != dir && notOwn(entry.Name()):
			return fs.SkipDir
		}
		if language, known := languages[strings.ToLower(filepath.Ext(path))]; known && entry != nil && !entry.IsDir() {
			counts[language]++
			total++
		}
		return nil
	})
	printable := func(text string) string { return strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "?") }
	content := "Works on the repository " + printable(filepath.Base(dir))
	if main := slices.DeleteFunc(leading(counts, 3), func(language string) bool { return counts[language]*10 < total }); len(main) > 0 {
		content += ", written in " + strings.Join(main, " and ")
	}
	// The key's end tells two repositories of one name apart, and keeps it short.
	path := []rune(printable(dir))
	return found("repository "+string(path[max(0, len(path)-120):]), "projects", content)
}
