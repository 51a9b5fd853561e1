package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/workspace"
)

func TestNameFollowsTheRepositorysRoot(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for path, content := range map[string]string{
		".git/HEAD": "", "notes/a": "", "a/shop/.git/HEAD": "", "a/shop/src/deep/f": "", "b/shop/.git/HEAD": "",
		"a/shop/.git/worktrees/fix/commondir": "../..\n", "fix/.git": "gitdir: " + filepath.Join(home, "a/shop/.git/worktrees/fix") + "\n",
		"a/shop/.git/modules/lib/HEAD": "", "a/shop/lib/.git": "gitdir: ../.git/modules/lib\n",
	} {
		path = filepath.Join(home, path)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	name := func(dir string) string { return workspace.Name(filepath.Join(home, dir)) }
	shop := name("a/shop")
	if !strings.HasPrefix(shop, "shop-") || name("notes") != "" {
		t.Errorf("a repository is %q, and a folder outside one %q", shop, name("notes"))
	}
	for dir, same := range map[string]bool{"a/shop/src/deep": true, "fix": true, "b/shop": false, "a/shop/lib": false} {
		if got := name(dir); got == "" || (got == shop) != same {
			t.Errorf("%s is %q, and a/shop is %q", dir, got, shop)
		}
	}
}
