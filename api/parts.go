package api

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/chat"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/interview"
	"github.com/hyphel-memory/hyphel/language/answerer"
	"github.com/hyphel-memory/hyphel/language/judge"
	"github.com/hyphel-memory/hyphel/language/reader"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/entityedit"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/extract"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
	"github.com/hyphel-memory/hyphel/learn/reminder"
	"github.com/hyphel-memory/hyphel/learn/reread"
	"github.com/hyphel-memory/hyphel/learn/summary"
	"github.com/hyphel-memory/hyphel/learn/toolstats"
	"github.com/hyphel-memory/hyphel/learn/upkeep"
	"github.com/hyphel-memory/hyphel/mdsync"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/ask"
	"github.com/hyphel-memory/hyphel/recall/block"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/recall/cognition"
	"github.com/hyphel-memory/hyphel/recall/quote"
	"github.com/hyphel-memory/hyphel/settings"
)

// parts are the pieces of a server, which the operations call.
type parts struct {
	store              graph.Store
	settings           *settings.Source
	embedder, reranker *embedder.Embedder
	index              *index.Index
	reader             *reader.Reader
	judge              *judge.Judge
	answerer           answerer.Answerer
	asker              *ask.Asker
	queue              *jobs.Queue

	// The way out.
	searcher    *recall.Searcher
	uses        *recall.UseRecorder
	blocks      *block.Builder
	browser     *browse.Browser
	explorer    *browse.Explorer
	transcripts *browse.Transcripts
	feed        *browse.Feed
	cognition   *cognition.Profile

	// The way in.
	writer       *learn.Writer
	rereader     *reread.Rereader
	comparer     *reconcile.Comparer
	logger       *conversation.Logger
	inbox        *inbox.Reviewer
	eraser       *erase.Eraser
	purger       *erase.Purger
	entityEditor *entityedit.Editor
	reminders    *reminder.Reminders
	toolstats    *toolstats.Recorder
	upkeep       *upkeep.Upkeep
	importer     *intake.Importer
	syncer       *mdsync.Syncer

	interviewer *interview.Interviewer
	chat        *chat.Chat
}

// assemble wires the parts on a store. It starts nothing.
func assemble(store graph.Store, o Options) parts {
	models := hub.Options{Dir: o.Models, Offline: o.Offline}
	p := parts{
		store: store, settings: settings.NewSource(store, o.Clock, o.Timezone), reader: cmp.Or(o.Reader, reader.New(models)),
		embedder: embedder.New(embedder.Options{Model: o.Embedding.Model, URL: o.Embedding.URL, Key: o.Embedding.Key, Hub: models}),
		reranker: embedder.New(embedder.Options{Model: o.Reranker, Reranker: true, Hub: models}),
	}
	p.judge = cmp.Or(o.Judge, judge.New(models))
	p.answerer = answerer.New(models)
	p.index = index.New(store, p.embedder)
	p.index.Cap = cmp.Or(o.IndexBytes, index.DefaultCap)
	p.queue = jobs.NewQueue(store, p.settings, o.Log)
	p.assembleWayOut(o)
	p.assembleWayIn(o)
	return p
}

func (p *parts) assembleWayOut(o Options) {
	p.cognition, p.uses = cognition.New(p.store, p.index, o.Chance), recall.NewUseRecorder(p.store)
	p.searcher = &recall.Searcher{
		Index: p.index, Reader: p.reader, Embedder: p.embedder, Uses: p.uses, Hook: p.cognition.Ranker, Quotes: quote.Beside,
		Reranker: p.reranker, Deadline: cmp.Or(o.RerankTimeout, recall.DefaultDeadline),
	}
	if p.asker = (&ask.Asker{Searcher: p.searcher, LLM: o.llm()}); o.Reranker != embedder.None {
		p.asker.Answerer = p.answerer
	}
	p.blocks, p.browser = block.NewBuilder(p.searcher), browse.NewBrowser(p.store, p.index)
	p.explorer, p.feed = &browse.Explorer{Index: p.index}, &browse.Feed{Index: p.index}
	p.transcripts = &browse.Transcripts{Index: p.index, Coverage: summary.Coverage}
}

func (p *parts) assembleWayIn(o Options) {
	p.comparer = reconcile.New(p.store, p.index, p.judge, p.settings.Now, o.Log)
	p.writer = &learn.Writer{Store: p.store, Index: p.index, Reader: p.reader, CatchUp: p.comparer.CatchUp, Encode: p.cognition.Encode}
	p.syncer = mdsync.New(p.writer, o.Data)
	p.eraser, p.purger = erase.New(p.store, p.index, p.syncer), erase.NewPurger(p.store)
	p.inbox = inbox.New(p.writer, p.comparer, p.eraser)
	p.entityEditor, p.reminders, p.toolstats = entityedit.New(p.store, p.index), &reminder.Reminders{Store: p.store}, &toolstats.Recorder{Writer: p.writer}

	extractor := extract.New(p.writer, p.inbox, p.queue, o.llm(), p.searcher.Related)
	summarizer := summary.New(p.writer, p.inbox, p.queue, o.llm())
	p.logger = conversation.NewLogger(p.store, p.index, p.queue, extractor.Schedule)
	p.upkeep = &upkeep.Upkeep{
		Store: p.store, Index: p.index, Settings: p.settings, Queue: p.queue, Comparer: p.comparer, Summarizer: summarizer,
		Log: o.Log, Regulate: p.cognition.Regulate,
	}
	p.rereader = &reread.Rereader{Writer: p.writer, Queue: p.queue, Settings: p.settings, Log: o.Log, Started: p.settings.Now()}
	p.queue.Handlers = map[jobs.Task]jobs.Handler{
		jobs.Extract: func(ctx context.Context, f settings.Frame, job *jobs.Job) error {
			if err := extractor.Run(ctx, f, job); err != nil {
				return err
			}
			return p.upkeep.Age(ctx, f, job)
		},
		jobs.Observe: summarizer.Observe, jobs.Reflect: summarizer.Reflect, jobs.Reconcile: p.comparer.Reconcile, jobs.Reread: p.rereader.Run,
		jobs.Consolidate: p.upkeep.Consolidate, jobs.Compact: p.upkeep.Compact, jobs.Fade: p.upkeep.Fade, jobs.Reembed: p.upkeep.Reembed,
	}

	p.importer = &intake.Importer{
		Store: p.store, Settings: p.settings, Queue: p.queue, Writer: p.writer, Comparer: p.comparer, Logger: p.logger,
		Extractor: extractor, Inbox: p.inbox, Eraser: p.eraser, AwaitReader: p.reader.AwaitDownload,
	}
	p.interviewer = interview.New(p.writer, p.eraser)
	p.chat = &chat.Chat{Parts: chat.Parts{
		Store: p.store, Index: p.index, Reader: p.reader, Searcher: p.searcher, Asker: &ask.Asker{Searcher: p.searcher, Answerer: p.asker.Answerer}, Blocks: p.blocks, Browser: p.browser, Explorer: p.explorer,
		Writer: p.writer, Logger: p.logger, Extractor: extractor, Inbox: p.inbox, Eraser: p.eraser, Reminders: p.reminders,
		Interviewer: p.interviewer, LLM: o.llm(),
	}}
}

func (o Options) llm() llm.Client {
	return llm.Client{URL: o.LLM.URL, Model: o.LLM.Model, Key: o.LLM.Key, Timeout: o.LLMTimeout}
}
