package edit

import (
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/loop"
)

// A Place is a loop as it is written in its file.
type Place struct {
	Loop    loop.Loop
	File    *ast.File
	Start   int // Of its keyword, or of the macro that makes it.
	Pragmas []frontend.Pragma
	// Reads reports whether the compiler reads a pragma. Those of another compiler are not removed. Nil reads all.
	Reads func(frontend.Pragma) bool
	C89   bool // Declarations may stand only at the start of a block.

	// These are set by Parse.
	Func *ast.Func // Nil if a macro makes the function.
	Stmt *ast.Loop // Nil if a macro or a goto makes the loop. It has a body.
}

// NewPlace finds a loop and its pragmas.
func NewPlace(l loop.Loop, file *ast.File, c89 bool) Place {
	start := file.Offset(l.Position)
	return Place{Loop: l, File: file, Start: start, Pragmas: file.PragmasOn(start), C89: c89}
}

// Parse finds the loop in the statement tree of its function.
func (p *Place) Parse() {
	if p.Func = p.File.FuncAt(p.Start); p.Func == nil {
		return
	}
	if stmt := p.Func.LoopAt(p.Start); stmt != nil && stmt.Body != nil {
		p.Stmt = stmt
	}
}

// Source returns a node's text exactly as written.
func (p *Place) Source(n ast.Node) string { return p.File.Source(n.Span()) }

// HoldsDirective reports whether a line for the preprocessor lies inside a node.
func (p *Place) HoldsDirective(n ast.Node) bool { return len(p.File.Directives(n.Span())) > 0 }

// Editable reports whether a pragma is spelled at its loop, for every build, and for that loop alone.
func Editable(p frontend.Pragma) bool { return p.Macro == "" && !p.Conditional }
