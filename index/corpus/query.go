package corpus

import (
	"cmp"
	"math"
	"slices"

	"github.com/hyphel-memory/hyphel/internal/vec"
)

// BM25's constants. Memories and turns are short, and a longer one says more,
// so length counts for less than the usual 0.75.
const (
	bm25K1 = 0.9
	bm25B  = 0.3
)

// IDF is BM25's weight for a term that some of all documents hold.
func IDF(some, all int) float32 {
	return float32(math.Log(1 + (float64(all-some)+0.5)/(float64(some)+0.5)))
}

// TermFrequencyWeight is BM25's weight for a term's count in a text, scaled so that once
// in a text of average length is 1.
func TermFrequencyWeight(count, length, average float32) float32 {
	return count * (bm25K1 + 1) / (count + bm25K1*(1-bm25B+bm25B*length/max(average, 1)))
}

// A Query compares a corpus's documents with one query.
type Query struct {
	*Corpus
	Vector   *vec.Query // nil if there is none
	baseline float32
	Terms    []QueryTerm
	average  float32 // a document's length
}

// A QueryTerm has a share of its query's weight. A term that no document holds
// counts as much as the rarest could.
type QueryTerm struct {
	Postings []Posting // dead ones too
	Share    float32
}

// Query prepares a search for some terms and a vector, which may be nil. baseline is the
// cosine of unrelated texts.
func (c *Corpus) Query(vector []float32, baseline float32, terms []string) *Query {
	p := &Query{Corpus: c, baseline: baseline, average: float32(c.Length) / float32(max(c.Live, 1))}
	if vector != nil {
		p.Vector = vec.NewQuery(vector)
	}
	var sum float32
	for _, term := range terms {
		list := c.PostingsOf(term)
		share := IDF(max(c.countLive(list), 1), max(c.Live, 1))
		p.Terms, sum = append(p.Terms, QueryTerm{list, share}), sum+share
	}
	for i := range p.Terms {
		p.Terms[i].Share /= sum
	}
	return p
}

// Similarity says how alike a document and the query are, from 0 for unrelated texts
// to 1 for the same. With no vector it is 0.
func (p *Query) Similarity(d Doc) float32 {
	if p.Vector == nil {
		return 0
	}
	return max(0, (p.Vectors.Dot(p.Vector, int(d))-p.baseline)/(1-p.baseline))
}

// PostingWeight is BM25's term frequency weight for one posting.
func (p *Query) PostingWeight(in Posting) float32 {
	return TermFrequencyWeight(float32(in.Count), float32(in.length), p.average)
}

// BM25 is a document's BM25 score, scaled so that a text of average length that
// holds every term once has 1.
func (p *Query) BM25(d Doc) (score float32) {
	for _, term := range p.Terms {
		if i, held := find(term.Postings, d); held {
			score += term.Share * p.PostingWeight(term.Postings[i])
		}
	}
	return score
}

// negligible is a share of the keywords that moves a score by less than a sketch's error.
const negligible = 0.05

// WithoutCommonTerms returns the query less the terms that have long postings and
// together a negligible share, and the most that those can add to a document's keywords.
func (p *Query) WithoutCommonTerms() (_ *Query, most float32) {
	rest, share := *p, float32(0)
	rest.Terms = slices.SortedFunc(slices.Values(p.Terms), func(a, b QueryTerm) int { return cmp.Compare(a.Share, b.Share) })
	for len(rest.Terms) > 0 && len(rest.Terms[0].Postings) > len(p.Docs)/16 && share+rest.Terms[0].Share <= negligible {
		share, rest.Terms = share+rest.Terms[0].Share, rest.Terms[1:]
	}
	return &rest, share * (bm25K1 + 1)
}

// AddKeywordBounds adds each document's keywords, at a weight, to its bound.
func (p *Query) AddKeywordBounds(l Bounds, weight float32) {
	for _, term := range p.Terms {
		var once [64]uint16 // by length, for a term that a text holds once, as most do
		for _, in := range term.Postings {
			if in.Count > 1 || int(in.length) >= len(once) {
				l.Add(in.Doc, Quantize(weight*term.Share*p.PostingWeight(in)))
				continue
			}
			if once[in.length] == 0 {
				once[in.length] = Quantize(weight * term.Share * p.PostingWeight(in))
			}
			l.Add(in.Doc, once[in.length])
		}
	}
}
