package recall

import (
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A proposal is as much of a stored one as quoting needs. Package learn writes them.
type proposal struct {
	audience.Proposal
	Action    string    `json:"action"`
	SaidAt    time.Time `json:"said_at"`
	Requested bool      `json:"requested"`
}

// statesFact is false for a proposal to archive or amend, whose content describes that change.
func (p proposal) statesFact() bool { return p.Action == "add" || p.Action == "update" }

const (
	proposals       graph.ItemKind[proposal]     = graph.ProposalKind
	proposalVectors graph.ItemKind[graph.Vector] = graph.ProposalVectorKind
)

type proposalEntry struct {
	id, turn, project string // all empty once it is decided
	quoting           graph.Quoting
	requested         bool
}

func (c *catalog) putProposal(p proposal) {
	if _, known := c.proposals[p.ID]; !known { // its content never changes
		c.proposals[p.ID] = c.proposalTexts.add(c.stems.Of(p.Content), shortDigest(graph.Digest(p.Content)))
		c.proposalOf = append(c.proposalOf, proposalEntry{})
	}
	if !p.statesFact() {
		p.Quoting = graph.Unquoted
	}
	d := c.proposals[p.ID]
	c.proposalOf[d] = proposalEntry{p.ID, p.Source.Turn, shared(p.Project), shared(p.Quoting), p.Requested}
	c.proposalTexts.setTimes(d, at(p.SaidAt), interval{})
}

func (c *catalog) dropProposal(id string) {
	if d, known := c.proposals[id]; known {
		delete(c.proposals, id)
		c.proposalOf[d] = proposalEntry{}
		c.proposalTexts.remove(d)
	}
}

// followProposal reads what is now kept under a proposal's id: the proposal, or its rejection.
func (c *catalog) followProposal(r graph.Reader, id string) error {
	p, waits, err := proposals.Get(r, id)
	if err != nil {
		return err
	}
	if waits {
		c.putProposal(p)
		return c.readVectors(r, id)
	}
	c.dropProposal(id)
	claims, rejected, err := audience.Rejections.Get(r, id)
	if c.restricted.Drop(id); rejected {
		c.restricted.PutRejection(id, claims)
	}
	return err
}

func (c *catalog) loadProposals(r graph.Reader) error {
	if err := graph.Each(proposals.All(r), infallible(c.putProposal)); err != nil {
		return err
	}
	return audience.Rejections.Each(r, func(id string, claims []restate.Claim) { c.restricted.PutRejection(id, claims) })
}
