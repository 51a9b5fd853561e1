package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

var (
	markedEnd     = regexp.MustCompile(`‹(\w+) ([^›]+)›`)
	labelledClaim = regexp.MustCompile(`^(.+?) (is|has_dog|has_cat|` + strings.Join(labelNames(), "|") + `) (.+?)( past)?$`)
)

func labelNames() (names []string) {
	for _, l := range labels.All() {
		names = append(names, l.Name)
	}
	return names
}

// A claim is a relation whose ends are spelled as [graph.NameKey] does.
type claim struct {
	from, label, to string
	past            bool
}

func relationsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "relations FILE", Short: "Score the relations of stored sentences, in the format of train/reader/RELATIONS.md", Args: cobra.ExactArgs(1)}
	misses := cmd.Flags().Bool("misses", false, "print each wrong answer; never for the unseen set")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := os.ReadFile(args[0])
		if err != nil {
			return err
		}
		wrong := io.Discard
		if *misses {
			wrong = cmd.OutOrStdout()
		}
		return withServer(cmd.Context(), func(server *daemon.Client) error {
			return scoreRelations(cmd.Context(), server, string(file), cmd.OutOrStdout(), wrong)
		})
	}
	return cmd
}

func scoreRelations(ctx context.Context, server *daemon.Client, file string, out, wrong io.Writer) error {
	var lines, wanted, recalled, found, right int
	for line := range strings.Lines(file) {
		at := strings.LastIndex(line, " = ")
		if at < 0 {
			continue
		}
		lines++
		text := markedEnd.ReplaceAllString(line[:at], "$2")
		want, loose := claimsOf(line[:at], line[at+3:])
		got, err := storedClaims(ctx, server, fmt.Sprint("user-", lines), text)
		if err != nil {
			return err
		}
		missed := slices.DeleteFunc(slices.Clone(want), func(w claim) bool { return slices.ContainsFunc(got, func(g claim) bool { return g.says(w, loose) }) })
		extra := slices.DeleteFunc(slices.Clone(got), func(g claim) bool { return slices.ContainsFunc(want, func(w claim) bool { return w.says(g, loose) }) })
		wanted, recalled, found, right = wanted+len(want), recalled+len(want)-len(missed), found+len(got), right+len(got)-len(extra)
		if len(missed)+len(extra) > 0 {
			fmt.Fprintf(wrong, "%s\n  missed %v, wrong %v\n", text, missed, extra)
		}
	}
	fmt.Fprintf(out, "%d sentences: recall %.3f of %d, precision %.3f of %d\n", lines, float64(recalled)/float64(wanted), wanted, float64(right)/float64(found), found)
	return nil
}

// claimsOf returns a line's relations with each role's name in its place, and the ends that are no proper names.
func claimsOf(marked, written string) (claims []claim, loose []string) {
	var roles []string
	for _, end := range markedEnd.FindAllStringSubmatch(marked, -1) {
		if end[1] == "role" {
			roles = append(roles, graph.NameKey(end[2]))
		}
		if end[1] == "role" || end[1] == "kind" || end[1] == "part" {
			loose = append(loose, graph.NameKey(end[2]))
		}
	}
	names, all := map[string][]string{}, []claim{}
	for one := range strings.SplitSeq(strings.TrimSpace(written), "; ") {
		if m := labelledClaim.FindStringSubmatch(one); m != nil {
			label := strings.NewReplacer("has_dog", "has_pet", "has_cat", "has_pet").Replace(m[2])
			c := claim{graph.NameKey(m[1]), label, graph.NameKey(m[3]), m[4] != ""}
			if label == "is" && slices.Contains(roles, c.from) {
				names[c.from] = append(names[c.from], c.to)
			} else if all = append(all, c); label == "is" {
				all[len(all)-1].label = labels.Named
			}
		}
	}
	namesOf := func(end string) []string {
		if len(names[end]) > 0 {
			return names[end]
		}
		return []string{end}
	}
	for _, c := range all {
		for _, from := range namesOf(c.from) {
			for _, to := range namesOf(c.to) {
				claims = append(claims, claim{from, c.label, to, c.past})
			}
		}
	}
	return claims, loose
}

// says reports whether another claim follows from c. An end that is no proper name may have more words on either side.
func (c claim) says(other claim, loose []string) bool {
	same := func(a, b string) bool {
		return a == b || (slices.Contains(loose, a) || slices.Contains(loose, b)) && (strings.Contains(" "+a+" ", " "+b+" ") || strings.Contains(" "+b+" ", " "+a+" "))
	}
	forwards, backwards := labels.Implies(c.label, other.label)
	return c.past == other.past && (forwards && same(c.from, other.from) && same(c.to, other.to) || backwards && same(c.from, other.to) && same(c.to, other.from))
}

// storedClaims stores a text as a user's only memory, and returns its relations.
func storedClaims(ctx context.Context, server *daemon.Client, user, text string) (claims []claim, err error) {
	if _, err := rememberUnlessSecret(ctx, server, fields{"user": user, "content": text}); err != nil {
		return nil, err
	}
	var listed browse.Entities
	if err := server.Call(ctx, http.MethodGet, "/v1/entities?user="+user, nil, &listed); err != nil {
		return nil, err
	}
	for _, e := range listed.Entities {
		var p browse.Profile
		if err := server.Call(ctx, http.MethodGet, "/v1/entities/"+url.PathEscape(e.ID)+"?user="+user, nil, &p); err != nil {
			return nil, err
		}
		for _, r := range slices.Concat(p.Relations, p.History) {
			if c := (claim{roleOrName(r.FromName), r.Label, roleOrName(r.ToName), r.Past}); !slices.Contains(claims, c) {
				claims = append(claims, c)
			}
		}
	}
	return claims, nil
}

// roleOrName leaves of "my sister's husband" only "husband".
func roleOrName(name string) string {
	if at := strings.LastIndex(name, "'s "); at >= 0 && name[at:] == strings.ToLower(name[at:]) {
		name = name[at+len("'s "):]
	}
	return graph.NameKey(strings.TrimPrefix(name, "my "))
}
