package mcptools

import (
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/recall/ask"
)

type answered struct {
	Answered bool       `json:"answered"`
	Answer   string     `json:"answer"`
	Evidence []evidence `json:"evidence"`
	Notices  []string   `json:"notices,omitempty"`
}

type evidence struct {
	Text   string    `json:"text"`
	SaidAt time.Time `json:"said_at"`
	Memory string    `json:"memory,omitempty" jsonschema_description:"Its id. With none, these are words that nobody has confirmed."`
}

func answerQuestion(ctx context.Context, v visit, args fields) (answered, error) {
	args["reinforce"] = true
	got, err := call[ask.Answer](ctx, v, "POST /v1/ask", args)
	out := answered{Answered: got.Answered, Answer: got.Answer, Notices: got.Notices}
	for _, e := range got.Evidence {
		one := evidence{Text: e.Text, SaidAt: e.SaidAt}
		if e.Memory != nil {
			one.Memory = e.Memory.ID
		}
		out.Evidence = append(out.Evidence, one)
	}
	out.Evidence = fitting(out.Evidence, budget)
	return out, err
}
