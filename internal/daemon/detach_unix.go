//go:build !windows

package daemon

import "syscall"

// detached keeps a child out of reach of its parent's terminal and signals.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
