package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// mostUsers bounds the users that one file can create.
const mostUsers = 1000

// A record is a row of a table or a JSON object that states one memory.
type record struct {
	row
	// fields are those that are to be kept in its text unless they are understood, in order, with their names as written.
	fields []item.Column
	// profile says that its program keeps facts about one user.
	profile bool
}

var (
	archivedStates = strings.Fields("archived paused superseded expired inactive")
	idName         = regexp.MustCompile(`(?:^|[\W_])(?i:(?:uu|gu|u)?ids?)$|[a-z](?:Id|ID)s?$`)
)

// isUnderstood reports whether a field is read as an attribute of a memory, or says nothing.
func isUnderstood(c item.Column) bool {
	switch key := keyOf(c.Name); {
	case c.Value == "" || c.Value == "null" || slices.Contains(technicalKeys, key) || idName.MatchString(c.Name):
		return true
	case slices.Contains(stateKeys, key):
		return slices.Contains(archivedStates, strings.ToLower(c.Value)) || slices.Contains([]string{"active", "deleted"}, strings.ToLower(c.Value))
	case key == "url" || key == "link" || key == "source":
		return isLink(c.Value)
	case key == "layer":
		return graph.CheckWord("", graph.Layer(strings.ToLower(c.Value))) == nil
	default:
		return slices.Contains(knownKeys, key) && !slices.Contains(contentKeys, key)
	}
}

// item returns a record's text in its setting: whom it is about, its title, and the fields that are not understood.
func (rec record) item() (m intake.ImportedMemory) {
	contentKey, content := rec.find(contentKeys...)
	m.Content, m.Title, m.Setting.Profile = content, label(rec.get("title")), rec.profile
	m.Archived = slices.Contains(archivedStates, strings.ToLower(rec.get(stateKeys...)))
	subjectKey, subject := rec.find(subjectKeys...)
	if subject = cmp.Or(subject, strings.TrimSpace(rec.get("firstname")+" "+rec.get("lastname"))); subject != "" && !rec.profile {
		if m.Setting.Title = item.Label(subject); item.NamesSubject(m.Setting.Title) && graph.NameKey(m.Setting.Title) != "" {
			m.Setting.Subject.Name = label(m.Setting.Title)
		}
	}
	if title := strings.TrimSuffix(m.Title, "…"); !strings.Contains(content, title) {
		m.Setting.Headings = []string{item.Label(title)}
	}
	for _, c := range rec.fields {
		key := keyOf(c.Name)
		isSubject := key == subjectKey && c.Value == subject || subjectKey == "" && (key == "firstname" || key == "lastname")
		if !isUnderstood(c) && !isSubject && (key != contentKey || c.Value != content) {
			m.Setting.Columns = append(m.Setting.Columns, item.Column{Name: label(c.Name), Value: c.Value})
		}
	}
	m.Project, m.User = label(rec.get("project", "workspace")), label(rec.get("userid"))
	return m
}

// A survey is what must be known of all a file's records before the first is stored.
type survey struct {
	*calendar
	rows     int
	users    map[string]bool
	authors  map[string]bool // the first two
	undated  tellings
	ids      map[string]bool
	replaces map[string]bool // the ids of the records that have replaced another
}

func (r *reader) survey() *survey {
	return &survey{
		calendar: r.calendar(), users: map[string]bool{}, authors: map[string]bool{}, undated: newTellings(),
		ids: map[string]bool{}, replaces: map[string]bool{},
	}
}

func (s *survey) see(rec record) {
	s.rows++
	for _, key := range dateKeys {
		if text := rec.get(key); text != "" {
			s.notice(text)
		}
	}
	if user := label(rec.get("userid")); user != "" && len(s.users) <= mostUsers {
		s.users[user] = true
	}
	if author := rec.get("author", "user", "createdby"); author != "" && len(s.authors) < 2 {
		s.authors[author] = true
	}
	if id := rec.get("id"); id != "" && rec.get(stateKeys...) != "deleted" {
		s.ids[id] = true
	}
	if successor := rec.get("replacedby", "supersededby"); successor != "" {
		s.replaces[successor] = true
	}
	if rec.isPlain() {
		s.undated.count(rec.item())
	}
}

// isPlain reports whether a record has no date, state or author, so that another with its text is the same.
func (rec record) isPlain() bool {
	return rec.get(saidKeys...)+rec.get(stateKeys...)+rec.get("author", "user", "createdby", "replacedby", "supersededby") == ""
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

func (r *reader) record(format string, line int, rec record, s *survey) {
	m, err := r.attributes(rec.row, s.calendar)
	stated := rec.item()
	m.Content, m.Title, m.Setting, m.Archived = stated.Content, stated.Title, stated.Setting, stated.Archived
	m.Former = intake.Former{Content: m.Content, Project: m.Project, SaidAt: m.SaidAt}
	if len(s.users) > 1 && r.Author == "" {
		m.User = stated.User
	}
	if len(s.authors) > 1 && r.Author == "" && !rec.profile {
		m.Setting.Speaker = item.Label(m.Source.Author)
	}
	if id := rec.get("id"); s.replaces[id] {
		m.Key = id
	}
	if successor := rec.get("replacedby", "supersededby"); s.ids[successor] {
		m.ReplacedBy, m.Archived = successor, false
	} else if successor != "" {
		m.Archived = true
	}
	switch {
	case strings.EqualFold(rec.get(stateKeys...), "deleted"), r.Author != "" && r.Author != m.Source.Author && r.Author != rec.get("userid"):
		r.report.LeftOut++
	case m.Content == "":
		r.skip(line, errNoContent)
	case err != nil:
		r.skip(line, err)
	case rec.isPlain() && m.Key == "":
		var isLast bool
		if m.Tellings, isLast = s.undated.take(stated); isLast {
			r.remember(format, line, m)
		}
	default:
		r.remember(format, line, m)
	}
}
