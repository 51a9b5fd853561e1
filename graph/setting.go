package graph

import "strings"

// MaxSettingBytes bounds [Source.Setting].
const MaxSettingBytes = 2048

// CutSetting splits a memory's content into its [Source.Setting] and the item that
// follows it. The setting is empty if the content does not start with it.
func (m Memory) CutSetting() (setting, item string) {
	rest, found := strings.CutPrefix(m.Content, m.Source.Setting)
	if !found || m.Source.Setting == "" || rest != "" && !strings.ContainsAny(rest[:1], ":; ") {
		return "", m.Content
	}
	return m.Source.Setting, strings.TrimSpace(rest[min(1, len(rest)):])
}
