// Package sarif writes a report as SARIF 2.1.0, for code scanning.
package sarif

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"loopls/docs"
	"loopls/loop"
	"loopls/report"
)

// object is one SARIF object. Its keys are written in sorted order.
type object = map[string]any

var levels = map[report.Severity]string{report.Warning: "warning", report.Information: "note"}

const schemaURI = "https://json.schemastore.org/sarif-2.1.0.json"

// mostResults is what GitHub takes in one run. It refuses a file with more.
const mostResults = 25000

// Write lists losses since the baseline, warnings, and refusals that the user can act on.
func Write(w io.Writer, v *report.View, version string) error {
	r := run{
		rules: []object{}, results: []object{}, ruleIndex: map[string]int{}, seen: map[string]int{},
		repositories: map[string]string{}, sources: report.Sources{}, labels: v.Labels,
	}
	if v.Comparison != nil {
		r.losses(v.Comparison)
	}
	for _, e := range v.Entries {
		r.findings(e)
	}
	leftOut := r.keepGravest()
	return json.NewEncoder(w).Encode(object{"$schema": schemaURI, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "loopls", "version": version, "rules": r.rules}},
		"columnKind":  "utf16CodeUnits",
		"invocations": []object{r.invocation(v, leftOut)},
		"results":     r.results,
	}}})
}

type run struct {
	rules, results []object
	ruleIndex      map[string]int
	seen           map[string]int    // How many results had each identity.
	repositories   map[string]string // By a project's root.
	sources        report.Sources
	labels         report.Labels
}

// keepGravest cuts the results to mostResults. Within a level, the hottest loops come first already.
func (r *run) keepGravest() (leftOut int) {
	if leftOut = len(r.results) - mostResults; leftOut <= 0 {
		return 0
	}
	order := []any{"error", "warning", "note"}
	slices.SortStableFunc(r.results, func(a, b object) int { return slices.Index(order, a["level"]) - slices.Index(order, b["level"]) })
	r.results = r.results[:mostResults]
	return leftOut
}

const lossHelp = "The loop has lost an optimization that it had in the baseline. To accept the loss, write the baseline again."

func (r *run) losses(comparison *report.Comparison) {
	for _, c := range comparison.Changes {
		if c.Direction == loop.Lost {
			rule := r.rule("regression/"+string(c.Aspect), "error", "Lost since the baseline: "+string(c.Aspect), lossHelp)
			r.add(rule, r.labels.Before(*c.Unit, c.Message+" (was: "+c.Before+")"), c.Unit, loop.Loop{Position: c.Position, Function: c.Function, Fingerprint: c.Fingerprint})
		}
	}
}

func (r *run) findings(e report.Entry) {
	fixes := r.fixes(e)
	if report.RemainderText(*e.Loop) != "" {
		rule := r.rule(report.CodeInRemainder, "note", "Vectorized loop spends its time in scalar code", docs.Section("time.md", report.CodeInRemainder))
		addMeasures(r.add(rule, r.labels.Before(*e.Unit, report.Timed(*e.Loop, report.Headline(*e.Loop))), e.Unit, *e.Loop), *e.Loop)
	}
	for _, f := range report.Findings(*e.Loop) {
		level, listed := levels[f.Severity]
		if !listed {
			continue
		}
		text := r.labels.Before(*e.Unit, f.Message)
		if share := report.TimeText(e.Time); share != "" {
			text = share + " · " + text
		}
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
		addMeasures(result, *e.Loop)
	}
}

// addMeasures adds what a profile or a run says of a loop. Viewers sort by rank, which goes from 0 to 100.
func addMeasures(result object, l loop.Loop) {
	if l.Time != nil {
		result["rank"] = math.Round(10000*l.OwnTime()) / 100
	}
	if l.Profile != nil || l.Time != nil {
		result["properties"] = struct {
			*loop.Profile
			Time *loop.Time `json:"time,omitempty"`
		}{l.Profile, l.Time}
	}
}

// rule returns the index of a rule, which it adds at its first use.
func (r *run) rule(id, level, title, help string) int {
	if _, known := r.ruleIndex[id]; !known {
		help = cmp.Or(help, title)
		r.ruleIndex[id] = len(r.rules)
		r.rules = append(r.rules, object{
			"id": id, "shortDescription": object{"text": braces.Replace(title)}, "fullDescription": object{"text": description(title, help)},
			"help":                 object{"text": braces.Replace(help), "markdown": braces.Replace(help)},
			"defaultConfiguration": object{"level": level}, "properties": object{"tags": []string{"performance"}},
		})
	}
	return r.ruleIndex[id]
}

func (r *run) add(ruleIndex int, text string, u *loop.Unit, l loop.Loop) object {
	rule := r.rules[ruleIndex]
	identity := fmt.Sprintf("%q", []any{l.File, l.Function, l.Fingerprint, rule["id"], u.Preset}) + r.labels.Compiler(*u) + u.Build
	r.seen[identity]++
	digest := sha256.Sum256([]byte(identity))
	fingerprint := fmt.Sprintf("%x:%d", digest[:8], r.seen[identity])
	result := object{
		"ruleId": rule["id"], "ruleIndex": ruleIndex, "level": rule["defaultConfiguration"].(object)["level"], "message": message(text),
		"locations": []object{{
			"physicalLocation": r.physical(u, l.Position),
			"logicalLocations": []object{{"name": l.Function, "kind": "function"}},
		}},
		// GitHub reads only the second name.
		"partialFingerprints": object{"loop/v1": fingerprint, "primaryLocationLineHash": fingerprint},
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
				byFile[edit.File] = object{"artifactLocation": r.artifact(e.Unit, edit.File), "replacements": []object{}}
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

func (r *run) invocation(v *report.View, leftOut int) object {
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
	if text := v.RunText(); text != "" {
		note(text)
	}
	if v.Comparison != nil {
		for _, text := range v.Comparison.Notes {
			note(text)
		}
	}
	if leftOut > 0 {
		text := fmt.Sprintf("GitHub takes at most %d results, so the least grave are left out: %s. `--path` narrows a run",
			mostResults, report.Count(leftOut, "result"))
		notifications = append(notifications, object{"level": "warning", "message": message(text)})
	}
	return object{"executionSuccessful": succeeded, "toolExecutionNotifications": notifications}
}
