package api

import (
	"github.com/hyphel-memory/hyphel/api/auth"
	"github.com/hyphel-memory/hyphel/settings"
)

// RoleHeader lets a request act in a lower role than its token's.
const RoleHeader = auth.RoleHeader

const (
	readOnly = settings.RoleReader
	agent    = settings.RoleAgent
	owner    = settings.RoleOwner
)
