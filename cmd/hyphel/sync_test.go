package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

func TestAWatchFollowsBothSidesAndOutlastsItsServer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it sends an interrupt")
	}
	h := newHome(t)
	index := filepath.Join(t.TempDir(), "MEMORY.md")
	watch := h.command("sync", filepath.Dir(index), "--watch", "--trust")
	if err := watch.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = watch.Process.Signal(os.Interrupt)
		if err := watch.Wait(); err != nil {
			t.Errorf("the watch ended with %v", err)
		}
	}()
	var text []byte
	written := func(words string) {
		apitest.Await(t, words+" in the file", func() bool {
			text, _ = os.ReadFile(index)
			return strings.Contains(string(text), words)
		})
	}
	h.run("remember", "The ferry runs at dawn")
	written("The ferry runs at dawn")

	if err := os.WriteFile(index, append(text, "- The kettle is blue\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
	written("The kettle is blue <!--")
	if listed := h.run("list"); !strings.Contains(listed, "The kettle is blue") {
		t.Errorf("the added line is not among:\n%s", listed)
	}

	h.run("stop")
	h.run("remember", "Ferns like shade")
	written("Ferns like shade")
}
