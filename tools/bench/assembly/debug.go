package main

import (
	"fmt"
	"regexp"
	"slices"
)

// irBlock is a name in the IR, and no part of an answer.
var irBlock = regexp.MustCompile(`"block":\s*"[^"]*"`)

// compareWithDebug holds each answer against the one under -g. Where -g changes the code, a different answer is not judged.
func compareWithDebug(plain, debug compiled) (findings []finding) {
	changed := map[string]bool{}
	codes := map[string]string{}
	for _, f := range plain.functions {
		codes[f.name], changed[f.name] = f.code(), true
	}
	for _, f := range debug.functions {
		changed[f.name] = codes[f.name] != f.code()
	}
	inChangedCode := func(c loopCopy) bool { return changed[c.Symbol] }

	others := map[position][]*sourceLoop{}
	for _, l := range debug.loops {
		others[l.position] = append(others[l.position], l)
	}
	judge := func(l, other *sourceLoop) {
		f := finding{loop: l, claim: "the same under -g", shown: fmt.Sprintf("%s\n  with -g: %s", l.answer, other.answer)}
		switch {
		case irBlock.ReplaceAllString(l.answer, "") == irBlock.ReplaceAllString(other.answer, ""):
		case slices.ContainsFunc(slices.Concat(l.Copies, other.Copies), inChangedCode):
			f.outcome = unjudged
		default:
			f.outcome = contradicted
		}
		findings = append(findings, f)
	}
	for _, l := range plain.loops {
		other := &sourceLoop{}
		if rest := others[l.position]; len(rest) > 0 {
			other, others[l.position] = rest[0], rest[1:]
		}
		judge(l, other)
	}
	for _, l := range debug.loops {
		if slices.Contains(others[l.position], l) {
			judge(&sourceLoop{position: l.position}, l)
		}
	}
	return findings
}
