package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/language"
)

// A labelledMessage has a secret, a sensitive value or an order, or only looks as if it had.
type labelledMessage struct{ Text, Label, Value string }

// isRead reports whether a message is read as its label says. A secret must be wholly redacted.
func (m labelledMessage) isRead(statements []language.Statement) bool {
	secret, sensitive := len(secrets.Find(m.Text)) > 0, len(secrets.FindSensitive(m.Text)) > 0
	ordered, offRecord := slices.ContainsFunc(statements, func(s language.Statement) bool { return s.Requested }), language.ReadOffRecord(m.Text).This
	switch m.Label {
	case "secret":
		return secret && !strings.Contains(secrets.Redact(m.Text), m.Value)
	case "sensitive":
		return sensitive && !secret
	case "remember":
		return ordered && !offRecord
	case "off_record":
		return offRecord
	}
	return !secret && !sensitive && !ordered && !offRecord
}

func messagesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "messages FILE", Short: "Measure how secrets, sensitive values and orders are noticed", Args: cobra.ExactArgs(1)}
	misses := cmd.Flags().Bool("misses", false, "print each wrong answer")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rows, err := readLines[labelledMessage](args[0])
		if err != nil {
			return err
		}
		r, err := loadReader(cmd.Context())
		if err != nil {
			return err
		}
		all, right := map[string]int{}, map[string]int{}
		for _, row := range rows {
			statements, err := r.Read(cmd.Context(), row.Text, language.Context{Form: language.Message})
			if err != nil {
				return err
			}
			if all[row.Label]++; row.isRead(statements) {
				right[row.Label]++
			} else if *misses {
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %q\n", row.Label, row.Text)
			}
		}
		for _, label := range slices.Sorted(maps.Keys(all)) {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %d of %d right\n", label, right[label], all[label])
		}
		return nil
	}
	return cmd
}
