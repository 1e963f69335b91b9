package gcc

import (
	"bytes"
	"regexp"
	"slices"

	"loopls/analysis/backend"
	"loopls/frontend"
	"loopls/loop"
)

var (
	optimizeOptions = regexp.MustCompile(`\b(?:__)?optimize(?:__)?\s*\(([^()]*)\)`)
	optionsPragma   = regexp.MustCompile(`^#\s*pragma\s+GCC\s+(optimize|push_options|pop_options|reset_options)\s*\(?([^()\n]*)`)
)

// declaration returns the text before a function's body, with all attributes that stand there.
func declaration(file *frontend.File, f *frontend.Function) frontend.Span {
	start := bytes.LastIndexAny(file.Blanked()[:min(f.Start, f.Body.Start)], ";{}") + 1
	start += len(file.Blanked()[start:f.Start]) - len(bytes.TrimLeft(file.Blanked()[start:f.Start], " "))
	return frontend.Span{Start: start, End: f.Body.Start}
}

// optimizeAttribute returns the `optimize` attribute of the function around a position, or else the pragma in effect there, or nil.
func optimizeAttribute(file *frontend.File, at loop.Position) *loop.Hint {
	f := file.FunctionAt(file.Offset(at))
	if f == nil {
		return nil
	}
	hint := func(offset int, options string) *loop.Hint {
		return &loop.Hint{Option: "optimize", Value: string(bytes.TrimSpace([]byte(options))), Position: file.Position(offset)}
	}
	head := declaration(file, f)
	text := file.Source(head)
	if found := optimizeOptions.FindStringSubmatchIndex(text); found != nil && head.Start+found[0] != f.NameSpan.Start {
		return hint(head.Start+found[0], text[found[2]:found[3]])
	}
	var current *loop.Hint
	var pushed []*loop.Hint
	for _, d := range file.Directives(frontend.Span{End: f.Start}) {
		if d.Name != "pragma" {
			continue
		}
		switch found := optionsPragma.FindStringSubmatch(file.Code(d.Span)); {
		case found == nil:
		case found[1] == "optimize":
			current = hint(d.Start, found[2])
		case found[1] == "push_options":
			pushed = append(pushed, current)
		case found[1] == "pop_options" && len(pushed) > 0:
			current, pushed = pushed[len(pushed)-1], pushed[:len(pushed)-1]
		default:
			current = nil
		}
	}
	return current
}

func isMarkedNoInline(sources *backend.Sources, declared loop.Position) bool {
	file := sources.File(declared.File)
	f := file.FunctionAt(file.Offset(declared))
	return f != nil && slices.ContainsFunc(file.Tokens(declaration(file, f)), func(token string) bool {
		return token == "noinline" || token == "__noinline__" || token == "noipa"
	})
}
