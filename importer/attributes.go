package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

// attributes reads all of a row but its text, title and state. With an error, it
// has still read the other fields.
func (r *reader) attributes(w row, dates *calendar) (m intake.ImportedMemory, err error) {
	date := func(keys []string) time.Time {
		t, problem := dates.read(w.find(keys...))
		if err == nil {
			err = problem
		}
		return t
	}
	flag := func(key string) bool {
		switch value := strings.ToLower(w.get(key)); value {
		case "", "false", "no", "n", "f", "0", "0.0":
			return false
		case "true", "yes", "y", "t", "1", "1.0", "x":
		default:
			if err == nil {
				err = fmt.Errorf("%s: %.20q must be true or false", key, value)
			}
		}
		return true
	}
	m.SaidAt, m.DueAt, m.ExpiresAt = date(saidKeys), date(dueKeys), date(expiryKeys)
	m.Pinned, m.Sensitive = flag("pinned"), flag("sensitive")
	m.Project = label(w.get("project", "workspace"))
	m.Source = graph.Source{Author: label(w.get(authorKeys...)), Agent: label(w.get(agentKeys...)), Conversation: label(w.get("runid"))}
	for _, key := range []string{"url", "link", "source"} {
		if isLink(w.get(key)) {
			m.Source.Link = cmp.Or(m.Source.Link, w.get(key))
		}
	}
	for _, key := range tagKeys {
		for _, list := range w[key] {
			m.Tags = withTags(m.Tags, listed(list)...)
		}
	}
	if layer := graph.Layer(strings.ToLower(w.get("layer"))); graph.CheckWord("", layer) == nil {
		m.Layer = layer
	}
	categorise(&m, w.get("category"))
	if text := w.get("importance"); text != "" {
		digits, percent := strings.CutSuffix(strings.Replace(norm.NFKC.String(text), ",", ".", 1), "%")
		n, bad := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if percent {
			n /= 100
		}
		if m.Importance = &n; bad != nil || !(n >= 0 && n <= 1) {
			m.Importance = nil
			r.notice("an importance that is not a number from 0 to 1 was left at its default")
		}
	}
	return m, err
}

func isLink(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && len(text) <= 2048
}

// categorise keeps a category that is not one of Hyphel's as a tag.
func categorise(m *intake.ImportedMemory, word string) {
	if category := graph.Category(strings.ToLower(word)); graph.CheckWord("", category) == nil {
		m.Category = category
	} else {
		m.Tags = withTags(m.Tags, word)
	}
}

// listed reads a list that was written into one cell.
func listed(text string) (items []string) {
	if isBlank(text) || json.Unmarshal([]byte(text), &items) == nil {
		return items
	}
	return strings.FieldsFunc(strings.ReplaceAll(text, " #", ","), func(r rune) bool { return r == ',' || r == ';' || r == '|' })
}

func withTags(tags []string, more ...string) []string {
	for _, tag := range more {
		if tag = label(strings.Trim(tag, ` #[]'"`)); tag != "" && len(tags) < graph.MaxListLength && !slices.Contains(tags, tag) {
			tags = append(slices.Clip(tags), tag)
		}
	}
	return tags
}
