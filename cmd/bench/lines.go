package main

import (
	"bytes"
	"encoding/json"
	"os"
)

// readLines reads a file of JSON Lines.
func readLines[T any](path string) ([]T, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decodeLines[T](raw)
}

func decodeLines[T any](file []byte) (rows []T, err error) {
	for lines := json.NewDecoder(bytes.NewReader(file)); lines.More(); {
		var row T
		if err := lines.Decode(&row); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
