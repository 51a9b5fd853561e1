package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/item"
)

type chatGPTNode struct {
	Parent  string
	Message struct {
		Author     struct{ Role string }
		CreateTime json.RawMessage `json:"create_time"`
		Recipient  string
		Content    struct {
			Type         string `json:"content_type"`
			Parts        json.RawMessage
			Text         string
			Profile      string `json:"user_profile"`
			Instructions string `json:"user_instructions"`
		}
		Metadata struct {
			Hidden bool `json:"is_visually_hidden_from_conversation"`
			Own    struct {
				Profile      string `json:"about_user_message"`
				Instructions string `json:"about_model_message"`
			} `json:"user_context_message_data"`
		}
	}
}

var (
	// mark matches what ChatGPT shows as a link: to a source, a page or an entity.
	mark = regexp.MustCompile(`\x{e200}[^\x{e200}\x{e201}]*\x{e201}|[\x{e200}-\x{e206}]|【\d+[:†][^】]*】`)
	// framed matches the user's own words inside the prompt that presents them.
	framed = regexp.MustCompile("(?s)^The user provided .*?```(.*)```")
)

func (r *reader) chatGPT(line int, o object) error {
	if o.text("isdonotremember") == "true" {
		r.report.LeftOut++
		return nil
	}
	var nodes map[string]chatGPTNode
	// A field of another type is left empty, and the rest is read.
	if _ = json.Unmarshal(o["mapping"], &nodes); nodes == nil {
		return errors.New("is a conversation with no mapping of its messages")
	}
	parents := make(map[string]string, len(nodes))
	for id, node := range nodes {
		parents[id] = node.Parent
	}
	leaf, start := o.text("currentnode"), r.moment(o["createtime"])
	if _, found := nodes[leaf]; !found {
		leaf = r.newestLeaf(nodes)
	}
	ids := lineTo(leaf, parents)
	if len(ids) == 0 {
		return nil
	}
	c := conversationOf(chatGPT, cmp.Or(o.text("conversationid", "id"), ids[0]+o.text("createtime")+o.text("title")), o.text("title"))
	for _, id := range ids {
		m := nodes[id].Message
		role, said := graph.Role(m.Author.Role), r.moment(m.CreateTime)
		text := cmp.Or(textOf(m.Content.Parts), m.Content.Text)
		switch {
		case m.Content.Type == "user_editable_context":
			r.profile(line, cmp.Or(m.Metadata.Own.Profile, m.Content.Profile), "", cmp.Or(said, start))
			r.profile(line, cmp.Or(m.Metadata.Own.Instructions, m.Content.Instructions), graph.CategoryPreference, cmp.Or(said, start))
		case role != graph.RoleUser && role != graph.RoleAssistant, m.Metadata.Hidden:
		case m.Content.Type == "thoughts" || m.Content.Type == "reasoning_recap":
		case m.Recipient == "" || m.Recipient == "all": // any other is a tool
			if strings.Contains(text, "\xee\x88") || strings.Contains(text, "【") {
				c.AddFormerTurn(role, mark.ReplaceAllString(text, ""), mark.ReplaceAllStringFunc(text, markedWords))
				text = mark.ReplaceAllStringFunc(text, markedWords)
			}
			c.Turns = append(c.Turns, conversation.Utterance{Role: role, Content: text, SaidAt: said})
		}
	}
	r.observe(line, c, start)
	return nil
}

// markedWords returns the words that a mark shows: an entity's name, or a link's label. A citation has none.
func markedWords(marked string) string {
	parts := strings.Split(strings.Trim(marked, "\ue200\ue201"), "\ue202")
	if len(parts) < 2 {
		return ""
	}
	switch kind := parts[0]; {
	case strings.HasSuffix(kind, "entity"):
		if fields := items(json.RawMessage(parts[1])); len(fields) > 1 {
			return scalar(fields[1])
		}
	case kind == "url", kind == "link_title", kind == "video":
		return parts[1]
	}
	return ""
}

func (r *reader) newestLeaf(nodes map[string]chatGPTNode) (leaf string) {
	isParent := map[string]bool{}
	for _, node := range nodes {
		isParent[node.Parent] = true
	}
	var newest time.Time
	for id, node := range nodes {
		if at := r.moment(node.Message.CreateTime); !isParent[id] && cmp.Or(at.Compare(newest), strings.Compare(id, leaf)) > 0 {
			leaf, newest = id, at
		}
	}
	return leaf
}

// profile stores the user's custom instructions, once, though each conversation
// has a copy of them.
func (r *reader) profile(line int, text string, category graph.Category, said time.Time) {
	if m := framed.FindStringSubmatch(text); m != nil {
		text = m[1]
	}
	if key := graph.Digest(text); hasWords(text) && !r.profiles[key] {
		r.profiles[key] = true
		s := learn.Statement{Content: text, Category: category, SaidAt: said, Source: graph.Source{Agent: chatGPT}}
		r.remember(chatGPT, line, intake.ImportedMemory{Statement: s, Setting: item.Setting{Profile: true}, Former: intake.Former{Content: text, SaidAt: said}})
	}
}
