//go:build !linux

package sample

import (
	"context"
	"errors"

	"loopls/toolchain/process"
)

// Run fails, since only Linux can sample a command.
func Run(context.Context, process.Command) (*Recording, error) {
	return nil, errors.New("loopls can sample a command only on Linux; record it there with `perf record`, and pass the file to --perf")
}
