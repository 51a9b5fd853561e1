package chat_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

type J = apitest.J

// A talk is one conversation with a real server.
type talk struct {
	*apitest.Server
	t  *testing.T
	id string
}

func start(t *testing.T, options ...apitest.Option) talk {
	t.Helper()
	t.Parallel()
	return talk{apitest.New(t, options...), t, "first"}
}

func (c talk) in(conversation string) talk { return talk{c.Server, c.t, conversation} }

// say sends a message. The reply must hold each part, and none that starts with !.
func (c talk) say(message string, parts ...string) apitest.Reply {
	c.t.Helper()
	reply := c.OK("POST /v1/chat", J{"conversation": c.id, "message": message})
	wantParts(c.t, message+" → "+reply.Text("reply"), reply.Text("reply"), parts...)
	return reply
}

func wantParts(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, not := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == not {
			t.Errorf("want %q in: %s", part, what)
		}
	}
}

func (c talk) memories() apitest.Reply { return c.OK("GET /v1/memories?project=*&sort=oldest") }

func (c talk) turns() apitest.Reply { return c.OK("GET /v1/conversations/" + c.id + "/turns") }

// wantOnDisk stops the server, and checks whether its files hold a text.
func (c talk) wantOnDisk(text string, want bool) {
	c.t.Helper()
	c.Stop()
	files, found := os.DirFS(c.Data), false
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		raw, _ := fs.ReadFile(files, path)
		found = found || bytes.Contains(raw, []byte(text))
		return err
	})
	if err != nil || found != want {
		c.t.Errorf("%q on disk: %v, want %v (%v)", text, found, want, err)
	}
	c.Restart()
}

func TestEveryMessageIsLoggedWithItsProjectAndHasATrace(t *testing.T) {
	c := start(t)
	c.say("/project atlas", "atlas").Want("project", "atlas").Want("trace.*.step", "command")
	c.Restart()
	c.say("Remember that we deploy on Tuesdays").Want("memories.0.project", "atlas").Want("trace.*.step", "remember")
	c.turns().Want("turns.*.role", "user", "assistant", "user", "assistant").Want("turns.2.project", "atlas")
	c.in("other").say("When do we deploy?", "nothing on that")
	c.say("/project none").Want("project", "")
	c.say("When do we deploy?", "nothing on that")
	c.say("/project Atlas", "Projects with memories: atlas")
	c.OK("POST /v1/chat", J{"message": "When do we deploy?", "project": "atlas"}).Want("memories.*.content", "We deploy on Tuesdays")
}

func TestBadMessagesAreRefused(t *testing.T) {
	c := start(t)
	c.Refused(400, "message", "POST /v1/chat", J{"message": " "})
	c.Refused(413, "1024 KiB", "POST /v1/chat", J{"message": strings.Repeat("a", 1<<20+1), "stream": true})
	c.Refused(400, "project", "POST /v1/chat", J{"message": "hi", "project": "*"})
	c.Refused(400, "conversation", "POST /v1/chat", J{"message": "hi", "conversation": "a\nb"})
	c.say("/project *", "can't do that").Want("project", "")
	c.say("/memory "+strings.Repeat("long ", 10000), "32 KiB")
	c.say("Remember that my password is hunter2hunter2", "secret")
	c.memories().Want("total", 0)
	c.wantOnDisk("hunter2hunter2", false)
}

func TestUnknownCommandsGetASuggestion(t *testing.T) {
	c := start(t)
	c.say("/memroy list", "Did you mean /memory?")
	c.say("/inter", "Did you mean /interview?")
	c.say("/serach tea", "Did you mean /memory search?")
	c.say("/memory serach tea", "Did you mean /memory search?")
	c.say("/zzz", "/help", "!Did you mean")
	c.say("/etc/hosts is where names go", "!no command")
	c.memories().Want("total", 0)
	for _, name := range c.OK("GET /v1/chat/commands").All("commands.*.name") {
		c.say("/help", name)
		c.in(name).say(name, "!no command", "!Did you mean")
	}
}

func TestIncognitoWritesAndRecallsNothing(t *testing.T) {
	c := start(t)
	c.Remember("I keep bees")
	c.say("/incognito").Want("incognito", true)
	c.Restart()
	for _, message := range []string{"Remember that I met Quillfeather", "I live in Quillfeather", "/memory list", "What do you know about me?", "/interview"} {
		c.say(message, "incognito", "!bees").Want("incognito", true)
	}
	c.OK("POST /v1/chat", J{"conversation": "flagged", "message": "hello", "incognito": true})
	c.in("flagged").say("Remember that Quillfeather is a cat", "incognito")
	c.Call("DELETE /v1/conversations/flagged")
	c.in("flagged").say("Remember that Quillfeather is a cat", "incognito")
	c.OK("GET /v1/status").Want("turns", 0).Want("memories", 1).Want("proposals", 0)
	c.wantOnDisk("Quillfeather", false)
	c.say("/incognito off").Want("incognito", false)
	c.say("What do you know about me?", "bees")
}

func TestTurningMemoryOffTakesEffectAtOnce(t *testing.T) {
	c := start(t)
	c.say("Remember that I keep bees")
	c.say("/interview background")
	c.OK("PUT /v1/settings", J{"memory_enabled": false})
	c.say("Quillfeather", "turned off")
	c.say("What do you know about me?", "turned off", "!bees")
	c.turns().Want("total", 4)
	c.OK("PUT /v1/settings", J{"memory_enabled": true})
	c.say("What do you know about me?", "bees", "!Quillfeather")
}

func TestAnEchoedBlockIsNeitherLoggedNorLearned(t *testing.T) {
	c := start(t)
	c.Remember("I live in Ghent")
	block := c.OK("POST /v1/context", J{}).Text("text")
	c.say(block, "context block")
	c.say(block+"\nthanks", "!remember")
	c.turns().Want("turns.0.content", "thanks").Want("total", 2)
}

func TestMessagesOfOneConversationDoNotInterleave(t *testing.T) {
	c := start(t)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() { c.say(fmt.Sprint("Remember that locker ", i, " is taken")) })
	}
	all.Wait()
	turns := c.turns().Want("total", 16).All("turns.*.content")
	for i := 0; i+1 < len(turns); i += 2 {
		wantParts(t, turns[i+1], turns[i+1], strings.TrimPrefix(turns[i], "Remember that "))
	}
}

func TestConversationsAreEachUsersOwn(t *testing.T) {
	c := start(t)
	c.say("Remember that Alice plays the oboe")
	for _, message := range []string{"/memory show 1", "What do you know about Alice?", "What did we discuss today?"} {
		reply := c.OK("POST /v1/chat", J{"conversation": c.id, "user": "bo", "message": message}).Text("reply")
		wantParts(t, reply, reply, "!oboe")
	}
}
