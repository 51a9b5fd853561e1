package llm

import (
	"math"
	"strings"
	"testing"
)

func FuzzReply(f *testing.F) {
	f.Add(`{"choices":[{"message":{"content":[{"type":"text","text":"hi"}],"tool_calls":[{"function":{"name":"a","arguments":{}}}]}}]}`)
	f.Add(`data: {"choices":[{"delta":{"content":"hi","tool_calls":[{"index":0,"id":"x","function":{"arguments":"{"}}]}}]}` + "\n\ndata: [DONE]\n")
	f.Add(": ping\r\nerror: {\"message\":\"full\"}\n")
	f.Fuzz(func(t *testing.T, body string) {
		var seen strings.Builder
		reply, err := Client{}.readReply(strings.NewReader(body), func(text string) { seen.WriteString(text) })
		if reply.Content != seen.String() || err != nil && len(reply.ToolCalls) > 0 || len(reply.ToolCalls) > maxToolCalls {
			t.Errorf("got %+v and %v after delivering %q", reply, err, seen.String())
		}
		for _, call := range reply.ToolCalls {
			if call.ID == "" || call.Arguments == "" {
				t.Errorf("%+v cannot be answered", call)
			}
		}
	})
}

func FuzzVectors(f *testing.F) {
	f.Add(`{"data":[{"index":1,"embedding":[3,4]},{"index":0,"embedding":[1e-9,1e150]}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		vectors, _ := Client{}.readVectors(strings.NewReader(body), 2)
		for _, v := range vectors {
			var squares float64
			for _, x := range v {
				squares += float64(x * x)
			}
			if math.IsNaN(squares) || squares < 0.4 || squares > 2 { // loosely, since the smallest numbers square badly
				t.Errorf("%v is not of length one", v)
			}
		}
	})
}
