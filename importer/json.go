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
	chatLog         = "chat"
	slack           = "slack"
	telegram        = "telegram"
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
	case o.has("chatmessages", "conversationsmemory", "projectmemories", "memoryfiles"):
		return claude
	case o.has("sessionid", "uuid") && o.has("message", "parentuuid", "operation") && kind != "", o.has("leafuuid"), o.has("sessionid") && o.has("customtitle", "aititle"):
		return claudeCode
	case o.isEntity() || o.isRelation():
		return referenceServer
	case o.text("memory") != "":
		return mem0
	case o.text("content") != "" && o.has("state") && o.has("app", "appid", "appname"):
		return openMemory
	case o.isSlackMessage():
		return slack
	case o.isTelegram():
		return telegram
	case o.isMessage() || o.messages() != nil:
		return chatLog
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
	page   bool              // it is one page of a longer list
	total  int               // of that list, if the file says
	fault  error             // the first, if no record has a format
	empty  bool
}

func (r *reader) surveyJSON() (*jsonFile, error) {
	f := &jsonFile{survey: r.survey(), types: map[string]string{}, names: map[string]string{}, empty: true}
	strangers := 0
	err := r.open(false, func(text io.Reader) error {
		return scan(text, func(line int, raw []byte, problem error) bool {
			o, err := objectOf(raw)
			if problem == nil {
				problem = err
			}
			if problem != nil && !errors.Is(problem, errNotObject) && f.fault == nil {
				f.fault = fmt.Errorf("line %d %w", line, problem)
			}
			format := o.format()
			f.format, f.empty = cmp.Or(f.format, format), f.empty && problem == nil && o.isHusk()
			switch format {
			case chatGPT, claude, claudeCode, chatLog, slack, telegram:
				return false
			case referenceServer:
				f.seeEntities(o)
			case "":
				f.seeNames(o)
				f.seePaging(o)
				if isClaudeManifest(o, raw) {
					f.fault, f.empty = errManifest, false
				}
				strangers++
			default:
				f.see(f.recordOf(format, o, raw))
			}
			return f.format != "" || strangers < mostStrangers
		})
	})
	if f.format != "" || f.empty && err == nil {
		return f, r.checkUsers(f.survey)
	}
	if err != nil {
		return f, err
	}
	return f, cmp.Or(f.fault, errUnknown)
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

func (r *reader) readJSON() error {
	f, err := r.surveyJSON()
	if err != nil {
		return err
	}
	r.warnIfPartial(f)
	var chats chats
	defer r.endChats(&chats)
	return r.open(true, func(text io.Reader) error {
		return scan(text, func(line int, raw []byte, problem error) bool {
			if problem == nil {
				problem = r.jsonRecord(f, line, raw, &chats)
			}
			if problem != nil && r.failure == nil {
				r.skip(line, problem)
			}
			return r.failure == nil
		})
	})
}

func (r *reader) jsonRecord(f *jsonFile, line int, raw []byte, chats *chats) error {
	o, err := objectOf(raw)
	if err != nil {
		return err
	}
	format := o.format()
	switch {
	case f.format == claudeCode:
		return r.transcriptLine(line, o, chats)
	case format == "" && o.isHusk():
		r.endChats(chats) // its list may have been a conversation
		return nil
	case format == "", f.format == slack, f.format == chatLog && format == plainJSON:
		format = f.format // whose reader says what it lacks
	}
	switch format {
	case chatGPT:
		return r.chatGPT(line, o)
	case claude:
		return r.claude(line, o)
	case claudeCode:
		return r.transcriptLine(line, o, chats)
	case referenceServer:
		return r.referenceServer(line, o, f)
	case slack:
		r.slackMessage(line, o, chats)
	case telegram:
		r.telegram(line, o)
	case chatLog:
		return r.chatRecord(line, o, chats)
	default:
		r.record(format, line, f.recordOf(format, o, raw), f.survey)
	}
	return nil
}
