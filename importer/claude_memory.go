package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/learn/item"
)

var errManifest = errors.New("is only the manifest of a Claude export; download the ZIP files that it links to, put them in one folder, and import that folder")

var (
	// caption matches a line in bold or italics, which Claude writes as a heading.
	caption = regexp.MustCompile(`(?m)^\*{1,2}([^*\n]+)\*{1,2}[ \t]*$`)
	// claudeArchive matches the name of a part of Claude's export.
	claudeArchive = regexp.MustCompile(`\b(?:conversations|memories|projects)-\d{3}\.zip`)
	// claudeProjectFile matches the files that name its projects.
	claudeProjectFile = regexp.MustCompile(`(?:^|/)projects(?:\.json|(?:-\d{3}(?:\.zip)?)?/[^/]+\.json)$`)
	projectFolder     = regexp.MustCompile(`(?:^|/)projects/([^/]+)/`)
	uuid              = regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f-]{27}$`)
)

// isClaudeManifest reports whether a record is the list of links that Claude sends in place of an export.
func isClaudeManifest(o object, raw []byte) bool {
	return o.has("datafiles") || claudeArchive.Match(raw) && strings.Contains(string(raw), "https:")
}

// hasClaudeData reports whether the import has any of the files that a manifest links to.
func (r *reader) hasClaudeData() bool {
	for name := range r.files {
		if claudeArchive.MatchString(name) || claudeMemory.MatchString(name) || exported.MatchString(path.Base(name)) {
			return true
		}
	}
	return false
}

// claudeMemory reads what Claude remembers: a summary, one for each project, and its memory files.
func (r *reader) claudeMemory(line int, o object) {
	r.sink.Reading(claude)
	r.claudeSummary(line, "", o.text("conversationsmemory"))
	var projects map[string]json.RawMessage
	_ = json.Unmarshal(o["projectmemories"], &projects) // it may be null
	for _, id := range slices.Sorted(maps.Keys(projects)) {
		project, _ := objectOf(projects[id]) // or it is the summary itself
		r.claudeSummary(line, id, cmp.Or(scalar(projects[id]), project.text(contentKeys...)))
		r.claudeFiles(line, id, project["memoryfiles"])
	}
	r.claudeFiles(line, "", o["memoryfiles"])
}

func (r *reader) claudeSummary(line int, projectID, text string) {
	n, err := parseNote(caption.ReplaceAllString(text, "## $1"))
	if err != nil {
		r.skip(line, err)
		return
	}
	n.format, n.line, n.shared.Project, n.shared.Source.Agent = claude, line, r.claudeProject(projectID), claude
	n.shared.Setting.Profile = projectID == ""
	formerProject := label(projectID) // earlier versions found names only beside the memories
	if r.beside(r.file, "projects.json") || r.beside(r.file, "projects/"+projectID+".json") {
		formerProject = n.shared.Project
	}
	n.former = func(b markdown.Block) intake.Former { return intake.Former{Content: b.Text, Project: formerProject} }
	r.rememberNote(n, func(e item.Entry, m *intake.ImportedMemory) {
		m.Tags = withTags(m.Tags, e.Setting.Headings...)
	})
}

// claudeFiles reads memory files, which are notes. Those under projects/ID/ are that project's.
func (r *reader) claudeFiles(line int, projectID string, list json.RawMessage) {
	for _, raw := range items(list) {
		file, err := objectOf(raw)
		if err != nil {
			r.skip(line, errors.New("has a memory file that is not an object with path and content"))
			continue
		}
		n, err := parseNote(file.text("content"))
		if err != nil {
			r.skip(line, err)
			continue
		}
		name, id := file.text("path"), cmp.Or(file.text("projectuuid", "projectid"), projectID)
		if m := projectFolder.FindStringSubmatch(name); m != nil {
			id = cmp.Or(id, m[1])
		}
		stem := strings.ReplaceAll(strings.TrimSuffix(path.Base(name), path.Ext(name)), "-", " ")
		n.format, n.line, n.shared.Project, n.shared.Source.Agent = claude, line, r.claudeProject(id), claude
		n.shared.SaidAt = r.moment(file["updatedat"])
		isPerson := strings.Contains("/"+name, "/people/")
		if isPerson {
			stem = cases.Title(language.Und, cases.NoLower).String(stem)
		}
		if uuid.MatchString(strings.TrimSuffix(path.Base(name), path.Ext(name))) || name == "" {
			stem = ""
		}
		n.setTitle(stem)
		if s := &n.shared.Setting; isPerson && graph.NameKey(s.Title) != "" {
			s.Subject.Name, s.Subject.Type = label(s.Title), "person"
		} else {
			s.Profile = id == ""
		}
		r.rememberNote(n, nil)
	}
}

// claudeProject returns a project's name if the import has it, and else its id.
func (r *reader) claudeProject(id string) string {
	if id == "" {
		return ""
	}
	if r.claudeProjects == nil {
		r.claudeProjects = map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(r.files)) {
			if claudeProjectFile.MatchString(name) {
				r.eachObject(r.files[name], func(o object) { r.claudeProjects[o.text("uuid")] = o.text("name") })
			}
		}
	}
	if r.claudeProjects[id] == "" && uuid.MatchString(id) {
		r.notice("has memories of projects whose names are not in this import, so their ids stand in; for the names, import it in one folder with projects-000.zip")
	}
	return label(cmp.Or(r.claudeProjects[id], id))
}
