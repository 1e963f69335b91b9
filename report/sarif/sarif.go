// Package sarif writes a report as SARIF 2.1.0, for code scanning.
package sarif

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"loopls/loop"
	"loopls/report"
)

// object is one SARIF object. Its keys are written in sorted order.
type object = map[string]any

var levels = map[report.Severity]string{report.Warning: "warning", report.Information: "note"}

// Write lists warnings, refusals that the user can act on, and losses since the baseline.
func Write(w io.Writer, v *report.View, version string) error {
	r := run{rules: []object{}, results: []object{}, ruleIndex: map[string]int{}, seen: map[string]int{}, sources: report.Sources{}, labels: v.Labels}
	if v.Comparison != nil {
		r.losses(v.Comparison)
	}
	for _, e := range v.Entries {
		r.findings(e)
	}
	return json.NewEncoder(w).Encode(object{"version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "loopls", "version": version, "rules": r.rules}},
		"columnKind":  "utf16CodeUnits",
		"invocations": []object{r.invocation(v)},
		"results":     r.results,
	}}})
}

type run struct {
	rules, results []object
	ruleIndex      map[string]int
	seen           map[string]int // How many results had each identity.
	sources        report.Sources
	labels         report.Labels
}

func (r *run) losses(comparison *report.Comparison) {
	for _, c := range comparison.Changes {
		if c.Direction == loop.Lost {
			rule := r.rule("regression/"+string(c.Aspect), "error", "Lost since the baseline: "+string(c.Aspect), "")
			r.add(rule, r.labels.Before(*c.Unit, c.Message+" (was: "+c.Before+")"), c.Unit, loop.Loop{Position: c.Position, Function: c.Function, Fingerprint: c.Fingerprint})
		}
	}
}

func (r *run) findings(e report.Entry) {
	fixes := r.fixes(e)
	for _, f := range report.Findings(*e.Loop) {
		level, listed := levels[f.Severity]
		if !listed {
			continue
		}
		text := r.labels.Before(*e.Unit, f.Message)
		for _, fix := range e.Fixes {
			if len(fix.Edits) == 0 {
				text += ". Fix: " + report.FixText(fix)
			}
		}
		result := r.add(r.rule(f.Rule(), level, f.Title(), f.Explanation()), text, e.Unit, *e.Loop)
		var related []object
		for i, place := range f.Related {
			related = append(related, object{"id": i + 1, "message": message(place.Message), "physicalLocation": r.physical(e.Unit, place.Position)})
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		if fixes != nil {
			result["fixes"] = fixes
		}
		if e.Profile != nil {
			result["properties"] = e.Profile
		}
	}
}

// rule returns the index of a rule, which it adds at its first use.
func (r *run) rule(id, level, title, help string) int {
	if _, known := r.ruleIndex[id]; !known {
		help = cmp.Or(help, title)
		r.ruleIndex[id] = len(r.rules)
		r.rules = append(r.rules, object{
			"id": id, "shortDescription": object{"text": title}, "help": object{"text": help, "markdown": help},
			"defaultConfiguration": object{"level": level}, "properties": object{"tags": []string{"performance"}},
		})
	}
	return r.ruleIndex[id]
}

func (r *run) add(ruleIndex int, text string, u *loop.Unit, l loop.Loop) object {
	rule := r.rules[ruleIndex]
	identity := fmt.Sprintf("%q", []any{l.File, l.Function, l.Fingerprint, rule["id"], u.Preset}) + r.labels.Compiler(*u)
	r.seen[identity]++
	digest := sha256.Sum256([]byte(identity))
	result := object{
		"ruleId": rule["id"], "ruleIndex": ruleIndex, "level": rule["defaultConfiguration"].(object)["level"], "message": message(text),
		"locations": []object{{
			"physicalLocation": r.physical(u, l.Position),
			"logicalLocations": []object{{"name": l.Function, "kind": "function"}},
		}},
		"partialFingerprints": object{"loop/v1": fmt.Sprintf("%x:%d", digest[:8], r.seen[identity])},
	}
	r.results = append(r.results, result)
	return result
}

func (r *run) fixes(e report.Entry) []object {
	var fixes []object
	for _, fix := range e.Fixes {
		var changes []object
		byFile := map[string]object{}
		for _, edit := range fix.Edits {
			if byFile[edit.File] == nil {
				byFile[edit.File] = object{"artifactLocation": artifact(edit.File), "replacements": []object{}}
				changes = append(changes, byFile[edit.File])
			}
			byFile[edit.File]["replacements"] = append(byFile[edit.File]["replacements"].([]object), object{
				"deletedRegion":   object{"byteOffset": edit.Start, "byteLength": edit.End - edit.Start},
				"insertedContent": object{"text": edit.Text},
			})
		}
		if changes != nil {
			fixes = append(fixes, object{"description": message(report.FixText(fix)), "artifactChanges": changes})
		}
	}
	return fixes
}

func (r *run) invocation(v *report.View) object {
	notifications, succeeded, said := []object{}, true, map[string]bool{}
	note := func(text string) {
		if !said[text] {
			said[text] = true
			notifications = append(notifications, object{"level": "note", "message": message(text)})
		}
	}
	for i, u := range v.Units {
		for _, n := range u.Notes {
			note(n.Message)
		}
		for _, e := range u.Errors {
			e.File, succeeded = cmp.Or(e.File, u.File), false
			notifications = append(notifications, object{
				"level": "error", "message": message(e.Message), "locations": []object{{"physicalLocation": r.physical(&v.Units[i], e.Position)}},
			})
		}
	}
	if v.Comparison != nil {
		for _, text := range v.Comparison.Notes {
			note(text)
		}
	}
	return object{"executionSuccessful": succeeded, "toolExecutionNotifications": notifications}
}

var linkMarks = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

// message keeps `table[i](x)` from being read as one of SARIF's embedded links.
func message(text string) object {
	plain := report.Printable(text)
	if strings.Contains(plain, "](") {
		plain = linkMarks.Replace(plain)
	}
	return object{"text": plain, "markdown": report.Markdown(text)}
}

func artifact(file string) object {
	if filepath.IsAbs(filepath.FromSlash(file)) {
		return object{"uri": (&url.URL{Scheme: "file", Path: path.Join("/", file)}).String()}
	}
	return object{"uri": (&url.URL{Path: file}).String(), "uriBaseId": "%SRCROOT%"}
}

func (r *run) physical(u *loop.Unit, p loop.Position) object {
	location := object{"artifactLocation": artifact(p.File)}
	if p.Line < 1 {
		return location
	}
	region := object{"startLine": p.Line}
	if lines := r.sources.Of(report.Path(u, p.File)); p.Column > 0 && lines.Text != nil {
		before := strings.TrimPrefix(string(lines.Text[lines.Line(p.Line).Start:lines.Offset(p)]), "\ufeff")
		region["startColumn"] = len(utf16.Encode([]rune(before))) + 1
	}
	location["region"] = region
	return location
}
