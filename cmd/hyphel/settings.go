package main

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) settingsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "settings [NAME=VALUE]...", Short: "Show or change settings",
		Long:    "Show or change the server's settings, or with --user that user's. A change takes effect at once.",
		Example: "  hyphel settings timezone=Europe/Lisbon\n  hyphel settings memory_enabled=false",
		RunE: func(cmd *cobra.Command, args []string) error {
			method, change := http.MethodGet, fields{}
			for _, arg := range args {
				name, value, ok := strings.Cut(arg, "=")
				if !ok {
					return misuse("write each setting as NAME=VALUE")
				}
				method, change[fieldOf(name)] = http.MethodPut, typed(value)
			}
			// A request's zone and the setting share a name. Null leaves the setting alone.
			if _, given := change["timezone"]; !given && method == http.MethodPut {
				change["timezone"] = nil
			}
			return report(cmd.Context(), a, method, "/v1/settings", change, func(all map[string]json.RawMessage) {
				for _, name := range slices.Sorted(maps.Keys(all)) {
					a.printf("%s = %s\n", name, all[name])
				}
			})
		},
	}
}

// typed reads a value as JSON if it is that, and otherwise as a string.
func typed(value string) any {
	if json.Valid([]byte(value)) {
		return json.RawMessage(value)
	}
	return value
}
