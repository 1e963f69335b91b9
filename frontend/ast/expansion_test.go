package ast

import (
	"testing"

	"loopls/frontend"
)

func TestMacrosAreWhole(t *testing.T) {
	const definitions = "#define A (1 << 8)\n#define B 1 << 8\n#define C B\n#define D -A // why\n#define E(x) ((x) + \\\n 1)\n#define F F\n#define G\n"
	macros := frontend.Macros{}
	macros.Read([]byte(definitions))
	for use, want := range map[string]bool{"A": true, "B": false, "C": false, "D": true, "E(n)": true, "F": false, "G": false, "n": true} {
		file := NewFile(frontend.Parse("t.c", []byte("void f() { 2 * "+use+"; }"), false), func() frontend.Macros { return macros })
		if f := file.FuncAt(0); f.MacrosAreWhole(f.Block) != want {
			t.Errorf("%s: want %v", use, want)
		}
	}
}
