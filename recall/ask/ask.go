// Package ask answers a question from memories, what was said and the graph, or says that there is no
// answer. It gathers the statements that may answer, has a [language.Answerer] weigh each, and
// chooses among them. docs/ask.md has its error rates.
package ask

import (
	"context"
	"errors"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// MaxQuestionBytes is the length past which a text is no one question.
const MaxQuestionBytes = 2000

// An Asker answers questions. Set its fields before the first. It is then safe for concurrent use.
type Asker struct {
	Searcher *recall.Searcher
	// Answerer is nil if its model is turned off.
	Answerer language.Answerer
	// LLM words the answer, if it has a URL.
	LLM llm.Client
}

// A Question asks for an answer.
type Question struct {
	Question  string    `json:"question" jsonschema_description:"In plain English, of at most 2,000 bytes."`
	Previous  string    `json:"previous,omitempty" jsonschema_description:"The question before, for one such as: how long ago was that?"`
	AsOf      time.Time `json:"as_of,omitzero" jsonschema_description:"What was true at this time."`
	Sensitive *bool     `json:"sensitive,omitempty" jsonschema_description:"With false, the owner gets no answer from a sensitive memory, as an agent never does."`
	Reinforce bool      `json:"reinforce,omitempty" jsonschema_description:"Count the evidence as used."`
}

// An Answer is what is known on a question.
type Answer struct {
	Answered bool       `json:"answered"`
	Answer   string     `json:"answer" jsonschema_description:"A few words. Empty if there is no answer."`
	Evidence []Evidence `json:"evidence" jsonschema_description:"Best first, and no more than the answer needs."`
	Notices  []string   `json:"notices,omitempty" jsonschema_description:"What made this answer less than it could be."`
}

// Evidence is a memory, or a turn that nobody has confirmed.
type Evidence struct {
	Memory *recall.Memory `json:"memory,omitempty"`
	Turn   *graph.Turn    `json:"turn,omitempty"`
	Text   string         `json:"text" jsonschema_description:"The words of it that were read."`
	SaidAt time.Time      `json:"said_at"`
}

// A question is one as it has been read.
type question struct {
	rank.Question
	want   language.Want
	filter index.Filter
	// ofThat says that it asks for the time of what answers the previous question, whose text it has.
	ofThat bool
}

// Ask answers a question.
func (a *Asker) Ask(ctx context.Context, f settings.Frame, in Question) (out Answer, err error) {
	out.Evidence = []Evidence{}
	if err := graph.CheckText("question", in.Question, MaxQuestionBytes); err != nil {
		return out, err
	}
	if len(in.Previous) > MaxQuestionBytes {
		return out, graph.CheckText("previous", in.Previous, MaxQuestionBytes)
	}
	if !f.MemoryEnabled {
		out.Notices = []string{"memory is turned off"}
		return out, nil
	}
	q, notice, err := a.read(ctx, f, in)
	if notice != "" {
		out.Notices = append(out.Notices, notice)
	}
	if err != nil || q.SmallTalk {
		return out, err
	}
	defer a.Searcher.Index.Vectors.Prioritize()()
	found, err := a.gather(ctx, f, &q)
	if err != nil {
		return out, err
	}
	if err := a.weigh(ctx, q, found); errors.Is(err, language.ErrNoModel) {
		out.Notices = append(out.Notices, "only relations were asked, since the reranker's model is not there; the server's status says more")
	} else if err != nil {
		return out, err
	}
	chosen := choose(q, found, f.Now)
	if out.Answer, out.Answered = chosen.text, len(chosen.evidence) > 0; !out.Answered {
		return out, nil
	}
	var used []recall.Choice
	for _, s := range chosen.evidence {
		if out.Evidence = append(out.Evidence, s.Evidence); s.Memory != nil && in.Reinforce && s.Memory.User == f.User {
			used = append(used, recall.Choice{ID: s.Memory.ID})
		}
	}
	a.Searcher.Uses.RecordSoon(ctx, f, used, nil)
	return a.worded(ctx, f, in.Question, out), nil
}

func (a *Asker) read(ctx context.Context, f settings.Frame, in Question) (q question, notice string, err error) {
	q.want, q.filter = language.WantOf(in.Question), index.Filter{AsOf: in.AsOf}
	if !f.IsOwner() || in.Sensitive != nil && !*in.Sensitive {
		q.filter.Sensitive = new(false)
	}
	text := in.Question
	if q.ofThat = language.AsksTimeOfThat(text); q.ofThat {
		if text = in.Previous; text == "" {
			q.SmallTalk = true
			return q, "it is not known what \"that\" is; give the question before in previous", nil
		}
	}
	if q.Question, err = rank.ReadQuestion(ctx, a.Searcher.Reader, text, f.Now); err != nil {
		return q, "", err
	}
	q.Incidental, q.Pooling, q.ForQuotes, q.Answering = true, true, true, true
	notice, err = a.Searcher.Prepare(ctx, f.User, &q.Question, true, *f.Quotes)
	return q, notice, err
}
