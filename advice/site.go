package advice

import (
	"slices"
	"strings"

	"loopls/frontend"
	"loopls/loop"
	"loopls/toolchain"
)

// A site is a loop as it is written: all that an edit to it must know.
type site struct {
	loop     loop.Loop
	command  toolchain.Command
	file     *frontend.File
	start    int                // Of its keyword, or of the macro that makes it.
	written  *frontend.Loop     // Nil if a macro or a goto makes it.
	function *frontend.Function // Nil if a macro makes it.
	pragmas  []frontend.Pragma
	facts    facts // Set once the loop has been lowered.
}

func newSite(l loop.Loop, file *frontend.File, command toolchain.Command) *site {
	s := &site{loop: l, command: command, file: file, start: file.Offset(l.Position)}
	s.written, s.function, s.pragmas = file.LoopAt(s.start), file.FunctionAt(s.start), file.PragmasOn(s.start)
	return s
}

// tokens returns those of the loop statement, or none if it is not written as one.
func (s *site) tokens() tokens {
	if s.written == nil {
		return nil
	}
	return s.file.Lex(s.written.Span)
}

// editable reports whether a pragma is spelled at the loop, for every build, and for it alone.
func (s *site) editable(p frontend.Pragma) bool {
	return p.Macro == "" && !p.Conditional
}

func (s *site) hasFlag(prefixes ...string) bool {
	return slices.ContainsFunc(s.command.Args.List(), func(flag string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(flag, prefix) })
	})
}

func (s *site) isC89() bool {
	return !s.command.CXX && s.hasFlag("-std=c89", "-std=c90", "-std=gnu89", "-std=gnu90", "-ansi")
}
