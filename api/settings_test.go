package api_test

import "testing"

func TestAUsersSettingsLieOverTheServers(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"user": "ana", "memory_enabled": false})
	s.OK("PUT /v1/settings", J{"timezone": "Asia/Tokyo"}).Want("memory_enabled", true)
	s.Refused(400, "timezone", "PUT /v1/settings", J{"timezone": "Mars/Olympus"})
	s.Refused(400, "colour", "PUT /v1/settings", J{"colour": "red"})
	s.Restart()
	s.OK("GET /v1/settings?user=ana").Want("memory_enabled", false).Want("timezone", "Asia/Tokyo")
	s.OK("GET /v1/settings?user=ben").Want("memory_enabled", true).Want("timezone", "Asia/Tokyo")
}

func TestWithMemoryOffTheOwnerCanOnlyBrowseAndDelete(t *testing.T) {
	s := start(t)
	m := s.Remember("The ferry runs at dawn")
	s.OK("PUT /v1/settings", J{"memory_enabled": false})
	s.Refused(409, "memory_enabled", "POST /v1/memories", J{"content": "The lichen is slow"})
	s.OK("POST /v1/conversations/c/turns", J{"turns": []J{{"role": "user", "content": "hello"}}}).Want("turns")
	s.Recall("ferry").Want(recalled)
	s.OK("GET /v1/memories").Want(listed, m)
	s.OK("DELETE " + at(m))
}
