package prompt

import (
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzMend(f *testing.F) {
	for _, seed := range []string{
		"<think>[1]</think>Sure:\n```json\n{\"facts\":[{\"Text\":\"a, ]\",\"id\":\"#3\"},]}\n```", `{"other":null}`, `["a",{"number":2}]`,
		`Ana wrote ", ]" and \`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		list, _ := listIn(answer, "facts")
		for _, item := range list {
			if _, err := json.Marshal([]any{RepairNumber(item), RepairFields(item, "content text")}); err != nil {
				t.Error(err)
			}
		}

		// Mending changes no text inside the JSON.
		quoted, _ := json.Marshal(answer)
		var want []any
		_ = json.Unmarshal([]byte("["+string(quoted)+"]"), &want)
		for _, ending := range []string{"]}", ",],}"} {
			if got, err := listIn(`<think>[]</think>{"facts":[`+string(quoted)+ending, "facts"); !reflect.DeepEqual(got, want) {
				t.Errorf("before %s, got %q and %v, want %q", ending, got, err, want)
			}
		}
	})
}
