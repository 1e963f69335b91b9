//go:build unix && !linux

package process

import "syscall"

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// limitResources does nothing: macOS cannot limit another process.
func limitResources(int) {}
