package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// A labelledTurn is a message in the format of train/reader/LABELS.md.
type labelledTurn struct {
	before []conversation.Utterance
	text   string
	parts  []labelledPart
}

type labelledPart struct {
	labels []string
	text   string
	roles  map[string]string // the text of s, a and v
}

func (p labelledPart) isKept() bool { return len(p.labels) > 1 }

func (t labelledTurn) has(act string) bool {
	return slices.ContainsFunc(t.parts, func(p labelledPart) bool { return p.labels[0] == act })
}

var (
	labelMark = regexp.MustCompile(`[«‹]\w+ |[»›]`)
	roleSpan  = regexp.MustCompile(`«(\w) ([^»]*)»`)
)

func readLabelled(path string) (turns []labelledTurn, err error) {
	file, err := os.ReadFile(path)
	plain := func(marked string) string {
		return strings.NewReplacer("¶", "\n").Replace(labelMark.ReplaceAllString(strings.TrimSpace(marked), ""))
	}
	for block := range strings.SplitSeq(string(file), "\n\n") {
		var t labelledTurn
		for line := range strings.Lines(block) {
			labels, marked, isPart := strings.Cut(line, " | ")
			if own, isOwn := strings.CutPrefix(line, ">>"); isOwn {
				t.before = []conversation.Utterance{{Role: graph.RoleUser, Content: plain(own)}, {Role: graph.RoleAssistant, Content: "OK."}}
			} else if asked, isAssistants := strings.CutPrefix(line, ">"); isAssistants {
				t.before = []conversation.Utterance{{Role: graph.RoleAssistant, Content: plain(asked)}}
			} else if isPart {
				p := labelledPart{strings.Fields(labels), plain(marked), map[string]string{}}
				for _, span := range roleSpan.FindAllStringSubmatch(marked, -1) {
					p.roles[span[1]] = plain(span[2])
				}
				t.parts, t.text = append(t.parts, p), t.text+" "+p.text
			}
		}
		if t.text = strings.ReplaceAll(strings.TrimSpace(t.text), "\n ", "\n"); t.text != "" {
			turns = append(turns, t)
		}
	}
	return turns, err
}
