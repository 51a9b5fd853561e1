package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func document(t *testing.T) []byte {
	t.Helper()
	raw, err := served()
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func TestClientsMatchTheAPI(t *testing.T) {
	files, err := generate(document(t))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", name)); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("clients/%s does not match /openapi.json (%v); run: go run ./clients/generate", name, err)
		}
	}
}

func TestEachKindOfChangeToTheAPIReachesBothClients(t *testing.T) {
	raw := document(t)
	for _, old := range []string{`/v1/upcoming"`, `listUpcoming"`, `max_chars"`, `ignore_checksums"`, `turn_count"`, `elaborates"`} {
		changed := strings.TrimSuffix(old, `"`) + "9"
		files, err := generate(bytes.ReplaceAll(raw, []byte(old), []byte(changed+`"`)))
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(files["python/src/hyphel/types.py"]+files["python/src/hyphel/_operations.py"], pythonName(changed)) ||
			!strings.Contains(files["typescript/src/types.ts"]+files["typescript/src/operations.ts"], changed) {
			t.Errorf("%s is missing from a client", changed)
		}
	}
	if _, err := generate(bytes.ReplaceAll(raw, []byte(`"operationId":"events"`), []byte(`"operationId":"other"`))); err == nil {
		t.Error("a websocket that no client has a method for was let through")
	}
}
