package conversation

import (
	"slices"
	"sync"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// The bounds on what privateWords holds.
const (
	mostPrivateConversations = 256
	mostPrivateClaims        = 256 // in each
)

// privateWords keeps, in RAM only, the claims of what was said inside <private> tags in
// recent conversations, so that a reply which repeats it is not stored either.
type privateWords struct {
	mu     sync.Mutex
	recent []privateConversation // the one used longest ago is first
}

type privateConversation struct {
	user, conversation string
	claims             []restate.Claim
}

func (p *privateWords) find(user, conversation string) int {
	return slices.IndexFunc(p.recent, func(t privateConversation) bool { return t.user == user && t.conversation == conversation })
}

// record takes in the private parts of a message, if it has any.
func (p *privateWords) record(user, conversation, message string) {
	_, parts := language.CutPrivate(message, "")
	if len(parts) == 0 {
		return
	}
	talk, read := privateConversation{user: user, conversation: conversation}, restate.Tokenizer{}
	for _, part := range parts[:min(len(parts), mostPrivateClaims)] {
		talk.claims = append(talk.claims, read.Claims(part)...)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := p.find(user, conversation); i >= 0 {
		talk.claims, p.recent = append(talk.claims, p.recent[i].claims...), slices.Delete(p.recent, i, i+1)
	}
	talk.claims = talk.claims[:min(len(talk.claims), mostPrivateClaims)]
	if p.recent = append(p.recent, talk); len(p.recent) > mostPrivateConversations {
		p.recent = slices.Delete(p.recent, 0, 1)
	}
}

// redact puts a mark in place of each sentence of a reply that hints at its conversation's private text.
func (p *privateWords) redact(user, conversation string, role graph.Role, reply string) string {
	var claims []restate.Claim
	p.mu.Lock()
	if i := p.find(user, conversation); i >= 0 && role != graph.RoleUser {
		claims = p.recent[i].claims
	}
	p.mu.Unlock()
	if len(claims) == 0 {
		return reply
	}
	var kept []byte
	from, read := 0, restate.Tokenizer{}
	for _, span := range sentence.Split(reply) {
		if restate.Compare(claims, read.Read(span.Of(reply), true), 0) >= restate.Hints {
			kept, from = append(append(kept, reply[from:span.Start]...), language.PrivateMark...), span.End
		}
	}
	return string(kept) + reply[from:]
}
