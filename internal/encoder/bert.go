package encoder

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
)

// A bert is the network without a head: it gives a vector for each token. Its
// weights never change once loaded.
type bert struct {
	hidden, heads int

	words               table
	positions, segments []float32 // tables, with hidden values a row
	norm                layerNorm
	layers              []layer

	passes  sync.Pool    // of *pass
	running atomic.Int32 // how many are in use
}

type layer struct {
	project, merge            linear // project gives the queries, keys and values, side by side
	expand, reduce            linear
	attentionNorm, outputNorm layerNorm
}

type layerNorm struct {
	gain, bias []float32
	epsilon    float32
}

// A sequence is the tokens of a text, or of two.
type sequence struct {
	ids    []int32
	second int     // where the second text starts, or 0
	types  []int32 // the type of each token, if second does not tell it
}

// A pass is the working memory of one call of forward.
type pass struct {
	*kernel
	helper helper

	// These have a row for each token of the batch.
	states, projected, attended, expanded, update matrix
	input                                         codes

	// These serve one head of one sequence at a time.
	keys, scores matrix
}

// forward runs a batch, and calls head with the token vectors of each sequence in
// turn, or with only its first token's. They are valid only during that call.
//
// Sequences are stacked without padding. Attention stays inside a sequence and
// every other step inside a row, so a result does not depend on its batch.
//
// With a spare thread, a pass that somebody waits for and that runs alone gets a helper.
func (b *bert) forward(ctx context.Context, k *kernel, batch []sequence, onlyFirst, spare bool, head func(i int, states matrix)) error {
	p, ok := b.passes.Get().(*pass)
	if !ok {
		p = new(pass)
	}
	defer b.passes.Put(p)
	p.kernel = k

	pause, _ := ctx.Value(pauseKey{}).(func())
	defer b.running.Add(-1)
	tokens := 0
	for _, s := range batch {
		tokens += len(s.ids)
	}
	if b.running.Add(1) == 1 && spare && pause == nil {
		p.helper.begin(k, tokens)
		defer p.helper.end()
	}
	b.lookUp(p, batch, tokens)
	for i := range b.layers {
		if pause != nil {
			pause()
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		p.attend(&b.layers[i], b.heads, batch, onlyFirst && i == len(b.layers)-1)
		p.feedForward(&b.layers[i])
	}
	first := 0
	for i, s := range batch {
		rows := len(s.ids)
		if onlyFirst {
			rows = 1
		}
		head(i, p.states.view(first, rows, 0, b.hidden))
		first += rows
	}
	return nil
}

// lookUp starts each token's state from its word, position and segment.
//
//go:norace
func (b *bert) lookUp(p *pass, batch []sequence, tokens int) {
	p.states.reshape(tokens, b.hidden)
	row := 0
	for _, s := range batch {
		segment := b.segments[:b.hidden]
		for position, id := range s.ids {
			if position == s.second && position > 0 {
				segment = b.segments[len(b.segments)-b.hidden:]
			}
			if s.types != nil {
				segment = b.segments[int(s.types[position])*b.hidden:][:b.hidden]
			}
			state, word, scale := p.states.row(row)[:len(segment)], b.words.codes[int(id)*b.hidden:][:len(segment)], b.words.scales[id]
			for j, x := range segment {
				state[j] = scale*float32(word[j]) + x
			}
			p.addNorm(state, b.positions[position*b.hidden:][:b.hidden], &b.norm)
			row++
		}
	}
}

// apply shapes dst and sets it to l(x).
func (p *pass) apply(dst *matrix, x matrix, l *linear) {
	p.quantise(&p.input, x)
	dst.reshape(x.rows, l.out)
	p.helper.product(p.kernel, *dst, &p.input, l)
}

// attend mixes each sequence's tokens. With onlyFirst, it leaves one row for each.
// It goes down and to the right, since a product writes past its block that way.
func (p *pass) attend(l *layer, heads int, batch []sequence, onlyFirst bool) {
	p.apply(&p.projected, p.states, &l.project)
	hidden := p.states.cols
	p.attended.reshape(p.states.rows, hidden)
	first, kept, size := 0, 0, hidden/heads
	for _, s := range batch {
		asking := len(s.ids)
		if onlyFirst {
			asking = 1
			copy(p.states.row(kept), p.states.row(first))
		}
		for col := 0; col < hidden; col += size {
			p.attendHead(p.attended.view(kept, asking, col, size), p.projected.view(first, asking, col, size),
				p.projected.view(first, len(s.ids), hidden+col, size), p.projected.view(first, len(s.ids), 2*hidden+col, size))
		}
		first, kept = first+len(s.ids), kept+asking
	}
	p.states.rows, p.attended.rows = kept, kept
	p.addToStates(p.attended, &l.merge, &l.attentionNorm)
}

// attendHead sets dst to softmax(Q·Kᵀ/√size)·V.
func (p *pass) attendHead(dst, queries, keys, values matrix) {
	p.keys.transpose(keys)
	p.scores.reshape(queries.rows, keys.rows)
	p.matmul(p.scores, queries, p.keys)

	scale := float32(1 / math.Sqrt(float64(keys.cols)))
	for i := range queries.rows {
		// Scores of minus infinity fill the last register, and get no weight.
		row := p.scores.row(i)[:roundUp(keys.rows, lanes)]
		for j := keys.rows; j < len(row); j++ {
			row[j] = float32(math.Inf(-1))
		}
	}
	for i := range queries.rows { // apart, so that the stores above have landed
		p.softmax(p.scores.row(i)[:roundUp(keys.rows, lanes)], scale)
	}
	p.matmul(dst, p.scores, values)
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
