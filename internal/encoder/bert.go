package encoder

import (
	"context"
	"math"
	"sync"
)

// A bert is the network without a head: it gives a vector for each token. Its
// weights never change once loaded.
type bert struct {
	hidden, heads int

	words, positions, segments []float32 // tables, with hidden values a row
	norm                       layerNorm
	layers                     []layer

	passes sync.Pool // of *pass
}

type layer struct {
	query, key, value, merge  linear
	expand, reduce            linear
	attentionNorm, outputNorm layerNorm
}

type layerNorm struct {
	gain, bias []float32
	epsilon    float32
}

// A pass is the working memory of one call of forward.
type pass struct {
	kernel

	// These have a row for each token of the batch.
	states, query, key, value, attended, expanded, update matrix

	// These serve one head of one sequence at a time.
	scores, mixed matrix
	operand       linear
}

// forward runs a batch of token sequences, and calls head with the token vectors
// of each in turn. They are valid only during that call.
//
// Sequences are stacked without padding. Attention stays inside a sequence and
// every other step inside a row, so a result does not depend on its batch.
func (b *bert) forward(ctx context.Context, k kernel, batch [][]int32, head func(states matrix)) error {
	if len(batch) == 0 {
		return nil
	}
	p, ok := b.passes.Get().(*pass)
	if !ok {
		p = new(pass)
	}
	defer b.passes.Put(p)
	p.kernel = k

	b.lookUp(p, batch)
	for i := range b.layers {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.attend(&b.layers[i], b.heads, batch)
		p.feedForward(&b.layers[i])
	}
	first := 0
	for _, ids := range batch {
		head(p.states.view(first, len(ids), 0, b.hidden))
		first += len(ids)
	}
	return nil
}

// lookUp starts each token's state from its word, position and segment.
func (b *bert) lookUp(p *pass, batch [][]int32) {
	tokens := 0
	for _, ids := range batch {
		tokens += len(ids)
	}
	p.states.reshape(tokens, b.hidden)
	row := 0
	for _, ids := range batch {
		for position, id := range ids {
			state, word := p.states.row(row), b.words[int(id)*b.hidden:]
			for j, x := range b.segments[:b.hidden] {
				state[j] = word[j] + x
			}
			p.addNorm(state, b.positions[position*b.hidden:][:b.hidden], &b.norm)
			row++
		}
	}
}

func (p *pass) attend(l *layer, heads int, batch [][]int32) {
	p.apply(&p.query, p.states, &l.query)
	p.apply(&p.key, p.states, &l.key)
	p.apply(&p.value, p.states, &l.value)
	p.attended.reshape(p.states.rows, p.states.cols)
	first, size := 0, p.states.cols/heads
	for _, ids := range batch {
		for head := range heads {
			p.attendHead(first, len(ids), head*size, size)
		}
		first += len(ids)
	}
	p.addToStates(p.attended, &l.merge, &l.attentionNorm)
}

// attendHead computes softmax(Q·Kᵀ/√size)·V for one block of rows and columns.
func (p *pass) attendHead(first, tokens, col, size int) {
	p.operand.packTransposed(p.key.view(first, tokens, col, size))
	p.apply(&p.scores, p.query.view(first, tokens, col, size), &p.operand)

	scale := float32(1 / math.Sqrt(float64(size)))
	for i := range tokens {
		// Scores of minus infinity fill the last register, and get no weight.
		row := p.scores.row(i)[:roundUp(tokens, lanes)]
		for j := tokens; j < len(row); j++ {
			row[j] = float32(math.Inf(-1))
		}
		p.softmax(row, scale)
	}

	p.operand.pack(p.value.view(first, tokens, col, size))
	p.apply(&p.mixed, p.scores, &p.operand)
	for i := range tokens {
		copy(p.attended.row(first + i)[col:], p.mixed.row(i))
	}
}

func (p *pass) feedForward(l *layer) {
	p.apply(&p.expanded, p.states, &l.expand)
	for i := range p.expanded.rows {
		p.gelu(p.expanded.row(i))
	}
	p.addToStates(p.expanded, &l.reduce, &l.outputNorm)
}

// addToStates is the residual connection: states = norm(states + l(x)).
func (p *pass) addToStates(x matrix, l *linear, norm *layerNorm) {
	p.apply(&p.update, x, l)
	for i := range p.states.rows {
		p.addNorm(p.states.row(i), p.update.row(i), norm)
	}
}
