package main

import (
	"bytes"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"loopls/tools/bench/programs"
)

// An extent is the lines of a loop.
type extent struct{ first, last int }

// loopsOf returns each file's loops, an outer one before those inside it.
func loopsOf(p programs.Program, dir string) (map[string][]extent, error) {
	loops := map[string][]extent{}
	for _, file := range p.Sources() {
		dump, err := output(dir, exec.Command("clang-22", append(p.Flags(), "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json", file)...))
		if err != nil {
			return nil, err
		}
		if err := readTree(dump, loops); err != nil {
			return nil, err
		}
	}
	return loops, nil
}

// readTree reads the dump in order, since a location leaves out a file or a line that equals the last one's.
// A node starts as {"id": …, "kind": "ForStmt", "range": {"begin": {…}, "end": {…}}. In a macro, the use comes last.
func readTree(dump []byte, loops map[string][]extent) error {
	tokens := jsontext.NewDecoder(bytes.NewReader(dump))
	var at, begin line
	var kind, key string
	inMacro := false
	for {
		token, err := tokens.ReadToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if container, count := tokens.StackIndex(tokens.StackDepth()); container != '{' || token.Kind() != '"' || count%2 == 0 {
			switch key {
			case "kind":
				kind, inMacro = token.String(), false
			case "line":
				at.number, _ = strconv.Atoi(token.String())
			case "file":
				at.file = filepath.Clean(token.String())
			}
			key = ""
			continue
		}
		switch key = token.String(); key {
		case "includedFrom":
			if err := tokens.SkipValue(); err != nil {
				return err
			}
		case "expansionLoc":
			inMacro = true
		case "end":
			begin = at
		case "inner":
			// `do { … } while (0)` in a macro is no loop.
			isLoop := kind == "ForStmt" || kind == "WhileStmt" || kind == "DoStmt" && !inMacro
			if l := (extent{begin.number, at.number}); isLoop && !slices.Contains(loops[begin.file], l) {
				loops[begin.file] = append(loops[begin.file], l)
			}
		}
	}
}
