package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

// A row is a record of named fields: a row of a table, a JSON object, or a note's
// front matter. Its keys are made by [keyOf].
type row map[string][]string

// The keys that each field goes by, the likeliest first.
var (
	contentKeys = strings.Fields("content memory text fact note observation statement body memories notes contents")
	saidKeys    = strings.Fields("saidat createdat created date timestamp datetime createdtime createtime createdon datecreated time updatedat")
	dueKeys     = strings.Fields("dueat due duedate")
	expiryKeys  = strings.Fields("expiresat expires expirationdate")
	authorKeys  = strings.Fields("author userid user createdby actorid")
	agentKeys   = strings.Fields("agent agentid app appname sourceapp")
	tagKeys     = strings.Fields("tags tag categories labels keywords")
	stateKeys   = strings.Fields("state lifecycle status")
	otherKeys   = strings.Fields("id title project workspace layer category importance pinned sensitive url link source runid")
	dateKeys    = slices.Concat(saidKeys, dueKeys, expiryKeys)
	knownKeys   = slices.Concat(contentKeys, dateKeys, authorKeys, agentKeys, tagKeys, stateKeys, otherKeys)
)

// keyOf gives "Created At", "created_at" and "createdAt (UTC)" one key.
func keyOf(name string) string {
	name, _, _ = strings.Cut(name, "(")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func (w row) add(name string, values ...string) {
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			w[keyOf(name)] = append(w[keyOf(name)], value)
		}
	}
}

// find returns the first of some keys that has a value.
func (w row) find(keys ...string) (key, value string) {
	for _, key := range keys {
		if len(w[key]) > 0 && !isBlank(w[key][0]) {
			return key, w[key][0]
		}
	}
	return "", ""
}

func (w row) get(keys ...string) string {
	_, value := w.find(keys...)
	return value
}

// A survey is what must be known of all a file's rows before the first is stored.
type survey struct {
	*calendar
	rows  int
	users map[string]bool
}

// mostUsers bounds the users that one file can create.
const mostUsers = 1000

func (r *reader) survey() *survey { return &survey{calendar: r.calendar(), users: map[string]bool{}} }

func (s *survey) see(w row) {
	s.rows++
	for _, key := range dateKeys {
		if text := w.get(key); text != "" {
			s.notice(text)
		}
	}
	if user := label(w.get("userid")); user != "" && len(s.users) <= mostUsers {
		s.users[user] = true
	}
}

// checkUsers keeps several people's memories from becoming one person's.
func (r *reader) checkUsers(s *survey) error {
	if len(s.users) < 2 || r.Author != "" {
		return nil
	}
	names := slices.Sorted(maps.Keys(s.users))
	if r.Users && len(names) <= mostUsers {
		r.notice("holds the memories of %d users, and each has their own; read them with --user NAME", len(names))
		return nil
	}
	return fmt.Errorf("holds the memories of several users, such as %s; choose one with --author NAME", strings.Join(names[:min(len(names), 5)], ", "))
}

var errNoContent = errors.New("has no text; it needs a field called content, memory or text")

func (r *reader) row(format string, line int, w row, s *survey) {
	m, err := r.attributes(w, s.calendar)
	m.Content, m.Title = w.get(contentKeys...), label(w.get("title"))
	state := strings.ToLower(w.get(stateKeys...))
	m.Archived = slices.Contains([]string{"archived", "paused", "superseded", "expired", "inactive"}, state)
	if len(s.users) > 1 && r.Author == "" {
		m.User = label(w.get("userid"))
	}
	switch {
	case state == "deleted", r.Author != "" && r.Author != m.Source.Author && r.Author != w.get("userid"):
		r.report.LeftOut++
	case m.Content == "":
		r.skip(line, errNoContent)
	case err != nil:
		r.skip(line, err)
	default:
		r.remember(format, line, m)
	}
}

// attributes reads all of a row but its text, title and state. With an error, it
// has still read the other fields.
func (r *reader) attributes(w row, dates *calendar) (m intake.ImportedMemory, err error) {
	date := func(keys []string) time.Time {
		t, problem := dates.read(w.find(keys...))
		err = cmp.Or(err, problem)
		return t
	}
	flag := func(key string) bool {
		switch value := strings.ToLower(w.get(key)); value {
		case "", "false", "no", "n", "f", "0", "0.0":
			return false
		case "true", "yes", "y", "t", "1", "1.0", "x":
		default:
			err = cmp.Or(err, fmt.Errorf("%s: %.20q must be true or false", key, value))
		}
		return true
	}
	m.SaidAt, m.DueAt, m.ExpiresAt = date(saidKeys), date(dueKeys), date(expiryKeys)
	m.Pinned, m.Sensitive = flag("pinned"), flag("sensitive")
	m.Project = label(w.get("project", "workspace"))
	m.Source = graph.Source{Author: label(w.get(authorKeys...)), Agent: label(w.get(agentKeys...)), Conversation: label(w.get("runid"))}
	for _, key := range []string{"url", "link", "source"} {
		if u, bad := url.Parse(w.get(key)); bad == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && len(w.get(key)) <= 2048 {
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
