package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/inbox"
)

// The rows of the reading benchmark.
const (
	anyProposal  = "messages with a fact: a proposal"
	someWhole    = "messages with a fact: one of them whole"
	allWhole     = "messages with a fact: all of them whole"
	factsWhole   = "facts: whole"
	junk         = "messages with no fact or paste: a proposal"
	unrealJunk   = "  of those, hypotheses, role-play and jokes"
	pastedJunk   = "pasted texts: a proposal"
	pastedMarked = "pasted texts: marked"
	ownMarked    = "messages with only the user's own word: marked"
	lastingLost  = "lasting facts: expire"
	datedLost    = "  of those, about a time to come"
	plansExpire  = "plans about a time to come: expire"
)

func readingCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "reading FILE", Short: "Measure what is proposed from labelled messages, through the real server", Args: cobra.ExactArgs(1)}
	misses := cmd.Flags().Bool("misses", false, "print each wrong answer; never for the unseen set")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		turns, err := readLabelled(args[0])
		if err != nil {
			return err
		}
		return withServer(cmd.Context(), func(server *daemon.Client) error {
			s := readingScore{server: server, hits: map[string]int{}, totals: map[string]int{}, misses: io.Discard}
			if *misses {
				s.misses = cmd.OutOrStdout()
			}
			for i, t := range turns {
				if err := s.scoreTurn(cmd.Context(), fmt.Sprint("user-", i), t); err != nil {
					return err
				}
				if err := s.scoreExpiry(cmd.Context(), fmt.Sprint("user-", i), t); err != nil {
					return err
				}
			}
			return s.print(cmd.OutOrStdout())
		})
	}
	return cmd
}

type readingScore struct {
	server       *daemon.Client
	hits, totals map[string]int
	misses       io.Writer
	remembers    []time.Duration
}

func (s *readingScore) count(row string, hit bool) {
	if s.totals[row]++; hit {
		s.hits[row]++
	}
}

// propose logs a message as a user of its own, and returns what is proposed from it.
func (s *readingScore) propose(ctx context.Context, user string, t labelledTurn) (proposals []inbox.Waiting, marked bool, err error) {
	turns := append(slices.Clone(t.before), conversation.Utterance{Role: graph.RoleUser, Content: t.text})
	if err := s.server.Call(ctx, http.MethodPost, "/v1/conversations/1/turns", fields{"user": user, "turns": turns}, &struct{}{}); err != nil {
		return nil, false, err
	}
	if err := s.server.Call(ctx, http.MethodPost, "/v1/maintenance/extract", fields{"user": user}, &struct{}{}); err != nil {
		return nil, false, err
	}
	var logged struct{ Turns []graph.Turn }
	if err := s.server.Call(ctx, http.MethodGet, "/v1/conversations/1/turns?user="+user, nil, &logged); err != nil || len(logged.Turns) == 0 {
		return nil, false, err
	}
	var waiting inbox.Inbox
	err = s.server.Call(ctx, http.MethodGet, "/v1/inbox?limit=100&user="+user, nil, &waiting)
	last := logged.Turns[len(logged.Turns)-1]
	return slices.DeleteFunc(waiting.Proposals, func(p inbox.Waiting) bool { return p.Source.Turn != last.ID }), len(last.NotOwn) > 0, err
}

func (s *readingScore) scoreTurn(ctx context.Context, user string, t labelledTurn) error {
	proposals, marked, err := s.propose(ctx, user, t)
	if err != nil || t.has("forget") { // after which nothing is to be kept, whatever else it says
		return err
	}
	var texts []string
	for _, p := range proposals {
		texts = append(texts, p.Content)
	}
	facts, whole := 0, 0
	for _, p := range t.parts {
		if p.isKept() {
			found := slices.ContainsFunc(texts, p.isWholeIn)
			s.count(factsWhole, found)
			if facts++; found {
				whole++
			}
		}
	}
	switch {
	case facts > 0:
		s.count(anyProposal, len(texts) > 0)
		s.count(someWhole, whole > 0)
		s.count(allWhole, whole == facts)
	case t.has("paste"):
		s.count(pastedJunk, len(texts) > 0)
		s.count(pastedMarked, marked)
	default:
		if s.count(junk, len(texts) > 0); t.has("unreal") {
			s.count(unrealJunk, len(texts) > 0)
		}
	}
	if !t.has("paste") && !t.has("unreal") {
		s.count(ownMarked, marked)
	}
	if whole < facts || facts == 0 && len(texts) > 0 {
		fmt.Fprintf(s.misses, "%d of %d\t%q\n\t%q\n", whole, facts, t.text, texts)
	}
	return nil
}

var (
	anyWord     = regexp.MustCompile(`[\pL\pN]+`)
	barePronoun = regexp.MustCompile(`(?i)^(?:he|she|it|they|his|her|its|their|that|this|hes|shes|who|which)\b`)
)

// isWholeIn reports whether a proposal has every word of the part's subject, attribute and value, or
// of all of it if those are not marked. A pronoun must be resolved, and so must not open the proposal.
func (p labelledPart) isWholeIn(proposal string) bool {
	wanted := p.roles["s"] + " " + p.roles["a"] + " " + p.roles["v"]
	switch subject := p.roles["s"]; {
	case len(p.roles) == 0:
		wanted = p.text
	case p.labels[0] == "fix":
		wanted = p.roles["v"]
	case barePronoun.FindString(subject) != "" && !strings.HasPrefix(strings.ToLower(subject), "this "):
		if wanted = barePronoun.ReplaceAllString(wanted, ""); barePronoun.MatchString(proposal) {
			return false
		}
	}
	has := anyWord.FindAllString(strings.ToLower(proposal), -1)
	return !slices.ContainsFunc(anyWord.FindAllString(strings.ToLower(wanted), -1), func(w string) bool { return !slices.Contains(has, w) })
}

// scoreExpiry stores each lasting fact and each plan as a memory, and sees whether it will expire.
func (s *readingScore) scoreExpiry(ctx context.Context, user string, t labelledTurn) error {
	for _, p := range t.parts {
		if !p.isKept() || p.labels[3] == "event" || p.labels[0] == "remind" {
			continue
		}
		var m graph.Memory
		began := time.Now()
		if err := s.server.Call(ctx, http.MethodPost, "/v1/memories", fields{"user": user, "content": p.text, "said_at": "2026-02-11T12:00:00Z"}, &m); err != nil {
			return err
		}
		s.remembers = append(s.remembers, time.Since(began))
		expires, ahead := !m.LapsesAt().IsZero(), m.About.From.After(m.SaidAt)
		switch lasting := p.labels[3] == "lasting"; {
		case lasting && ahead:
			s.count(datedLost, expires)
			fallthrough
		case lasting:
			if s.count(lastingLost, expires); expires {
				fmt.Fprintf(s.misses, "expires\t%q\n", p.text)
			}
		case ahead && m.DueAt.IsZero():
			s.count(plansExpire, expires)
		}
	}
	return nil
}

func (s *readingScore) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range []string{anyProposal, someWhole, allWhole, factsWhole, junk, unrealJunk, pastedJunk, pastedMarked, ownMarked, lastingLost, datedLost, plansExpire} {
		fmt.Fprintf(table, "%s\t%d of %d\t%.3f\n", row, s.hits[row], s.totals[row], float64(s.hits[row])/float64(max(s.totals[row], 1)))
	}
	fmt.Fprintf(table, "a synced remember: median\t%v\n", percentile(s.remembers, 0.5))
	return table.Flush()
}
