package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"loopls/internal/testkit"
)

// rawUnits returns the JSON of each unit, untouched.
func rawUnits(t *testing.T, args ...string) (units []string) {
	t.Helper()
	var report struct{ Units []json.RawMessage }
	must(t, json.Unmarshal([]byte(invoke(t, slices.Concat([]string{"check", "--no-cache", "--format", "json"}, args)...).out), &report))
	for _, u := range report.Units {
		units = append(units, string(u))
	}
	return units
}

func TestScanEqualsSingleChecks(t *testing.T) {
	testkit.Slow(t)
	const shared = "#include \"shared.h\"\nvoid f(struct row *r, int n) { for (int i = 0; i < n; i++) r->data[i] += STEP; }\n"
	for name, odd := range map[string][2]string{
		"plain":     {"#define STEP 1\n" + shared, "#define STEP r->count\n#define WIDE\n" + shared},
		"broken":    {"int broken(", gainLoop},
		"crashing":  {"#pragma clang __debug crash\n", gainLoop},
		"lenient":   {"#pragma clang diagnostic ignored \"-Wimplicit-function-declaration\"\n", "int g(void) { return unknown(); }\n"},
		"including": {"#include \"b2.c\"\n", gainLoop},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t)
			write(t, "shared.h", "#pragma once\nstruct row { char *data; int count; };\n"+
				"#ifdef WIDE\nstatic inline void unused(int *v) { while (*v) v++; }\n#endif\n")
			files := map[string]string{"b1.c": odd[0], "b2.c": odd[1]}
			for i := range 4 {
				files[fmt.Sprintf("%c.c", "acde"[i])] = fmt.Sprintf("#define STEP %d\n", i+2) + shared
			}
			var commands, alone []string
			names := slices.Sorted(maps.Keys(files))
			for _, file := range names {
				write(t, file, files[file])
				commands = append(commands, "-O2 "+file)
			}
			writeEntries(t, commands...)
			for _, file := range names {
				alone = append(alone, rawUnits(t, file)...)
			}
			if scanned := rawUnits(t, "--jobs", "1", "."); len(alone) != len(files) || !slices.Equal(scanned, alone) {
				t.Errorf("the scan gave\n%s\nand single checks\n%s", scanned, alone)
			}
		})
	}
}
