package ask

import (
	"context"
	"math"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/pattern"
)

// docs/ask.md says how these were chosen.
const (
	// A statement's log odds gain topicWeight for each unit of cosine above neutralTopic.
	topicWeight, neutralTopic = 13, 0.5
	// They lose placeWeight times the logarithm of its place in the search.
	placeWeight = 0.5
	// unlikely is the probability below which no nearness helps.
	unlikely = 0.02
)

// weigh gives each statement its bearing. One that calls someone otherwise than the question does is
// asked in its own words.
func (a *Asker) weigh(ctx context.Context, q question, found []*statement) error {
	if a.Answerer == nil {
		return language.ErrNoModel
	}
	pairs := make([]language.Asking, len(found))
	for i, s := range found {
		pairs[i] = language.Asking{Question: reworded(q.Text, q.Trail.Aliases, s.Text), Statement: s.Text}
	}
	bearings, err := a.Answerer.Weigh(ctx, pairs...)
	for i, b := range bearings {
		found[i].bearing = b
	}
	if model := a.Searcher.Embedder.Current(); err == nil && model != nil && !model.Failing() {
		weighTopics(ctx, model, pairs, found)
	}
	return err
}

// weighTopics moves the odds of each statement that may answer by how near its meaning is to the question's. The
// answerer alone is too ready to take any person for a "who". If the embedder fails, the odds stay.
func weighTopics(ctx context.Context, model *embedder.Model, pairs []language.Asking, found []*statement) {
	var likely []int
	var texts []string
	for i, s := range found {
		if bearsAtAll(s.bearing) > unlikely {
			likely, texts = append(likely, i), append(texts, s.Text)
		}
	}
	if len(likely) == 0 {
		return
	}
	vectors, err := model.Embed(ctx, texts)
	if err != nil {
		return
	}
	questions := map[string][]float32{}
	for n, i := range likely {
		asked := pairs[i].Question
		if questions[asked] == nil {
			if questions[asked], err = model.EmbedQuery(ctx, asked); err != nil {
				return
			}
		}
		var cosine float32
		for k, x := range vectors[n] {
			cosine += x * questions[asked][k]
		}
		nearness, place := (cosine-model.Baseline)/(1-model.Baseline), float32(math.Log1p(float64(max(found[i].place, 0))))
		found[i].bearing = shifted(found[i].bearing, topicWeight*(nearness-neutralTopic)-placeWeight*place)
	}
}

func bearsAtAll(b language.Bearing) float32 { return b.Answers + b.Event + b.Yes + b.No + b.Formerly }

// shifted adds to the log odds that a statement answers in some way.
func shifted(b language.Bearing, logOdds float32) language.Bearing {
	p, factor := bearsAtAll(b), float32(math.Exp(float64(logOdds)))
	scale := factor / (p*factor + max(1-p, 0.002))
	b.Answers, b.Event, b.Yes, b.No, b.Formerly = b.Answers*scale, b.Event*scale, b.Yes*scale, b.No*scale, b.Formerly*scale
	return b
}

func reworded(question string, aliases []pattern.Alias, statement string) string {
	question, statement = strings.ReplaceAll(strings.ToLower(question), "’", "'"), strings.ToLower(statement)
	for _, alias := range aliases {
		asked, other := strings.ToLower(alias.Asked), strings.ToLower(alias.Other)
		if first, _, _ := strings.Cut(other, " "); !strings.Contains(statement, other) && !alias.IsRole {
			other = first
		}
		if !strings.Contains(statement, other) || strings.Contains(statement, asked) {
			continue
		}
		for _, spelled := range []string{asked, strings.ReplaceAll(asked, "'", ""), strings.Replace(asked, "my ", "our ", 1), strings.Replace(asked, "my ", "the ", 1), strings.TrimPrefix(asked, "my ")} {
			if strings.Contains(question, spelled) {
				return strings.Replace(question, spelled, other, 1)
			}
		}
	}
	return question
}
