// Package workspace names the git repository that a folder is in. It reads the
// files itself, since running git would cost a hook more than all else it does.
package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Name returns a name such as shop-3fa1c09e for the repository that holds a
// folder, or nothing if none does. The digits come from the root's path, so two
// folders of one name differ. A worktree goes with the repository that it is of.
func Name(dir string) string { return OfRoot(rootOf(dir)) }

// OfRoot is [Name] for a folder that is taken to be a repository's root. It reads nothing.
func OfRoot(root string) string {
	if root == "" {
		return ""
	}
	name := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(filepath.Base(root), "_")))
	sum := sha256.Sum256([]byte(root))
	return fmt.Sprintf("%s-%x", string(name[:min(len(name), 60)]), sum[:4])
}

func rootOf(dir string) string {
	home, _ := os.UserHomeDir()
	home = resolved(home)
	for dir = resolved(dir); ; dir = filepath.Dir(dir) {
		// A repository of dotfiles would otherwise take in every folder.
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil && dir != home {
			return mainTree(dir)
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// mainTree follows a worktree's .git file. A submodule's leads to no commondir.
func mainTree(root string) string {
	link, _ := os.ReadFile(filepath.Join(root, ".git"))
	target, linked := strings.CutPrefix(string(link), "gitdir:")
	own := from(root, target)
	common, err := os.ReadFile(filepath.Join(own, "commondir"))
	if !linked || err != nil {
		return root
	}
	return strings.TrimSuffix(resolved(from(own, string(common))), string(filepath.Separator)+".git")
}

func from(dir, path string) string {
	if path = strings.TrimSpace(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
