package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The formats that are JSON.
const (
	chatGPT         = "chatgpt"
	claude          = "claude"
	claudeCode      = "claude-code"
	referenceServer = "mcp-memory"
	mem0            = "mem0"
	openMemory      = "openmemory"
	plainJSON       = "json"
)

// mostStrangers is how many records of no known shape may come before the first
// that has one.
const mostStrangers = 1000

// format returns the format that a record is of, or nothing.
func (o object) format() string {
	kind := strings.ToLower(o.text("type"))
	switch {
	case o.has("mapping") && o.has("currentnode", "title", "createtime", "id"):
		return chatGPT
	case o.has("chatmessages", "conversationsmemory", "projectmemories"):
		return claude
	case o.has("sessionid", "uuid") && o.has("message", "parentuuid", "operation") && kind != "", o.has("leafuuid"):
		return claudeCode
	case o.isEntity() || o.isRelation():
		return referenceServer
	case o.text("memory") != "":
		return mem0
	case o.text("content") != "" && o.has("state") && o.has("app", "appid", "appname"):
		return openMemory
	case o.text(contentKeys...) != "":
		return plainJSON
	case slices.ContainsFunc(slices.Concat(items(o["entities"]), items(o["relations"])), isReference):
		return referenceServer
	}
	return ""
}

// A jsonFile is what a first pass finds out about a file.
type jsonFile struct {
	*survey
	format string            // of its first record that has one
	types  map[string]string // of the reference server's entities
	names  map[string]string // of OpenMemory's apps and categories, by id
	fault  error             // the first, if no record has a format
	empty  bool
}

func (r *reader) surveyJSON() (*jsonFile, error) {
	f := &jsonFile{survey: r.survey(), types: map[string]string{}, names: map[string]string{}, empty: true}
	strangers := 0
	err := r.open(false, func(text io.Reader) error {
		return scan(text, func(line int, raw []byte, problem error) bool {
			o, err := objectOf(raw)
			if problem = cmp.Or(problem, err); problem != nil && !errors.Is(problem, errNotObject) && f.fault == nil {
				f.fault = fmt.Errorf("line %d %w", line, problem)
			}
			format := o.format()
			f.format, f.empty = cmp.Or(f.format, format), f.empty && problem == nil && o.isHusk()
			switch format {
			case chatGPT, claude, claudeCode:
				return false
			case referenceServer:
				f.seeEntities(o)
			case "":
				f.seeNames(o)
				strangers++
			default:
				f.see(o.row())
			}
			return f.format != "" || strangers < mostStrangers
		})
	})
	if f.format != "" || f.empty && err == nil {
		return f, r.checkUsers(f.survey)
	}
	return f, cmp.Or(err, f.fault, errUnknown)
}

// isHusk reports whether an object is empty, or only wrapped a list of records.
func (o object) isHusk() bool {
	for _, key := range []string{"results", "memories", "conversations", "data", "items", "records", "entities"} {
		if o.has(key) && len(items(o[key])) == 0 {
			return true
		}
	}
	return len(o) == 0
}

func (f *jsonFile) seeNames(o object) {
	for _, raw := range slices.Concat(items(o["apps"]), items(o["categories"])) {
		if named, err := objectOf(raw); err == nil {
			f.names[named.text("id")] = named.text("name")
		}
	}
}

func (r *reader) readJSON() error {
	f, err := r.surveyJSON()
	if err != nil {
		return err
	}
	if f.format == mem0 && f.rows == 20 {
		r.notice("holds exactly 20 memories, which is what mem0's get_all returns by default; if there are more, export again with a higher limit")
	}
	var session session
	defer r.endSession(&session)
	return r.open(true, func(text io.Reader) error {
		return scan(text, func(line int, raw []byte, problem error) bool {
			if problem == nil {
				problem = r.record(f, line, raw, &session)
			}
			if problem != nil && r.failure == nil {
				r.skip(line, problem)
			}
			return r.failure == nil
		})
	})
}

func (r *reader) record(f *jsonFile, line int, raw []byte, session *session) error {
	o, err := objectOf(raw)
	if err != nil {
		return err
	}
	format := o.format()
	switch {
	case f.format == claudeCode:
		return r.transcriptLine(line, o, session)
	case format == "" && o.isHusk():
		return nil
	case format == "":
		format = f.format // whose reader says what it lacks
	}
	switch format {
	case chatGPT:
		return r.chatGPT(line, o)
	case claude:
		return r.claude(line, o)
	case claudeCode:
		return r.transcriptLine(line, o, session)
	case referenceServer:
		return r.referenceServer(line, o, f)
	}
	w := o.row()
	if name := f.names[o.text("appid")]; name != "" {
		w.add("app", name)
	}
	for _, id := range w["categoryids"] {
		w.add("categories", f.names[id])
	}
	r.row(format, line, w, f.survey)
	return nil
}
