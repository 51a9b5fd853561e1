package graph

// A Clash records that newer words change older ones, where at least one of the two is a proposal
// that waits. It retires nothing. It is kept in the older if that is a proposal, and else in the newer.
type Clash struct {
	Older    string `json:"older" jsonschema_description:"A memory or a proposal."`
	Newer    string `json:"newer"`
	Replaces bool   `json:"replaces,omitempty" jsonschema_description:"The newer clearly ends the older. Otherwise it casts doubt on it."`
	Reason   string `json:"reason"`
	Version  int    `json:"version,omitempty" jsonschema_description:"The version of the one that is a memory. The clash lapses if its text is edited."`
}
