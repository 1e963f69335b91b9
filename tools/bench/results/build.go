package main

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
)

//go:embed c
var cFiles embed.FS

func cFile(name string) string {
	text, err := cFiles.ReadFile("c/" + name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// sanitizer builds the driver and the checked copies, whichever compiler loopls was asked about.
const sanitizer = "clang-22"

// checkedFlags make undefined behaviour trap, and report each load and store to the driver.
var checkedFlags = []string{
	"-O0", "-fsanitize=address,undefined", "-fsanitize-trap=undefined", "-fno-sanitize=function,vptr",
	"-fsanitize-address-use-after-return=never", "-fsanitize-address-outline-instrumentation",
	"-ftrivial-auto-var-init=pattern", "-fsanitize-coverage=func,trace-loads,trace-stores",
}

// A program gathers the functions to run into as few compiles as their flags allow.
type program struct {
	sources map[string]string // By the compiler's command.
	entries map[string]string // The name under which a function can be called, by its command and source.
}

// add returns the name of a function that calls this source of a kernel, as the command compiles it.
func (p program) add(command []string, k kernel, source string) string {
	line := strings.Join(command, " ")
	if name, ok := p.entries[line+source]; ok {
		return name
	}
	name := fmt.Sprint("entry", len(p.entries))
	p.entries[line+source] = name
	p.sources[line] += fmt.Sprintf("#define %[1]s %[2]s_body\n%[3]s#undef %[1]s\nENTRY(%[2]s, %[4]s, %[5]s, %[6]s)\n",
		k.name, name, source, k.pointer, stateType(k.element), k.size)
	return name
}

// build links the program "run", which compares each variant with its kernel.
func (t trial) build(variants []variant) error {
	p := program{map[string]string{}, map[string]string{}}
	var table strings.Builder
	for _, v := range variants {
		flags := append(t.setup.flags(), flagsOf(v.Promise)...)
		optimized, checked := slices.Concat([]string{t.setup.compiler}, flags), slices.Concat([]string{sanitizer}, flags, checkedFlags)
		k, fixed := v.kernel, optimized
		if t.setup.target == "" {
			fixed = slices.Concat(optimized, v.Flags)
		}
		fmt.Fprintf(&table, "VARIANT(%s, %t, %d, %s, %s, %s, %s)\n", k.element, k.isNest, termsOf(k, v.Promise),
			p.add(checked, k, k.source), p.add(checked, k, v.source), p.add(optimized, k, k.source), p.add(fixed, k, v.source))
	}
	files := map[string]string{"variants.h": table.String()}
	for _, name := range []string{"prelude.h", "driver.h", "inputs.h", "watch.h", "driver.c"} {
		files[name] = cFile(name)
	}
	for name, text := range files {
		if err := t.write(name, text); err != nil {
			return err
		}
	}
	// The driver itself is not instrumented, so it gets ASan only when it is linked.
	if _, err := t.command(sanitizer, "-O1", "-c", "driver.c"); err != nil {
		return err
	}
	link := []string{"-fsanitize=address", "-fuse-ld=lld", "-o", "run", "driver.o"}
	for i, line := range slices.Sorted(maps.Keys(p.sources)) {
		name, command := fmt.Sprint("part", i), strings.Fields(line)
		if err := t.write(name+t.setup.extension(), "#include \"prelude.h\"\n#include \"driver.h\"\n"+p.sources[line]); err != nil {
			return err
		}
		if _, err := t.command(command[0], append(command[1:], "-fno-exceptions", "-c", name+t.setup.extension())...); err != nil {
			return err
		}
		link = append(link, name+".o")
	}
	_, err := t.command(sanitizer, append(link, "-lmvec", "-lm")...)
	return err
}
