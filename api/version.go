package api

import (
	"runtime/debug"
	"strings"
)

const release = "0.1.0"

// Version is Hyphel's version, with the commit if the build recorded one.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasSuffix(info.Main.Path, "/hyphel") {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return release + "+" + setting.Value[:min(len(setting.Value), 7)]
			}
		}
	}
	return release
}
