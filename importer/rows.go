package importer

import (
	"slices"
	"strings"
	"unicode"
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
	subjectKeys = strings.Fields("name fullname person contact who customer client patient employee member entity subject about")
	// technicalKeys say nothing of what a record states. Nor does a key that ends in "id" or "ids".
	technicalKeys = strings.Fields("hash score embedding vector version index key slug permalink modified updated lastmodified datemodified deletedat archivedat " +
		"replacedby supersededby cssclass cssclasses publish draft layout banner icon cover kanbanplugin")
	dateKeys  = slices.Concat(saidKeys, dueKeys, expiryKeys)
	knownKeys = slices.Concat(contentKeys, dateKeys, authorKeys, agentKeys, tagKeys, stateKeys, otherKeys)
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
