package hub

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// partialSuffix marks what is not whole yet. No model's name can end in it.
const partialSuffix = "~partial"

// flatName is the model's name as one element of a path.
func (m manifest) flatName() string { return strings.ReplaceAll(m.model, "/", "--") }

func (m manifest) cacheDir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder for models: %w", err)
	}
	return filepath.Join(cache, "hyphel", "models", m.flatName()), nil
}

// findIn looks for the model in a user's folder. A subfolder that bears its name
// wins over the folder itself, which could hold any model.
func (m manifest) findIn(root string) (string, bool) {
	candidates := []string{
		filepath.Join(root, m.model),
		filepath.Join(root, m.flatName()),
		filepath.Join(root, path.Base(m.model)),
	}
	candidates = append(candidates, m.snapshots(filepath.Join(root, "models--"+m.flatName()))...)
	if m.model != Judge { // which is never the only model
		candidates = append(candidates, root)
	}
	for _, dir := range candidates {
		if m.presentIn(dir) {
			return dir, true
		}
	}
	return "", false
}

// snapshots lists the revisions in a Hugging Face cache entry, best first: the
// pinned one, the one that main last pointed to, then any.
func (m manifest) snapshots(entry string) []string {
	revisions := []string{m.revision}
	if ref, err := os.ReadFile(filepath.Join(entry, "refs", "main")); err == nil {
		revisions = append(revisions, filepath.Base(strings.TrimSpace(string(ref))))
	}
	others, _ := os.ReadDir(filepath.Join(entry, "snapshots")) // most folders have none
	for _, other := range others {
		revisions = append(revisions, other.Name())
	}
	for i, revision := range revisions {
		revisions[i] = filepath.Join(entry, "snapshots", revision)
	}
	return revisions
}
