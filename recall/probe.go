package recall

import (
	"cmp"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/internal/vec"
)

// BM25's constants. Memories and turns are short, and a longer one says more,
// so length counts for less than the usual 0.75.
const (
	saturation   = 0.9
	lengthEffect = 0.3
)

// rarity is BM25's weight for a term that some of all documents hold.
func rarity(some, all int) float32 {
	return float32(math.Log(1 + (float64(all-some)+0.5)/(float64(some)+0.5)))
}

// presence is BM25's weight for a term's count in a text, scaled so that once
// in a text of average length is 1.
func presence(count, length, average float32) float32 {
	return count * (saturation + 1) / (count + saturation*(1-lengthEffect+lengthEffect*length/max(average, 1)))
}

// A probe compares a corpus's documents with one query.
type probe struct {
	*corpus
	vector   *vec.Query // nil if there is none
	baseline float32
	terms    []askedTerm
	average  float32 // a document's length
}

// An askedTerm has a share of its query's weight. A term that no document holds
// counts as much as the rarest could.
type askedTerm struct {
	postings []posting // dead ones too
	share    float32
}

func (c *corpus) probe(vector []float32, baseline float32, terms []string) *probe {
	p := &probe{corpus: c, baseline: baseline, average: float32(c.length) / float32(max(c.live, 1))}
	if vector != nil {
		p.vector = vec.NewQuery(vector)
	}
	var sum float32
	for _, term := range terms {
		list := c.postingsOf(term)
		share := rarity(max(c.living(list), 1), max(c.live, 1))
		p.terms, sum = append(p.terms, askedTerm{list, share}), sum+share
	}
	for i := range p.terms {
		p.terms[i].share /= sum
	}
	return p
}

// meaning says how alike a document and the query are, from 0 for unrelated texts
// to 1 for the same. With no vector it is 0.
func (p *probe) meaning(d doc) float32 {
	if p.vector == nil {
		return 0
	}
	return max(0, (p.vectors.Dot(p.vector, int(d))-p.baseline)/(1-p.baseline))
}

func (p *probe) presence(in posting) float32 {
	return presence(float32(in.count), float32(in.length), p.average)
}

// keywords is a document's BM25 score, scaled so that a text of average length that
// holds every term once has 1.
func (p *probe) keywords(d doc) (score float32) {
	for _, term := range p.terms {
		if i, held := find(term.postings, d); held {
			score += term.share * p.presence(term.postings[i])
		}
	}
	return score
}

// negligible is a share of the keywords that moves a score by less than a sketch's error.
const negligible = 0.05

// withoutCommon returns the probe less the terms that have long postings and
// together a negligible share, and the most that those can add to a document's keywords.
func (p *probe) withoutCommon() (_ *probe, most float32) {
	rest, share := *p, float32(0)
	rest.terms = slices.SortedFunc(slices.Values(p.terms), func(a, b askedTerm) int { return cmp.Compare(a.share, b.share) })
	for len(rest.terms) > 0 && len(rest.terms[0].postings) > len(p.docs)/16 && share+rest.terms[0].share <= negligible {
		share, rest.terms = share+rest.terms[0].share, rest.terms[1:]
	}
	return &rest, share * (saturation + 1)
}

// leadByKeywords adds each document's keywords, at a weight, to its lead.
func (p *probe) leadByKeywords(l leads, weight float32) {
	for _, term := range p.terms {
		var once [64]uint16 // by length, for a term that a text holds once, as most do
		for _, in := range term.postings {
			if in.count > 1 || int(in.length) >= len(once) {
				l.add(in.doc, steps(weight*term.share*p.presence(in)))
				continue
			}
			if once[in.length] == 0 {
				once[in.length] = steps(weight * term.share * p.presence(in))
			}
			l.add(in.doc, once[in.length])
		}
	}
}
