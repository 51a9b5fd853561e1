// Package discover looks at a machine for what an assistant could use: who its
// user is and what they work with. It only reads. Asking for consent, and
// storing, are left to its caller.
package discover

import (
	"cmp"
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Finding is one thing that was found, as a sentence.
type Finding struct {
	Key       string `json:"key"` // what was looked for
	Content   string `json:"content"`
	Layer     string `json:"layer"`
	Sensitive bool   `json:"sensitive"`
}

var email = regexp.MustCompile(`\S+@\S+\.\S+`)

func found(key, layer, content string) Finding {
	return Finding{key, content, layer, email.MatchString(content)}
}

const tools = "git gh docker podman kubectl helm terraform ansible aws gcloud az go cargo python3 uv poetry conda node npm pnpm yarn bun deno " +
	"java mvn gradle dotnet ruby php swift gcc clang cmake make psql mysql sqlite3 redis-cli mongosh tmux nix ollama"

// Machine finds the git identity, the developer tools, the editor and the shell.
// zone is the machine's time zone.
func Machine(ctx context.Context, zone string) (findings []Finding) {
	add := func(key, before, value, after string) {
		if value != "" {
			findings = append(findings, found(key, "facts", before+value+after))
		}
	}
	add("git name", "Signs git commits as ", gitConfig(ctx, "user.name"), "")
	if address := gitConfig(ctx, "user.email"); address != "" {
		findings = append(findings, Finding{"git email", "Uses the email address " + address + " in git", "facts", true})
	}
	installed := slices.DeleteFunc(strings.Fields(tools), func(tool string) bool {
		_, err := exec.LookPath(tool)
		return err != nil
	})
	add("tools", "Has these developer tools installed: ", strings.Join(installed, ", "), "")
	add("editor", "Uses ", programName(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), gitConfig(ctx, "core.editor"))), " as the editor")
	add("shell", "Uses ", programName(os.Getenv("SHELL")), " as the shell")
	add("time zone", "The computer's time zone is ", zone, "")
	return findings
}

// gitConfig is empty if the key is not set, or git is not installed.
func gitConfig(ctx context.Context, key string) string {
	out, _ := exec.CommandContext(ctx, "git", "config", "--global", "--includes", "--get", key).Output()
	return strings.ToValidUTF8(strings.Join(strings.Fields(string(out)), " "), "")
}

// programName names the program of a command line, without its path or flags.
func programName(command string) string {
	command, _, _ = strings.Cut(command, " -")
	name := strings.Trim(command, `"' `)
	name = strings.TrimSuffix(filepath.Base(strings.ReplaceAll(name, `\`, "/")), ".exe")
	if strings.TrimSpace(command) == "" {
		return ""
	}
	known := map[string]string{"code": "VS Code", "nvim": "Neovim", "vim": "Vim", "hx": "Helix", "subl": "Sublime Text", "emacs": "Emacs", "emacsclient": "Emacs", "zed": "Zed"}
	return cmp.Or(known[strings.ToLower(name)], name)
}

// leading returns the keys with the highest counts, highest first.
func leading(counts map[string]int, most int) []string {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return keys[:min(len(keys), most)]
}
