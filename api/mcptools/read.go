package mcptools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

type found struct {
	Memories []brief  `json:"memories"`
	Quotes   []quote  `json:"quotes,omitempty" jsonschema_description:"Dated, unconfirmed words from past conversations, oldest first. A later one may correct an earlier one."`
	Next     string   `json:"next_cursor,omitempty"`
	Notices  []string `json:"notices,omitempty"`
}

type quote struct {
	Text    string     `json:"text"`
	Role    graph.Role `json:"role"`
	Speaker string     `json:"speaker,omitempty"`
	SaidAt  time.Time  `json:"said_at"`
}

func search(ctx context.Context, v visit, args fields) (found, error) {
	cursor := args.take("cursor")
	args["reinforce"], args["quotes"], args["mode"] = cursor == "", cursor == "", cmp.Or(args.text("mode"), "deep")
	results, err := call[recall.Results](ctx, v, "POST /v1/recall", args)
	out := found{Notices: results.Notices}
	for _, r := range results.Results {
		out.Memories = append(out.Memories, briefOf(*r.Memory))
	}
	for _, q := range results.Quotes {
		out.Quotes = append(out.Quotes, quote{q.Text, q.Role, q.Speaker, q.SaidAt})
	}
	out.Memories, out.Next = ranked(out.Memories, func(b brief) string { return b.ID }, cursor, budget-len(encode(out.Quotes)))
	return out, err
}

type turn struct {
	ID           string     `json:"id"`
	Conversation string     `json:"conversation"`
	Role         graph.Role `json:"role"`
	Speaker      string     `json:"speaker,omitempty"`
	Content      string     `json:"content"`
	Truncated    bool       `json:"truncated,omitempty"`
	SaidAt       time.Time  `json:"said_at"`
}

type heard struct {
	Turns   []turn   `json:"turns"`
	Next    string   `json:"next_cursor,omitempty"`
	Notices []string `json:"notices,omitempty"`
}

func searchConversations(ctx context.Context, v visit, args fields) (heard, error) {
	cursor := args.take("cursor")
	args["from"], args["mode"] = "turns", cmp.Or(args.text("mode"), "deep")
	results, err := call[recall.Results](ctx, v, "POST /v1/recall", args)
	out := heard{Notices: results.Notices}
	for _, r := range results.Results {
		t := r.Turn
		content, truncated := cut(t.Content, listedBytes)
		out.Turns = append(out.Turns, turn{t.ID, t.Conversation, t.Role, t.Speaker, content, truncated, t.SaidAt})
	}
	out.Turns, out.Next = ranked(out.Turns, func(t turn) string { return t.ID }, cursor, budget)
	return out, err
}

type link struct {
	From string         `json:"from"`
	Type graph.LinkType `json:"type"`
	To   string         `json:"to"`
}

type reading struct {
	Memory  brief   `json:"memory"`
	Links   []link  `json:"links" jsonschema_description:"At most 20."`
	Lineage []brief `json:"lineage" jsonschema_description:"The latest statements of the same fact, oldest first."`
	Next    string  `json:"next_cursor,omitempty" jsonschema_description:"For the rest of a long text."`
}

func readMemory(ctx context.Context, v visit, args fields) (reading, error) {
	m, err := v.find(ctx, args, "id")
	if err != nil {
		return reading{}, err
	}
	offset, err := strconv.Atoi(cmp.Or(args.text("cursor"), "0"))
	if err != nil || offset < 0 || offset > len(m.Content) {
		return reading{}, errors.New("cursor: must be the next_cursor of an earlier answer for this memory")
	}
	out := reading{Memory: briefOf(m), Links: []link{}}
	if out.Memory.Content, out.Memory.Truncated = cut(m.Content[offset:], budget/2); out.Memory.Truncated {
		out.Next = strconv.Itoa(offset + len(out.Memory.Content))
	}
	for _, l := range first(m.Links, 20) {
		out.Links = append(out.Links, link{l.From, l.Type, l.To})
	}
	history, err := call[browse.Memories](ctx, v, "GET /v1/memories/{id}/history", fields{"id": m.ID})
	for _, other := range slices.Backward(history.Memories) {
		if b := briefOf(other); v.Scope.Sees(other.Project, "") {
			b.Content, b.Truncated = cut(other.Content, listedBytes/4)
			out.Lineage = append(out.Lineage, b)
		}
	}
	out.Lineage = fitting(out.Lineage, budget/3)
	slices.Reverse(out.Lineage)
	return out, err
}

type block struct {
	Text    string   `json:"text"`
	Notices []string `json:"notices,omitempty"`
}

func (b block) words() string { return cmp.Or(b.Text, string(encode(b))) }

func getContext(ctx context.Context, v visit, args fields) (block, error) {
	b, err := call[block](ctx, v, "POST /v1/context", args)
	if args["max_chars"] == nil && len([]rune(b.Text)) > budget { // the setting allows more
		args["max_chars"], args["preview"] = budget, true
		return call[block](ctx, v, "POST /v1/context", args)
	}
	return b, err
}
