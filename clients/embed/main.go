// Command embed shows Hyphel as a library. It stores a memory and prints the
// context for a question, with no other process and no port:
//
//	go run ./clients/embed DIR
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/recall"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name a data directory that no other Hyphel has open")
	}
	if err := run(os.Args[1], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(data string, out io.Writer) (err error) {
	// Without Offline, the embedding model is fetched once, in the background.
	server, err := api.Open(api.Options{Data: data, Offline: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()

	var memory recall.Memory
	if err := post(server, "/v1/memories", map[string]any{"content": "Sarah Chen plays the oboe"}, &memory); err != nil {
		return err
	}
	var block recall.Context
	if err := post(server, "/v1/context", recall.Prompt{Message: "What does Sarah Chen play?"}, &block); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Stored %s, from the %s.\n\n%s\n", memory.Slug, memory.Source.Kind, block.Text)
	return err
}

// post runs an operation in this process. A server is an http.Handler, so
// http.Serve on a loopback listener would offer the panel, MCP and the proxy too.
func post(server *api.Server, path string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(http.MethodPost, "http://localhost"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+server.Token())
	request.Header.Set(api.RoleHeader, "agent") // without this, it is the owner who speaks
	answer := httptest.NewRecorder()
	server.ServeHTTP(answer, request)
	// 202 is a write that waits in the owner's inbox.
	if answer.Code != http.StatusOK && answer.Code != http.StatusCreated {
		return fmt.Errorf("%s: %d %s", path, answer.Code, answer.Body)
	}
	return json.Unmarshal(answer.Body.Bytes(), out)
}
