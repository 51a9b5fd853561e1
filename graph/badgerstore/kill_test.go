package badgerstore

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

// These tests run themselves again as a child process, which writes to a store
// and prints a line for each write that was acknowledged, until it is killed.
const (
	childDir     = "BADGERSTORE_TEST_CHILD_DIR"
	acknowledged = "acknowledged: "
	paused       = "paused"
)

func purgeSteps() []string { return []string{"opened", "copied", "replayed", "swapped", "closed"} }

// killChild runs the current test as a child on the store in dir, and kills it
// once it pauses or has had limit writes acknowledged. It returns those writes.
func killChild(t *testing.T, dir string, limit int) (texts []string) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.timeout=2m", "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	child.Env, child.Stderr = append(os.Environ(), childDir+"="+dir), os.Stderr
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	killed := false
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if text, ok := strings.CutPrefix(lines.Text(), acknowledged); ok {
			texts = append(texts, text)
		} else if lines.Text() != paused {
			t.Errorf("the child said: %s", lines.Text())
		}
		if !killed && (lines.Text() == paused || len(texts) == limit) {
			killed = child.Process.Kill() == nil
		}
	}
	if err := child.Wait(); !killed {
		t.Fatalf("the child ended by itself: %v", err)
	}
	return texts
}

// acknowledge stores a text, in the value log if big is set, and says so to the parent.
func acknowledge(t *testing.T, s *Store, text string, big bool) bool {
	content := text
	if big {
		content = large(text)
	}
	if err := s.Update(t.Context(), user, adding(new(graph.Memory), content, graph.Name{Name: text, Type: "thing"})); err != nil {
		t.Error(err)
		return false
	}
	fmt.Println(acknowledged + text)
	return true
}

func wantAll(t *testing.T, s *Store, texts []string) {
	t.Helper()
	stored := contents(t, s)
	for _, text := range texts {
		if !stored[text] && !stored[large(text)] {
			t.Errorf("%q was acknowledged, and is lost", text)
		}
	}
}

func TestKillAtAnyStepOfAPurgeLosesNothing(t *testing.T) {
	for _, step := range purgeSteps() {
		t.Run(step, func(t *testing.T) {
			if dir := os.Getenv(childDir); dir != "" {
				purgeUntil(t, open(t, dir), step)
				return
			}
			dir := t.TempDir()
			texts := killChild(t, dir, -1)
			s := open(t, dir)
			wantAll(t, s, texts)
			if names, err := generations(dir); err != nil || len(names) != 1 {
				t.Errorf("generations = %q, %v", names, err)
			}
			// The purge either took effect or is still due.
			if purgeDue(t, s) {
				must(t, s.Purge(t.Context()))
			}
			must(t, s.Close())
			wantErased(t, dir)
		})
	}
}

func purgeUntil(t *testing.T, s *Store, last string) {
	acknowledge(t, s, "small", false)
	acknowledge(t, s, "big", true)
	remove(t, s, add(t, s, large(marker)))
	s.reached = func(step string) {
		if step != "replayed" { // the one step that holds writes up
			acknowledge(t, s, step, step == "copied")
		}
		if step == last {
			fmt.Println(paused)
			select {}
		}
	}
	must(t, s.Purge(t.Context()))
}

func TestKillAmidWritesAndPurgesLosesNothing(t *testing.T) {
	if dir := os.Getenv(childDir); dir != "" {
		writeUntilKilled(t, open(t, dir))
		return
	}
	dir := t.TempDir()
	var texts []string
	for _, limit := range []int{1, 40, 150, 300} { // each child starts on what the last kill left
		texts = append(texts, killChild(t, dir, limit)...)
	}
	wantAll(t, open(t, dir), texts)
}

func writeUntilKilled(t *testing.T, s *Store) {
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			for ok := true; ok; {
				ok = acknowledge(t, s, graph.NewID(), i == 0)
			}
		})
	}
	for !t.Failed() {
		if err := s.Purge(t.Context()); err != nil {
			t.Error(err)
		}
	}
	writers.Wait()
}
