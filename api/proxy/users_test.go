package proxy_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

func chatAs(s *apitest.Server, fields J, header, message string) {
	fields["messages"] = []J{user(message)}
	request := s.Request(completions, fields)
	request.Header.Set("Hyphel-User", header)
	s.Send(request)
}

func TestTheBodysUserChoosesTheMemory(t *testing.T) {
	r := start(t)
	const question = "What am I allergic to?"
	chatAs(r.Server, J{"user": "ana"}, "", "I am allergic to sesame")
	for _, c := range []struct {
		fields J
		header string
		told   bool
	}{
		{J{"user": "ana"}, "", true}, {J{"safety_identifier": "ana", "user": nil}, "", true}, {J{"user": "ben"}, "ana", true},
		{J{"user": "ben"}, "", false}, {J{"safety_identifier": "ben"}, "", false}, {J{"user": 7}, "", false}, {J{"user": "ana"}, "ben", false}, {J{}, "", false},
	} {
		chatAs(r.Server, c.fields, c.header, question)
		r.wantSent("sesame", c.told)
	}
	r.OK("GET /v1/conversations?user=7").Want("total", 1)

	// A token for one user keeps to that user, whatever the app calls its end users.
	chatAs(r.As("agent", J{"user": "ben"}), J{"user": "ana"}, "", question)
	r.wantSent("sesame", false)
	for _, bad := range []any{"a\nb", "shared", "*", J{}} {
		r.Refused(400, "user: ", completions, J{"user": bad, "messages": []J{user(question)}})
	}
}

func TestOnlyTurnsThatTheClientNoLongerSendsAreQuoted(t *testing.T) {
	r := start(t)
	told, question := user("My oboe is a Marigaux"), user("What make is my oboe?")
	r.chat(told)
	r.chat(told, assistant("Noted."), question)
	r.wantSent("unconfirmed", false)
	r.chat(assistant("Noted."), question)
	r.wantSent("user: My oboe is a Marigaux", true)
}

func TestPrivateTextReachesTheModelAndNotTheLog(t *testing.T) {
	r := start(t)
	r.says("Quillfeather is a fine name. Fair winds!")
	answer := r.chat(user("Name ideas like <private>Quillfeather</private> please"))
	r.wantSent("Quillfeather", true)
	r.wantLogged(answer, "Name ideas like [private] please", "[private] Fair winds!")
}
