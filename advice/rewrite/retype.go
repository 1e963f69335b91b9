package rewrite

import (
	"strconv"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// intBits is the size of an int on every target.
const intBits = 32

// A counter is a local integer variable that the loop reads.
type counter struct {
	access
	variable *ast.Var
}

// advanced returns the variable that the loop's header advances first. It is unknown if there is none.
func (s *Site) advanced() loop.Expr {
	if s.Stmt == nil || ast.First[*ast.Ident](s.Stmt.Step) == nil {
		return loop.Expr{}
	}
	return ast.Expr(ast.First[*ast.Ident](s.Stmt.Step))
}

func (s *Site) counterNamed(name loop.Expr) (c counter, ok bool) {
	if c.access, _ = s.code.load(name); s.Stmt == nil || !c.isInteger() || c.volatile {
		return c, false
	}
	for use := range ast.All[*ast.Ident](s.Stmt) {
		if ast.Expr(use).Equal(name) {
			c.variable = use.Var
			break
		}
	}
	return c, c.variable != nil
}

func (c counter) usesIn(n ast.Node) []*ast.Ident {
	return lists.Filter(c.variable.Uses, func(use *ast.Ident) bool { return ast.Within(use, n) })
}

// retype changes the type of the loop's counter. If its arithmetic changes with it,
// the counter gets its old type back by a cast wherever it is more than a subscript.
func (s *Site) retype(c counter, newType, promise string, changesArithmetic bool) edit.Plan {
	if !s.hasFixedType(c.variable) || s.Func.HidesInBranch(s.Func.Block, c.variable.Name) {
		return nil
	}
	edits, oldType := s.changeDeclaration(c, newType)
	if edits == nil {
		edits, oldType = s.declareInHeader(c, newType), strings.TrimSpace(c.typeName)
	}
	// The IR reads it more often than the text shows where a macro computes with it, and a cast cannot reach there.
	inMacro := len(accessesOf(s.code.loads, c.object)) > len(c.usesIn(s.Stmt))-len(c.usesIn(s.Stmt.Init))
	if edits == nil || oldType == "" || changesArithmetic && inMacro {
		return nil
	}
	// What the header does to the counter itself is the promise's business.
	others := lists.Filter(ast.Split(s.Stmt.Step), func(part ast.Node) bool { return !ast.Expr(ast.Target(part)).Equal(c.object) })
	for _, part := range append(others, s.Stmt.Body) {
		for _, use := range c.usesIn(part) {
			switch {
			case ast.IsWritten(use) || ast.IsAddressed(use) || ast.Enclosing[*ast.Sizeof](use) != nil && !inPlainSubscript(use):
				return nil
			case changesArithmetic && !inPlainSubscript(use):
				edits = append(edits, edit.Insert(use.Span().Start, "("+oldType+")"))
			}
		}
	}
	// The start was converted to the old type: -96 became 160 in an unsigned char. A narrower type converts it anyway.
	if start := s.startOf(c); start != nil && c.bits <= intBits && !s.fits(start, c) {
		edits = append(edits, edit.Replace(start.Span(), s.cast(oldType, start)))
	}
	article := "a "
	if strings.ContainsAny(newType[:1], "aeiou") {
		article = "an "
	}
	return edit.Plan{{Action: "make %s " + article + edit.Quote(newType), Subject: c.variable.Name, Promise: promise, Edits: edits}}
}

// startOf returns the value that the counter is given in the loop's header, or else in its declaration. It may be nil.
func (s *Site) startOf(c counter) ast.Node {
	for assign := range ast.All[*ast.Assign](s.Stmt.Init) {
		if ast.Expr(assign.Target).Equal(c.object) {
			return assign.Value
		}
	}
	return c.variable.Value
}

// fits reports whether the counter's old type holds every value of an expression.
func (s *Site) fits(value ast.Node, c counter) bool {
	if literal, ok := value.(*ast.Literal); ok {
		number, err := strconv.ParseInt(strings.TrimRight(literal.Number, "uUlL"), 0, c.bits)
		return err == nil && number >= 0
	}
	if s.Command.CXX && s.File.Text[value.Span().Start] == '{' {
		return true // Braces allow no conversion that loses anything.
	}
	reads := accessesOf(s.code.accesses, ast.Expr(value))
	return len(reads) > 0 && reads[0].class == c.class && reads[0].bits <= c.bits
}

// inPlainSubscript reports whether a name is in a subscript that only adds and multiplies.
func inPlainSubscript(use *ast.Ident) bool {
	index := ast.Enclosing[*ast.Index](use)
	if index == nil || !ast.Within(use, index.Subscript) {
		return false
	}
	return !ast.Any(index.Subscript, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Binary:
			return n.Op != loop.OpAdd && n.Op != loop.OpSubtract && n.Op != loop.OpMultiply
		case *ast.Unary:
			return n.Op == loop.OpNot || n.Op == loop.OpComplement || n.Op == loop.OpAddress
		case *ast.Call, *ast.Cast:
			return ast.Within(use, n)
		case *ast.Index, *ast.Conditional, *ast.Assign, *ast.Comma:
			return true
		}
		return false
	})
}
