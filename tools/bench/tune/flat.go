package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"loopls/internal/lists"
	"loopls/tune"
)

//go:embed testdata/flat.c
var flat []byte

// falseGains tunes a program that has nothing to gain, while every core is kept busy. One patch in 20 is allowed.
func falseGains(dir string) error {
	if err := os.WriteFile(filepath.Join(dir, "flat.c"), flat, 0o600); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	for range runtime.NumCPU() {
		go disturb(ctx)
	}
	patches, timed := 0, 0
	for range *runs {
		found, err := search(dir, tune.Options{Build: "clang-22 -O3 -march=native flat.c -o flat", Run: "./flat", Budget: time.Minute})
		if err != nil {
			return err
		}
		if found.Patch() != "" {
			patches++
		}
		timed += len(lists.Filter(found.Changes, func(c *tune.Change) bool { return c.Edits() && c.Gain.Pairs > 0 }))
	}
	fmt.Printf("flat: the patch is empty in %d of %d runs, which timed and rejected %d edits\n", *runs-patches, *runs, timed)
	switch {
	case timed == 0:
		return errors.New("flat: no edit was timed, so this shows nothing")
	case patches*20 > *runs:
		return errors.New("flat: noise was taken for a gain too often")
	}
	return nil
}

// disturb takes a core and its caches, in bursts about as long as a run.
func disturb(ctx context.Context) {
	const burst = 200 * time.Millisecond
	memory := make([]byte, 32<<20)
	for ctx.Err() == nil {
		for end := time.Now().Add(rand.N(burst)); time.Now().Before(end); {
			copy(memory, memory[len(memory)/2:])
		}
		time.Sleep(rand.N(burst / 4))
	}
}
