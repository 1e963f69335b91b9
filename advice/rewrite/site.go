package rewrite

import (
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/llvm/ir"
	"loopls/loop"
	"loopls/toolchain"
)

// A Site is all that a rewrite may know of one loop. Between Read and Release it is safe for concurrent use.
type Site struct {
	edit.Place
	Command toolchain.Command
	Can     Abilities // Of the command's compiler.
	// WholeFile returns the lowered module of all that a flag reaches, or nil. The first call may run the compiler.
	WholeFile func() *ir.Module
	// Fuses says that the compiler may turn a product and a sum into one instruction. Read sets it.
	Fuses bool

	code lowered
}

// NewSite finds a loop in its file.
func NewSite(l loop.Loop, file *ast.File, command toolchain.Command) *Site {
	s := &Site{Place: edit.NewPlace(l, file, command.Summary.C89 && !command.CXX), Command: command, Can: abilitiesOf[command.Compiler.Family]}
	s.Reads = s.Can.reads
	return s
}

// Read parses the loop's function, and reads it in a lowered module whose lines are those of the file.
// The module is nil if no clang could read the source.
func (s *Site) Read(module *ir.Module) {
	s.Parse()
	s.code = readLowered(&s.Place, module)
	s.Fuses = s.Command.Args.MayFuse() && (module == nil || !lists.All(module.Functions, lacksFMA))
}

// lacksFMA knows only x86's CPUs, the older of which are the only ones in common use without it.
func lacksFMA(f *ir.Function) bool {
	features := f.Attribute("target-features")
	return strings.Contains(features, "+sse") && !strings.Contains(features, "+fma")
}

// Release lets go of the module. Modules are large, and a file has many loops.
func (s *Site) Release() { s.code = lowered{} }

// inInit reports whether an instruction at a position belongs to the first clause of a `for`, which runs only once.
func (s *Site) inInit(at loop.Position) bool {
	return s.Stmt.Init != nil && s.Stmt.Init.Span().Contains(s.File.Offset(at))
}

func quote(e loop.Expr) string { return edit.Quote(e.String()) }
