package audience

import (
	"cmp"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// Rejections hold the claims of rejected proposals, under the proposals' ids.
const Rejections graph.ItemKind[[]restate.Claim] = graph.RejectedKind

// A restriction is a memory or a proposal whose words some readers are not shown.
type restriction struct {
	id     string
	claims []restate.Claim
	turn   string // the one that it came from
	// toldAt is when an agent wrote it, naming no turn. What prompted that was said about then.
	toldAt time.Time
	Labels

	waits     bool // it is a proposal
	rejected  bool
	retired   bool
	expiresAt time.Time

	keys []restate.Key // those that it is listed under
}

func restrictionOf(m graph.Memory) restriction {
	r := restriction{id: m.ID, turn: m.Source.Turn, Labels: LabelsOf(m)}
	if m.Source.Kind == graph.FromAgent && r.turn == "" {
		r.toldAt = m.SaidAt
	}
	return r
}

// promptedWithin is how long before an agent's write the prompt for it may have come, and
// how long after it the reply.
const promptedWithin = 10 * time.Minute

// An agent puts what it was told in its own words, so such a turn is taken to be this much
// nearer in meaning than it seems.
const benefitOfDoubt = 0.15

// LeastSimilarity is the least at which a turn with none of a concealed memory's words may be withheld with it.
const LeastSimilarity = restate.NearInMeaning - benefitOfDoubt

// against returns how a turn is to be matched with the restriction.
func (x *restriction) against(t graph.Turn, similarity Similarity, conceals bool, answered []*restriction) match {
	m := match{claims: x.claims, similarity: similarity(t.ID, x.id), conceals: conceals, source: x.turn != "" && x.turn == t.ID, reply: slices.Contains(answered, x)}
	if m.similarity > 0 && !x.toldAt.IsZero() && t.SaidAt.Sub(x.toldAt).Abs() <= promptedWithin {
		m.similarity += benefitOfDoubt
	}
	return m
}

// ground says why the restriction holds for a reader of words that were said in a project.
func (x *restriction) ground(r Reader, project string) Ground {
	expired := !x.expiresAt.IsZero() && !x.expiresAt.After(r.now)
	switch {
	case !r.Everywhere().Sees("", x.PrivateTo):
		return Private
	case r.Purpose == Browsing:
		return ""
	case x.Sensitive:
		return Sensitive
	case x.rejected:
		return Rejected
	// What one project has given up may still hold in another.
	case r.Purpose >= Continuing && (x.retired || expired) && (x.Project == "" || x.Project == cmp.Or(project, r.Project)):
		return Retired
	}
	return ""
}

// An Index finds the restrictions that a sentence may fall under. Its zero value is
// empty. It holds hashes of words and no text, and may be read by many goroutines while
// none changes it.
type Index struct {
	byID       map[string][]*restriction
	byKey      map[restate.Key][]*restriction
	byTurn     map[string][]*restriction
	concealing map[string]*restriction // the sensitive and the private ones, by id
}

// PutMemory takes in a memory's versions, oldest first. A wording that the owner has
// corrected counts as retired.
func (x *Index) PutMemory(read *restate.Tokenizer, versions []graph.Memory) {
	m := versions[len(versions)-1]
	x.Drop(m.ID)
	if IsNote(m) || m.Source.Kind == graph.FromToolError && !m.Sensitive {
		return // these copy what was said or done, and put nothing off limits
	}
	if len(versions) == 1 && !m.Sensitive && m.PrivateTo == "" && m.Lifecycle == graph.Active && m.ExpiresAt.IsZero() {
		return // as nearly all are
	}
	current := restrictionOf(m)
	if current.retired = m.Lifecycle != graph.Active; !m.Pinned {
		current.expiresAt = m.ExpiresAt
	}
	former := restriction{id: m.ID, Labels: current.Labels, retired: true}
	for _, wording := range wordings(versions)[1:] {
		former.claims = append(former.claims, read.Claims(wording)...)
	}
	if len(former.claims) > 0 {
		x.add(&former)
	}
	if m.Sensitive || m.PrivateTo != "" || current.retired || !current.expiresAt.IsZero() {
		current.claims = read.Claims(m.Content)
		x.add(&current)
	}
}

// wordings returns the different contents of a memory's versions, newest first.
func wordings(versions []graph.Memory) (contents []string) {
	for _, v := range slices.Backward(versions) {
		if !slices.Contains(contents, v.Content) {
			contents = append(contents, v.Content)
		}
	}
	return contents
}

// PutProposal takes in a proposal that waits. One from a turn that the user asked to have kept
// private withholds its words, as the memory will. One that has been replaced may.
func (x *Index) PutProposal(read *restate.Tokenizer, p Proposal) {
	sensitive := p.Sensitive && p.Source.Turn != ""
	replaced := slices.ContainsFunc(p.Clashes, func(c graph.Clash) bool { return c.Replaces && c.Older == p.ID })
	if x.Drop(p.ID); sensitive || replaced {
		x.add(&restriction{id: p.ID, turn: p.Source.Turn, claims: read.Claims(p.Content), waits: true, Labels: Labels{Project: p.Project, Sensitive: sensitive}})
	}
}

// PutRejection takes in the claims of a rejected proposal.
func (x *Index) PutRejection(id string, claims []restate.Claim) {
	x.Drop(id)
	x.add(&restriction{id: id, claims: claims, rejected: true})
}

func (x *Index) add(r *restriction) {
	if x.byID == nil {
		x.byID, x.byKey, x.byTurn, x.concealing = map[string][]*restriction{}, map[restate.Key][]*restriction{}, map[string][]*restriction{}, map[string]*restriction{}
	}
	conceals := r.Sensitive || r.PrivateTo != ""
	for _, c := range r.claims {
		r.keys = append(r.keys, x.keysOf(c, conceals)...)
	}
	slices.Sort(r.keys)
	r.keys = slices.Compact(r.keys)
	for _, key := range r.keys {
		x.byKey[key] = append(x.byKey[key], r)
	}
	if x.byID[r.id] = append(x.byID[r.id], r); r.turn != "" {
		x.byTurn[r.turn] = append(x.byTurn[r.turn], r)
	}
	if conceals {
		x.concealing[r.id] = r
	}
}

// keysOf returns all of a claim's keys, or just enough that a sentence with none of them
// cannot resemble it by its words. Taking the least used keeps every list short.
func (x *Index) keysOf(c restate.Claim, all bool) (keys []restate.Key) {
	shares := map[restate.Key]float32{}
	for key, share := range c.Keys {
		keys, shares[key] = append(keys, key), share
	}
	if all {
		return keys
	}
	slices.SortStableFunc(keys, func(a, b restate.Key) int {
		return cmp.Or(cmp.Compare(len(x.byKey[a])/shortList, len(x.byKey[b])/shortList), cmp.Compare(shares[b], shares[a]))
	})
	left := float32(1)
	for i, key := range keys {
		if left < restate.LeastShare && len(x.byKey[key]) >= shortList {
			return keys[:i]
		}
		left -= shares[key]
	}
	return keys
}

// shortList is how many restrictions may share a key at no cost worth avoiding.
const shortList = 16

// Drop removes what was put under an id.
func (x *Index) Drop(id string) {
	for _, r := range x.byID[id] {
		for _, key := range r.keys {
			unlist(x.byKey, key, r)
		}
		unlist(x.byTurn, r.turn, r)
	}
	delete(x.byID, id)
	delete(x.concealing, id)
}

func unlist[K comparable](lists map[K][]*restriction, key K, r *restriction) {
	if rest := slices.DeleteFunc(lists[key], func(other *restriction) bool { return other == r }); len(rest) > 0 {
		lists[key] = rest
	} else {
		delete(lists, key)
	}
}

// Len counts the memories and proposals in the index.
func (x *Index) Len() int { return len(x.byID) }

// Conceals reports whether any memory is sensitive or private.
func (x *Index) Conceals() bool { return len(x.concealing) > 0 }

// candidates returns the restrictions that share a key with some sentences, or came from a turn.
func (x *Index) candidates(sentences []restate.Sentence, turn string) []*restriction {
	found, seen := slices.Clone(x.byTurn[turn]), map[*restriction]bool{}
	for _, r := range found {
		seen[r] = true
	}
	for _, s := range sentences {
		for key := range s.Keys {
			for _, r := range x.byKey[key] {
				if !seen[r] {
					found, seen[r] = append(found, r), true
				}
			}
		}
	}
	return found
}

// candidatesFor also returns the concealed memories that a turn is near to in meaning.
func (x *Index) candidatesFor(turn graph.Turn, t text, similarity Similarity) []*restriction {
	found := x.candidates(t.sentences, turn.ID)
	for _, r := range x.concealing {
		if r.against(turn, similarity, true, nil).similarity >= restate.NearInMeaning && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	return found
}

// ShowsInContext reports whether a memory that is not marked sensitive may be in a context.
// It may not if it has an identity number or a door code and was never edited, or if it
// surely states a memory that has since been marked.
func (x *Index) ShowsInContext(m graph.Memory) bool {
	if m.Version == 1 && len(secrets.FindSensitive(m.Content)) > 0 {
		return false
	}
	if !x.Conceals() {
		return true
	}
	t := readText(new(restate.Tokenizer), m.Content, false)
	return !slices.ContainsFunc(x.candidates(t.sentences, ""), func(other *restriction) bool {
		return other.Sensitive && other.id != m.ID && slices.Contains(t.likenesses(other.claims, 0), restate.States)
	})
}

// RestatesSensitive reports whether a text says what a sensitive memory does, in any
// project. similarity gives that of the text and a memory, or 0.
func (x *Index) RestatesSensitive(content string, similarity func(memory string) float32) bool {
	// With no word in common, meaning alone must be sure.
	const paraphrase = 0.75
	t := readText(new(restate.Tokenizer), content, false)
	for _, r := range x.candidates(t.sentences, "") {
		if r.Sensitive && slices.Max(t.likenesses(r.claims, similarity(r.id))) >= restate.Resembles {
			return true
		}
	}
	for id, r := range x.concealing {
		if r.Sensitive && similarity(id) >= paraphrase {
			return true
		}
	}
	return false
}
