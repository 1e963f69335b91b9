package rewrite

import (
	"slices"
	"strings"

	"loopls/advice/edit"
	"loopls/frontend"
	"loopls/frontend/ast"
	"loopls/internal/lists"
	"loopls/loop"
)

// storeAlways writes the old value back where the loop stored nothing. Few CPUs can mask a store of narrow elements.
//
//	if (a[i] == x)   →   a[i] = a[i] == x ? y : a[i];
//	  a[i] = y;
type storeAlways struct{}

func (storeAlways) applies(_ *Site, p Problem) bool {
	return p.Goal == RealVectors || p.Goal == Contiguous || p.is(VectorCode, loop.ControlFlow, loop.NotProfitable, loop.UnsupportedOperation)
}

// A selection gathers the conditional stores of a loop that become selects.
type selection struct {
	*flow
	targets, unread exprSet  // Those that need a promise, and those of them that some iteration does not even read.
	names           []string // Of the new locals.
}

func (storeAlways) apply(s *Site, _ Problem) []edit.Plan {
	f, ok := s.plainFlow()
	if !ok || f.leavesEarly || !s.Func.MacrosAreWhole(s.Stmt.Body) {
		return nil
	}
	t := &selection{flow: f}
	var edits []edit.Edit
	statements := ast.Statements(s.Stmt.Body)
	for i, statement := range statements {
		branch, isIf := statement.(*ast.If)
		if !isIf || !hasPlainCondition(branch) {
			continue
		}
		if i == len(statements)-2 && onlyContinues(branch) && ast.First[*ast.Jump](s.Stmt.Body) == soleStatement(branch.Then) {
			edits = append(edits, t.afterContinue(branch, statements[i+1])...)
			break
		}
		if len(s.leaves(s.Stmt)) > 0 {
			return nil // A `continue` may skip the condition, which would then not be all that guards the store.
		}
		if oneTarget := t.asChoice(branch); oneTarget != nil {
			edits = append(edits, oneTarget...)
		} else {
			edits = append(edits, t.withFlag(branch)...)
		}
	}
	if edits == nil {
		return nil
	}
	return just(f.withFusing(edit.Step{Action: "store in every iteration, with a select", Promise: t.promise(), Edits: edits}))
}

// oldValue returns what stands for an element where it keeps its value, and the declaration that this needs, if any.
// Without it clang would choose between two addresses, and could not vectorize the load.
func (t *selection) oldValue(change ast.Node) (text string, declaration edit.Code) {
	store, element := t.storeOf(change), t.site.Source(ast.Target(change))
	if !t.unread.has(store.object) {
		return element, ""
	}
	t.names = append(t.names, t.site.unusedName(t.names, "old", "old_"+lastName(root(store.object))))
	name := t.names[len(t.names)-1]
	return name, edit.Code(store.typeName + name + " = " + element + ";")
}

func (t *selection) promise() string {
	if len(t.targets) == 0 {
		return ""
	}
	elements := edit.Enumerate(lists.Map(t.targets, quote), "and")
	if len(t.unread) > 0 {
		return elements + " must exist, be writable and be unused by other threads in every iteration"
	}
	return elements + " must be writable and unused by other threads, even in iterations that store nothing"
}

func onlyContinues(branch *ast.If) bool {
	jump, ok := soleStatement(branch.Then).(*ast.Jump)
	return ok && jump.Keyword == "continue" && branch.Else == nil
}

// elementChange returns the assignment, `++` or `--` of a statement that changes one element and does nothing else. Otherwise it is nil.
func (t *selection) elementChange(statement ast.Node) ast.Node {
	simple, ok := soleStatement(statement).(*ast.ExprStmt)
	if !ok || ast.Target(simple.X) == nil {
		return nil
	}
	store := t.storeOf(simple.X)
	if store == nil || !store.inMemory() || store.cType().bits == 0 || !t.moves(store.object) || store.typeName == "" {
		return nil
	}
	return simple.X
}

// mayAlwaysStore reports whether nothing but data decides the store, and if so notes what the user must promise.
// A test of the counter or of a pointer may be what keeps it within the array.
func (t *selection) mayAlwaysStore(change ast.Node, conditions ...ast.Node) bool {
	store := t.storeOf(change)
	isRead := slices.ContainsFunc(t.operations, func(o *operation) bool {
		return !o.store && o.alwaysRuns() && o.object.Equal(store.object)
	})
	isPure := lists.All(conditions, func(condition ast.Node) bool { return lists.All(t.in(condition), (*operation).onlyReads) })
	if !isPure || !t.stepsEvenly(ast.Target(change)) || t.isSameForAllThreads(ast.Target(change)) || !isRead && !lists.All(conditions, t.testsOnlyData) {
		return false
	}
	if isLocalArray := lists.All(store.instance.Objects(store.in.Pointer()), store.instance.IsSlot); !isRead || !isLocalArray {
		t.targets = t.targets.with(store.object)
	}
	if !isRead {
		t.unread = t.unread.with(store.object)
	}
	return true
}

// isSameForAllThreads reports an element whose place does not follow a loop around, which OpenMP shares among threads.
// They may all set it, but one that wrote the old value back would undo another's store.
func (t *selection) isSameForAllThreads(element ast.Node) bool {
	s := t.site
	for outer := ast.Enclosing[*ast.Loop](t.stmt); outer != nil; outer = ast.Enclosing[*ast.Loop](outer) {
		followsOuter := ast.Any(element, func(name *ast.Ident) bool {
			isSetInOuter := name.Var != nil && ast.Within(name.Var, outer) || s.assigns(outer, loop.Name(name.Name))
			return isSetInOuter && !t.startsAtNumber(name.Var)
		})
		if !followsOuter && slices.ContainsFunc(s.File.PragmasOn(outer.Span().Start), func(p frontend.Pragma) bool { return p.Threads }) {
			return true
		}
	}
	return false
}

// startsAtNumber reports a counter of the loop that has the same first value each time.
func (t *selection) startsAtNumber(v *ast.Var) bool {
	starts, _ := startValues(t.stmt)
	_, isNumber := literalValue(starts[v])
	return isNumber
}

// asChoice writes a chain of `if` and `else if` whose branches all change one element as one assignment.
func (t *selection) asChoice(first *ast.If) []edit.Edit {
	s := t.site
	branches, ok := branchesOf([]ast.Node{first})
	if !ok {
		return nil
	}
	var conditions, changes []ast.Node
	for _, branch := range branches {
		change := t.elementChange(branch.Then)
		if change == nil || len(changes) > 0 && !s.Func.Same(ast.Target(change), ast.Target(changes[0])) {
			return nil
		}
		conditions, changes = append(conditions, branch.Cond), append(changes, change)
	}
	if !t.mayAlwaysStore(changes[0], conditions...) {
		return nil
	}
	old, declaration := t.oldValue(changes[0])
	text := ""
	for i, change := range changes {
		text += s.inChoice(conditions[i]) + " ? " + t.newValue(change, old) + " : "
	}
	statement := edit.Code(s.Source(ast.Target(changes[0])) + " = " + text + old + ";")
	if declaration == "" && s.CommentsIn(first.Span()) == "" {
		return []edit.Edit{edit.Replace(first.Span(), string(statement))}
	}
	return s.Instead(first, edit.Lines(s.CommentsIn(s.OwnSpan(first)), declaration, statement))
}

// afterContinue writes `if (skip) continue; a[i] = x;` as one assignment.
func (t *selection) afterContinue(branch *ast.If, last ast.Node) []edit.Edit {
	s, change := t.site, t.elementChange(last)
	if change == nil || !t.mayAlwaysStore(change, branch.Cond) {
		return nil
	}
	old, declaration := t.oldValue(change)
	statement := s.Source(ast.Target(change)) + " = " + s.inChoice(branch.Cond) + " ? " + old + " : " + t.newValue(change, old) + ";"
	both := frontend.Span{Start: branch.Span().Start, End: last.Span().End}
	return []edit.Edit{edit.Replace(both, s.Written(edit.Lines(s.CommentsIn(both), declaration, edit.Code(statement)), both.Start))}
}

// withFlag keeps the condition in a variable, for a branch that has several statements or an `else`.
func (t *selection) withFlag(branch *ast.If) []edit.Edit {
	s := t.site
	flag := s.unusedName(t.names, "taken", "chosen", "hit")
	lines := []edit.Code{edit.Code("int " + flag + " = " + s.anyOf(nil, []ast.Node{branch.Cond}) + ";")}
	trial, selects := *t, 0
	// Each comment goes above the statement that it stood before or beside.
	commented := branch.Cond.Span().End
	commentsUpTo := func(end int) edit.Code {
		span := frontend.Span{Start: commented, End: end}
		commented = end
		return s.CommentsIn(span)
	}
	for i, arm := range []ast.Node{branch.Then, branch.Else} {
		if arm == nil {
			continue
		}
		for _, statement := range ast.Statements(arm) {
			if _, isSimple := statement.(*ast.ExprStmt); !isSimple {
				return nil
			}
			lines = append(lines, commentsUpTo(s.OwnSpan(statement).End))
			change := t.elementChange(statement)
			if change == nil {
				if slices.ContainsFunc(t.in(statement), func(o *operation) bool { return o.variable == nil && !o.onlyReads() }) {
					return nil
				}
				lines = append(lines, edit.Code("if ("+[]string{"", "!"}[i]+flag+")"), s.Indent(s.CopySpan(statement.Span())))
				continue
			}
			if t.isStoredInBoth(change, branch) || !trial.mayAlwaysStore(change, branch.Cond) {
				return nil
			}
			old, declaration := trial.oldValue(change)
			values := []string{t.newValue(change, old), old}
			lines = append(lines, declaration, edit.Code(s.Source(ast.Target(change))+" = "+flag+" ? "+values[i]+" : "+values[1-i]+";"))
			selects++
		}
	}
	if selects == 0 {
		return nil
	}
	trial.names = append(trial.names, flag)
	*t = trial
	return s.Instead(branch, edit.Lines(append(lines, commentsUpTo(s.OwnSpan(branch).End))...))
}

// isStoredInBoth reports a store that the compiler can make unconditional by itself.
func (t *selection) isStoredInBoth(change ast.Node, branch *ast.If) bool {
	target := ast.Expr(ast.Target(change))
	return t.site.assigns(branch.Then, target) && t.site.assigns(branch.Else, target)
}

// newValue writes what a change gives its element, in a type to which the old value converts without loss.
func (t *selection) newValue(change ast.Node, old string) string {
	s, store := t.site, t.storeOf(change)
	given := store.cType()
	var text string
	switch assign, isAssign := change.(*ast.Assign); {
	case !isAssign:
		text = old + map[loop.Op]string{loop.OpIncrement: " + 1", loop.OpDecrement: " - 1"}[ast.Outermost(change)]
	case assign.Op == 0:
		text, given = s.inChoice(assign.Value), s.typeOf(assign.Value)
	default:
		operator := strings.TrimSuffix(s.File.Code(frontend.Span{Start: assign.Target.Span().End, End: assign.Value.Span().Start}), "=")
		operand := s.Source(assign.Value)
		if ast.OperandNeedsParentheses(ast.Outermost(assign.Value), assign.Op, true) {
			operand = "(" + s.Source(ast.Unparen(assign.Value)) + ")"
		}
		text, given = old+" "+strings.TrimSpace(operator)+" "+operand, s.typeOf(assign.Value)
	}
	// A float would make the other choices floats too. If the type is not known, that can harm only what is wider than a short.
	if store.isInteger() && (given.float || store.bits > 16 && !given.isInteger()) {
		return "(" + strings.TrimSpace(store.typeName) + ")(" + text + ")"
	}
	return text
}

// inChoice returns an expression's text as an operand of `?:`.
func (s *Site) inChoice(n ast.Node) string {
	if op := ast.Outermost(n); op == 0 || op == loop.OpChoice {
		return "(" + s.Source(n) + ")"
	}
	return s.Source(n)
}
