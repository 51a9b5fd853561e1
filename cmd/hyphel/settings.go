package main

import (
	"context"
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
		Long: "Show or change the server's settings, or with --user that user's. A change takes effect at once.\n" +
			"A NAME with dots reaches into a group, such as profiles, where an empty VALUE removes it.",
		Example: "  hyphel settings timezone=Europe/Lisbon\n  hyphel settings memory_enabled=false\n" +
			"  hyphel settings profiles.coding.store_policy=auto agents.cursor.profile=coding",
		RunE: func(cmd *cobra.Command, args []string) error {
			method, change := http.MethodGet, fields{}
			for _, arg := range args {
				name, value, ok := strings.Cut(arg, "=")
				if !ok {
					return misuse("write each setting as NAME=VALUE")
				}
				if err := a.changeSetting(cmd.Context(), change, name, value); err != nil {
					return err
				}
				method = http.MethodPut
			}
			// A request's zone and the setting share a name. Null leaves the setting alone.
			if _, given := change["timezone"]; !given && method == http.MethodPut {
				change["timezone"] = nil
			}
			return report(cmd.Context(), a, method, "/v1/settings", change, func(all map[string]json.RawMessage) { a.printSettings("", all) })
		},
	}
}

// changeSetting adds one setting to a change. A group of settings is replaced
// whole, so a change inside one starts from all of it.
func (a *app) changeSetting(ctx context.Context, change fields, name, value string) error {
	group, rest, dotted := strings.Cut(name, ".")
	if !dotted {
		change[fieldOf(name)] = settingValue(fieldOf(name), value)
		return nil
	}
	if _, begun := change[group]; !begun {
		current, err := call[map[string]any](ctx, a, http.MethodGet, "/v1/settings", nil)
		if change[group] = current[group]; err != nil {
			return err
		}
	}
	within, isGroup := change[group].(map[string]any)
	if !isGroup {
		return misuse("%s is no group of settings; hyphel settings lists them", group)
	}
	setWithin(within, rest, value)
	return nil
}

// setWithin follows a name with dots. A key that has dots of its own is taken whole.
func setWithin(group map[string]any, name, value string) {
	key, _, _ := strings.Cut(name, ".")
	for known := range group {
		if strings.HasPrefix(name+".", known+".") && len(known) > len(key) {
			key = known
		}
	}
	inner, isGroup := group[key].(map[string]any)
	switch rest, deeper := strings.CutPrefix(name, key+"."); {
	case deeper && !isGroup:
		inner = map[string]any{}
		fallthrough
	case deeper:
		group[key] = inner
		setWithin(inner, rest, value)
	case value == "":
		delete(group, key)
	default:
		group[key] = settingValue(key, value)
	}
}

func settingValue(name, value string) any {
	if on, isSwitch := map[string]bool{"on": true, "yes": true, "off": false, "no": false}[value]; isSwitch && strings.HasSuffix(name, "enabled") {
		return on
	}
	return typed(value)
}

func (a *app) printSettings(prefix string, all map[string]json.RawMessage) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		var inner map[string]json.RawMessage
		if json.Unmarshal(all[name], &inner) == nil && len(inner) > 0 {
			a.printSettings(prefix+name+".", inner)
		} else {
			a.printf("%s%s = %s\n", prefix, name, all[name])
		}
	}
}

// typed reads a value as JSON if it is that, and otherwise as a string.
func typed(value string) any {
	if json.Valid([]byte(value)) {
		return json.RawMessage(value)
	}
	return value
}
