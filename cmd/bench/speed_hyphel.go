package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall"
)

const timedQueries, turn = 500, 25

// A timer calls a server, and after a failure, which it keeps, does nothing.
type timer struct {
	ctx    context.Context
	server *daemon.Client
	err    error
}

// call times a request until the last byte of its answer.
func (t *timer) call(method, path string, in, out any) (took time.Duration) {
	var body, raw []byte
	if t.err == nil && in != nil {
		body, t.err = json.Marshal(in)
	}
	if t.err != nil {
		return 0
	}
	began := time.Now()
	answer, err := t.server.Send(t.ctx, method, path, "application/json", func() io.Reader { return bytes.NewReader(body) })
	if t.err = err; err == nil {
		raw, t.err = io.ReadAll(answer)
		took = time.Since(began)
		answer.Close()
	}
	if text, isText := out.(*string); isText {
		*text = string(raw)
	} else if t.err == nil && out != nil {
		t.err = json.Unmarshal(raw, out)
	}
	return took
}

func (t *timer) recall(request fields) (ids []string, took time.Duration) {
	var found recall.Results
	if took = t.call(http.MethodPost, "/v1/recall", request, &found); t.err == nil && len(found.Notices) > 0 {
		t.err = fmt.Errorf("a recall fell short: %v", found.Notices)
	}
	for _, r := range found.Results {
		ids = append(ids, r.Memory.ID)
	}
	return ids, took
}

func (t *timer) metric(name string) float64 {
	var text string
	t.call(http.MethodGet, "/metrics", nil, &text)
	match := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(text)
	if match == nil {
		t.err = cmp.Or(t.err, errors.New("there is no metric "+name))
		return 0
	}
	value, _ := strconv.ParseFloat(match[1], 64)
	return value
}

// during calls step again and again while work runs.
func (t *timer) during(work func(*timer), step func() time.Duration) (times []time.Duration) {
	other, done := &timer{ctx: t.ctx, server: t.server}, make(chan struct{})
	go func() {
		defer close(done)
		work(other)
	}()
	for {
		select {
		case <-done:
			t.err = cmp.Or(t.err, other.err)
			return times
		case <-time.After(20 * time.Millisecond):
			times = append(times, step())
		}
	}
}

// ingest imports texts, and waits until they can be found by meaning.
func (t *timer) ingest(items []item) {
	var file bytes.Buffer
	for _, it := range items {
		t.err = errors.Join(t.err, json.NewEncoder(&file).Encode(fields{"content": it.Text, "created_at": it.SaidAt}))
	}
	answer, err := t.server.Send(t.ctx, http.MethodPost, "/v1/import", "application/octet-stream", func() io.Reader { return bytes.NewReader(file.Bytes()) })
	if t.err = cmp.Or(t.err, err); err == nil {
		_, _ = io.Copy(io.Discard, answer)
		answer.Close()
	}
	for status := (api.Status{}); t.err == nil; time.Sleep(50 * time.Millisecond) {
		if t.call(http.MethodGet, "/v1/status", nil, &status); status.Embedded == status.Texts {
			return
		}
	}
}

func (r *speedRun) timeHyphel(ctx context.Context, dir string, size int) (err error) {
	const system = "Hyphel"
	t, l := &timer{ctx: ctx, server: connect(r.binary, daemon.Dir(dir))}, newLife(seedOfQuestions)
	defer func() {
		_, stopErr := daemon.Dir(dir).Stop(context.WithoutCancel(ctx))
		err = errors.Join(t.err, stopErr)
	}()
	now := saidAt(size) // so that the memories are of every age, as a life's are
	ask := func(mode string) time.Duration {
		_, took := t.recall(fields{"query": l.questions(1, size)[0], "mode": mode, "now": now})
		return took
	}
	each := func(measure string, n int, step func(i int) time.Duration) {
		times := make([]time.Duration, n)
		for i := range times {
			times[i] = step(i)
		}
		r.noteTimes(system, measure, size, times)
	}
	rest := func() { t.err = errors.Join(t.err, settle(ctx, t.server)) }

	r.note(system, "start until the first recall, s", size, ask("fast").Seconds())
	rest()
	questions := l.questions(timedQueries, size)
	found := make([][]string, len(questions))
	var recalls, floors []time.Duration
	for first := 0; first < len(questions); first += turn { // by turns, since a machine's speed drifts
		for i, question := range questions[first:][:turn] {
			ids, took := t.recall(fields{"query": question, "now": now})
			found[first+i], recalls = ids, append(recalls, took)
		}
		for _, question := range questions[first:][:turn] {
			began := time.Now()
			_, err := r.model.EmbedQuery(ctx, question)
			t.err, floors = cmp.Or(t.err, err), append(floors, time.Since(began))
		}
	}
	r.noteTimes(system, "recall", size, recalls)
	r.noteTimes(system, "the query's embedding alone", size, floors)
	r.note(system, "resident MB", size, t.metric("process_resident_memory_bytes")/1e6)
	r.note(system, "resident MB, less mapped files", size, anonymousMB(ctx, daemon.Dir(dir)))
	var kept, exact float64
	for i := range 200 {
		all, _ := t.recall(fields{"query": questions[i], "now": now, "limit": graph.MaxPage}) // which makes no shortlist
		for _, id := range all[:min(len(all), 10)] {
			kept, exact = kept+point(slices.Contains(found[i], id)), exact+1
		}
	}
	r.note(system, "share of the exact top ten, %", size, 100*kept/max(exact, 1))
	each("recall with filters", 100, func(i int) time.Duration {
		_, took := t.recall(fields{"query": l.questions(1, size)[0], "now": now, "entity": l.person(i % 20), "time_from": saidAt(size / 2)})
		return took
	})
	each("deep recall", 50, func(int) time.Duration { return ask("deep") })
	for measure, first := range map[string]int{"a hub's profile": 0, "another profile": 20} {
		each(measure, 20, func(i int) time.Duration {
			return t.call(http.MethodGet, "/v1/entities/"+url.PathEscape(l.person(first+i))+"?limit=10", nil, nil)
		})
	}
	each("context", 100, func(int) time.Duration {
		time.Sleep(20 * time.Millisecond)
		return t.call(http.MethodPost, "/v1/context", fields{"message": l.questions(1, size)[0]}, nil)
	})
	remember := func() time.Duration {
		return t.call(http.MethodPost, "/v1/memories", fields{"content": l.more(1, size)[0].Text}, nil)
	}
	each("remember", 200, func(int) time.Duration { return remember() })
	rest()

	bulk, began := l.more(bulkTexts, size), time.Now()
	t.ingest(bulk)
	r.note(system, "bulk ingest, a second", size, bulkTexts/time.Since(began).Seconds())
	bulk = l.more(bulkTexts, size)
	r.noteTimes(system, "recall during an import", size, t.during(func(t *timer) { t.ingest(bulk) }, func() time.Duration { return ask("fast") }))
	rest()
	r.note(system, "resident MB after the imports", size, t.metric("process_resident_memory_bytes")/1e6)
	writes := t.during(func(t *timer) {
		r.note(system, "a purge, s", size, t.call(http.MethodPost, "/v1/maintenance/purge", nil, nil).Seconds())
	}, remember)
	r.note(system, "the longest write during a purge, ms", size, percentile(writes, 1).Seconds()*1000)
	rest()

	const idle = 15 * time.Second
	time.Sleep(idle)
	r.note(system, "resident MB after the purge", size, t.metric("process_resident_memory_bytes")/1e6)
	before := t.metric("process_cpu_seconds_total")
	time.Sleep(idle)
	r.note(system, "idle CPU, % of a core", size, 100*(t.metric("process_cpu_seconds_total")-before)/idle.Seconds())
	return nil
}

// anonymousMB is 0 on systems other than Linux.
func anonymousMB(ctx context.Context, data daemon.Dir) float64 {
	notice, _ := data.Find(ctx)
	peak, _ := peakDuring(notice.PID, func() error { return nil })
	return peak
}
