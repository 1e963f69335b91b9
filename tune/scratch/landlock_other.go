//go:build !linux

package scratch

import "errors"

func hasLandlock() bool { return false }

func forbidWrites(string) error { return errors.ErrUnsupported }
