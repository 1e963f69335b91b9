//go:build unix && !linux

package toolchain

// limitResources does nothing: macOS cannot limit another process.
func limitResources(int) {}
