package daemon

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps a child out of reach of its parent's console and signals.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}
