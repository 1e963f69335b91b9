package loop

import (
	"regexp"
	"slices"
)

// UnmarshalText reads the expressions of a stored report, which holds them as text.
func (e *Expr) UnmarshalText(text []byte) error {
	*e = ParseExpr(string(text))
	return nil
}

// longestParsed bounds the reader's recursion. loopls prints nothing near it.
const longestParsed = 4096

// ParseExpr undoes String. Text that String would not print in just that way stays whole, as OpVerbatim.
func ParseExpr(text string) Expr {
	if len(text) <= longestParsed {
		reader := exprReader{exprToken.FindAllString(text, -1)}
		if e := reader.expression(bindsChoice); e.Known() && e.String() == text {
			return e
		}
	}
	return Verbatim(text)
}

var (
	exprToken = regexp.MustCompile(theCounter + `|` + operators[OpNoWrap].symbol + `|\d[\w.]*|[\w$\pL]+(::[\w$\pL]+)*|->|\+\+|--|<<|>>|[<>=!]=|&&|\|\||\S`)
	nameStart = regexp.MustCompile(`^[A-Za-z_$\pL]`)
)

// An exprReader skips what it does not expect, since ParseExpr checks the result by printing it.
type exprReader struct{ tokens []string }

func (r *exprReader) next() (token string) {
	if len(r.tokens) > 0 {
		token, r.tokens = r.tokens[0], r.tokens[1:]
	}
	return token
}

// operator takes the next token, if it is an operator whose precedence is wanted.
func (r *exprReader) operator(wanted func(precedence) bool) (Op, bool) {
	if len(r.tokens) == 0 {
		return 0, false
	}
	i := slices.IndexFunc(operators[:], func(o operator) bool { return o.symbol == r.tokens[0] && wanted(o.binds) })
	if i < 0 {
		return 0, false
	}
	r.next()
	return Op(i), true
}

func (r *exprReader) expression(least precedence) Expr {
	e := r.operand()
	for {
		op, found := r.operator(func(binds precedence) bool { return binds >= least && binds != bindsPrefix })
		if !found {
			return e
		}
		e = r.continued(e, op)
	}
}

// continued reads what follows an operator that came after left.
func (r *exprReader) continued(left Expr, op Op) Expr {
	switch op {
	case OpMember, OpArrow:
		return Select(op, left, r.next())
	case OpIndex, OpCall:
		return Compose(op, append([]Expr{left}, r.arguments()...)...)
	case OpChoice:
		yes := r.expression(bindsChoice)
		r.next()
		return Compose(op, left, yes, r.expression(bindsChoice))
	case OpNoWrap:
		if left.Text == theCounter {
			return Compose(op)
		}
		return Compose(op, left)
	default:
		return Compose(op, left, r.expression(operators[op].binds+1))
	}
}

// arguments reads a list, and the bracket that closes it.
func (r *exprReader) arguments() (list []Expr) {
	if len(r.tokens) > 0 && r.tokens[0] == ")" {
		r.next()
		return nil
	}
	for separator := ","; separator == ","; separator = r.next() {
		list = append(list, r.expression(bindsChoice))
	}
	return list
}

func (r *exprReader) operand() Expr {
	if op, found := r.operator(func(binds precedence) bool { return binds == bindsPrefix }); found {
		e := r.expression(bindsPrefix)
		if op == OpNegate && e.Op == OpNumber {
			return Number("-" + e.Text)
		}
		return Compose(op, e)
	}
	switch token := r.next(); {
	case token == "(":
		e := r.expression(bindsChoice)
		r.next()
		return e
	case nameStart.MatchString(token):
		return Name(token)
	case token != "" && '0' <= token[0] && token[0] <= '9':
		return Number(token)
	}
	return Expr{}
}
