package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// writeChatGPT writes a ZIP whose conversations.json has about so many bytes, and
// counts its turns. It has the export's shape, with a retried answer in each
// conversation. About half of it is the turns' text.
func writeChatGPT(name string, bytes int64) (turns int, err error) {
	f, err := os.Create(name)
	if err != nil {
		return 0, err
	}
	archive := zip.NewWriter(f)
	w, err := archive.Create("conversations.json")
	random := rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.2, 8, 50_000)
	for n, lead := 0, "["; bytes > 0 && err == nil; n, lead = n+1, "," {
		pairs := 2 + random.IntN(12)
		raw, _ := json.Marshal(madeUpConversation(n, pairs, words)) // it holds only strings and numbers
		_, err = fmt.Fprint(w, lead, string(raw))
		bytes, turns = bytes-int64(len(raw)), turns+2*pairs
	}
	if err == nil {
		_, err = fmt.Fprint(w, "]")
	}
	return turns, errors.Join(err, archive.Close(), f.Close())
}

func madeUpConversation(n, pairs int, words *rand.Zipf) map[string]any {
	type object = map[string]any
	mapping, at := object{}, 1.6e9+float64(n)*1500
	add := func(parent, role, text string) string {
		id := fmt.Sprintf("%08x-0000-4000-8000-%012x", n, len(mapping))
		mapping[id] = object{"id": id, "parent": parent, "message": object{
			"id": id, "author": object{"role": role, "name": nil, "metadata": object{}}, "create_time": at + 20.5*float64(len(mapping)), "update_time": nil,
			"content": object{"content_type": "text", "parts": []string{text}}, "status": "finished_successfully", "end_turn": true, "weight": 1, "recipient": "all",
			"metadata": object{"model_slug": "a-model", "finish_details": object{"type": "stop"}, "request_id": id, "citations": []string{}},
		}}
		return id
	}
	last := add("", "system", "")
	for i := range pairs {
		statement, prompt := madeUp(13*n + i)
		if i == 0 {
			prompt = "I prefer " + madeUpWord(words.Uint64()) + " tea. " + prompt
		}
		if last = add(last, "user", prompt+" "+madeUpProse(words, 2)); i == 0 {
			add(last, "assistant", madeUpProse(words, 4))
		}
		last = add(last, "assistant", statement+" last week. "+madeUpProse(words, 16))
	}
	return object{"id": fmt.Sprint("c", n), "title": madeUpProse(words, 1), "create_time": at, "mapping": mapping, "current_node": last}
}

func madeUpProse(words *rand.Zipf, sentences int) string {
	var text strings.Builder
	for range sentences {
		text.WriteString("The")
		for _, joint := range []string{" ", " ", " of the ", " is ", " and ", " ", " in a ", " "} {
			text.WriteString(joint + madeUpWord(words.Uint64()))
		}
		text.WriteString(". ")
	}
	return text.String()
}

func madeUpWord(n uint64) (word string) {
	for n += 75; n > 0; n /= 75 {
		word += string("bdfgklmnprstvzh"[n%15]) + string("aeiou"[n/15%5])
	}
	return word
}
