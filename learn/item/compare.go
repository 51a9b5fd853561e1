package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// SyncedDocument is the [graph.Source.Document] of a line that was written in a synced folder.
const SyncedDocument = "synced Markdown"

// An item that leaves out its subject starts with one of these.
var (
	verb = lazy.Compile(`(?i)^(?:(?:now|also|still) )?(?:is|was|has|had|lives|lived|moved|works|worked|likes|loves|hates|dislikes|enjoys|prefers|speaks|studies|studied|` +
		`plays|drinks|eats|drives|owns|keeps|wants|leads|manages|teaches|grew up|does ?n[o'’]t|can ?not|can['’]t)\s`)
	personalState = lazy.Compile(`(?i)^(?:allergic|vegan|vegetarian|married|divorced|engaged|born|fluent|afraid|interested)\b`)
)

// asSentence makes a label the subject of an item that has none: "Tom" and "Lives in Bergen"
// give "Tom lives in Bergen". It returns any other item as it is.
func asSentence(label, item string) string {
	switch {
	case strings.Count(label, " ") > 3 || isBan(label):
		return item
	case verb.MatchString(item):
		return label + " " + strings.ToLower(item[:1]) + item[1:]
	case personalState.MatchString(item):
		return label + " is " + strings.ToLower(item[:1]) + item[1:]
	}
	return item
}

// Wordings returns the texts by which two memories are to be compared, or false if their settings
// keep them apart. Items under different settings are about different things, and a list of
// bans holds whatever else is said.
func Wordings(a, b graph.Memory) (textA, textB string, related bool) {
	settingA, itemA := a.CutSetting()
	settingB, itemB := b.CutSetting()
	switch {
	case isBan(settingA) || isBan(settingB) || itemA == "" || itemB == "":
		return "", "", false
	case settingA == settingB: // which is their subject
		return a.Content, b.Content, true
	case settingB == "":
		textA, related = wordingBeside(a, b.Content)
		return textA, b.Content, related
	case settingA == "":
		textB, related = wordingBeside(b, a.Content)
		return a.Content, textB, related
	}
	return "", "", false
}

// wordingBeside words a memory that has a setting for comparison with a text that has none. They
// are related if that text names each label, or if the item is about the owner.
func wordingBeside(m graph.Memory, other string) (text string, related bool) {
	setting, item := m.CutSetting()
	subjects := slices.DeleteFunc(strings.Split(setting, separator), personalTopic.MatchString)
	if len(subjects) == 0 || namesOwner.MatchString(item) && !strings.HasSuffix(setting, said) {
		return item, true
	}
	words := " " + graph.NameKey(other) + " "
	for _, label := range subjects {
		if !strings.Contains(words, " "+graph.NameKey(label)+" ") {
			return "", false
		}
	}
	if sentence := asSentence(subjects[len(subjects)-1], item); sentence != item {
		return sentence, true
	}
	return m.Content, true
}

// SameField reports whether two memories give one field a value each, as "Port: 80" and "Port: 81" do,
// and whether a setting says whose field it is.
func SameField(a, b graph.Memory) (same, hasSubject bool) {
	settingA, itemA := a.CutSetting()
	settingB, itemB := b.CutSetting()
	fieldA, _, isField := strings.Cut(itemA, ": ")
	fieldB, _, _ := strings.Cut(itemB, ": ")
	isName := slices.ContainsFunc(a.Mentions, func(m graph.Mention) bool { return !m.Implied && strings.Contains(fieldA, m.Name) })
	return isField && settingA == settingB && strings.EqualFold(fieldA, fieldB) && len(strings.Fields(fieldA)) <= 2 && !isName && !namesOwner.MatchString(fieldA) && !strings.HasSuffix(fieldA, said), settingA != ""
}

// SideBySide reports whether a file states two memories at once, so that neither is newer and
// only a person may retire one. That holds for the lines of synced folders, and for the items
// of one list.
func SideBySide(a, b graph.Memory) bool {
	if a.Source.Document == "" || a.Source.Document != b.Source.Document {
		return false
	}
	return a.Source.Document == SyncedDocument || a.Source.Setting != "" && a.SaidAt.Equal(b.SaidAt) && a.CreatedAt.Equal(b.CreatedAt)
}
