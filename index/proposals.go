package index

import (
	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A Proposal is as much of a stored one as quoting needs. Package learn writes them.
type Proposal struct {
	audience.Proposal
	Action    graph.Action `json:"action"`
	Target    string       `json:"target"`
	Requested bool         `json:"requested"`

	Relations []graph.StatedRelation `json:"relations"`
}

const (
	// Proposals are the stored proposals, as far as quoting needs them.
	Proposals       graph.ItemKind[Proposal]     = graph.ProposalKind
	proposalVectors graph.ItemKind[graph.Vector] = graph.ProposalVectorKind
)

type proposalEntry struct {
	ID, Turn, Project string // all empty once it is decided
	Quoting           graph.Quoting
	Requested         bool
	clashes           []graph.Clash
}

func (c *Catalog) putProposal(p Proposal) {
	if _, known := c.Proposals[p.ID]; !known { // its content never changes
		c.Proposals[p.ID] = c.ProposalTexts.Add(c.stems.Of(p.Content), corpus.ShortDigest(graph.Digest(p.Content)))
		c.ProposalOf = append(c.ProposalOf, proposalEntry{})
	}
	if !p.Action.StatesFact() {
		p.Quoting = graph.Unquoted
	}
	c.Restricted.PutProposal(&c.tokenizer, p.Proposal)
	d := c.Proposals[p.ID]
	if p.Action == graph.ActionUpdate && p.Source.Turn != "" { // it was said in place of a memory
		p.Clashes = append(p.Clashes, graph.Clash{Older: p.Target, Newer: p.ID, Replaces: true})
	}
	c.unlistClashes(c.ProposalOf[d])
	c.ProposalOf[d] = proposalEntry{p.ID, p.Source.Turn, intern(p.Project), intern(p.Quoting), p.Requested, p.Clashes}
	c.listClashes(c.ProposalOf[d])
	if c.dropProposedEdges(p.ID); p.Action.StatesFact() {
		c.putProposedEdges(p.ID, p.Relations)
	}
	c.ProposalTexts.SetTimes(d, graph.At(p.SaidAt), graph.Interval{})
}

func (c *Catalog) dropProposal(id string) {
	if d, known := c.Proposals[id]; known {
		delete(c.Proposals, id)
		c.dropProposedEdges(id)
		c.unlistClashes(c.ProposalOf[d])
		c.ProposalOf[d] = proposalEntry{}
		c.ProposalTexts.Remove(d)
	}
}

// followProposal reads what is now kept under a proposal's id: the proposal, or its rejection.
func (c *Catalog) followProposal(r graph.Reader, id string) error {
	p, waits, err := Proposals.Get(r, id)
	if err != nil {
		return err
	}
	if waits {
		c.putProposal(p)
		return c.readVectors(r, id)
	}
	c.dropProposal(id)
	claims, rejected, err := audience.Rejections.Get(r, id)
	if c.Restricted.Drop(id); rejected {
		c.Restricted.PutRejection(id, claims)
	}
	return err
}

func (c *Catalog) loadProposals(r graph.Reader) error {
	if err := graph.Each(Proposals.All(r), noError(c.putProposal)); err != nil {
		return err
	}
	return audience.Rejections.Each(r, func(id string, claims []restate.Claim) { c.Restricted.PutRejection(id, claims) })
}
