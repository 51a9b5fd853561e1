package api_test

import "testing"

func TestOnlyTheServersOwnerNamesAFolder(t *testing.T) {
	s, dir := start(t), t.TempDir()
	s.Remember("Ferns like shade")
	s.As("agent").Refused(403, "", "POST /v1/sync", J{"dir": dir})
	s.As("owner", J{"user": "me"}).Refused(403, "whole server", "POST /v1/sync", J{"dir": dir})
	s.OK("POST /v1/sync", J{"dir": dir}).WantSet("written", "MEMORY.md", "wiki/All pages.md", "wiki/Global memories.md")
	s.Restart()
	s.OK("POST /v1/sync", J{"dir": dir}).Want("written")
}
