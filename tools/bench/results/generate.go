package main

import (
	_ "embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"strings"
	"unicode"
)

//go:embed shapes.txt
var shapes string

// A grammar holds the alternatives of each rule. The head of shapes.txt describes the notation.
type grammar map[string][]string

func parseGrammar(text string) grammar {
	g, rule := grammar{}, ""
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		switch {
		case content == "" || line[0] == '#':
		case strings.HasPrefix(line, "    "):
			g[rule][len(g[rule])-1] += " " + content
		case line[0] == ' ':
			g[rule] = append(g[rule], content)
		default:
			rule, content, _ = strings.Cut(content, ":")
			if content != "" {
				g[rule] = []string{strings.TrimSpace(content)}
			}
		}
	}
	return g
}

// A kernel is one generated function. All have the parameters a, b, c, s, n, m, k and w.
type kernel struct {
	name, source string
	element      string // The type of the arrays' elements.
	pointer      string // The type of a, b and c.
	size         string // The type of n and m.
	isNest       bool   // It reaches m rows that lie w elements apart.
}

// An expansion makes the choices for one kernel.
type expansion struct {
	*rand.Rand
	grammar grammar
	chosen  map[string]string // For the rules that are expanded once.
}

func generate(g grammar, shape string, s setup, seed uint64, count int) []kernel {
	g = maps.Clone(g)
	if s.isC89() {
		g["Let"] = []string{""}
	}
	if s.target != "" { // The code runs on this machine, where a long is wider.
		g["N"], g["I"] = []string{"int", "int", "unsigned"}, []string{"$N"}
	}
	random, kernels := rand.New(rand.NewPCG(seed, 0)), make([]kernel, count)
	for i := range kernels {
		e := expansion{random, g, map[string]string{}}
		// The first rule's alternatives take turns, so that a file leaves none out.
		alternatives := e.alternatives(shape)
		kernels[i] = e.kernel(fmt.Sprint(shape, "_", i), alternatives[i%len(alternatives)])
	}
	return kernels
}

func (e expansion) kernel(name, pattern string) kernel {
	body := e.expand(pattern)
	if let, hasCounters := e.chosen["Let"]; hasCounters && let == "" {
		body = e.expand("$counters ") + body + e.expand(" $counters_after")
	}
	k := kernel{name: name, element: e.expand("$T"), size: e.expand("$N"), isNest: e.chosen["Nest"] != ""}
	declarator := "$T *$Restrict %s"
	if e.chosen["Rows"] != "" {
		declarator = "$T (*$Restrict %s)[WIDTH]"
	}
	k.pointer = fmt.Sprintf(e.expand(strings.Replace(declarator, "$Restrict ", "", 1)), "")
	head := fmt.Sprintf("void %s("+strings.Repeat(declarator+", ", 3)+"STATE *$Restrict s, $N n, $N m, int k, int w)", name, "a", "b", "c")
	head = strings.NewReplacer("STATE", stateType(k.element), "* ", "*").Replace(e.expand(head))
	k.source = head + " {\n" + e.layOut(body) + "}\n"
	return k
}

// stateType names the structure that the prelude has for a type of element.
func stateType(element string) string { return "struct " + element + "_state" }

// reference matches `$rule`, and `$Rule=rule`, which settles the first by the second and leaves no text.
var reference = regexp.MustCompile(`^\$(\w+)(?:=(\w+))?`)

func (e expansion) expand(text string) string {
	at := strings.IndexAny(text, "$«")
	if at < 0 {
		return text
	}
	if found := reference.FindStringSubmatch(text[at:]); found != nil {
		return text[:at] + e.rule(found[1], found[2]) + e.expand(text[at+len(found[0]):])
	}
	choices, rest := splitChoices(text[at:])
	return text[:at] + e.expand(choices[e.IntN(len(choices))]) + e.expand(rest)
}

func (e expansion) rule(name, settledBy string) string {
	if settledBy != "" {
		if _, settled := e.chosen[name]; !settled {
			e.chosen[name] = e.rule(settledBy, "")
		}
		return ""
	}
	if text, ok := e.chosen[name]; ok {
		return text
	}
	alternatives := e.alternatives(name)
	text := e.expand(alternatives[e.IntN(len(alternatives))])
	if unicode.IsUpper(rune(name[0])) {
		e.chosen[name] = text
	}
	return text
}

func (e expansion) alternatives(rule string) []string {
	if len(e.grammar[rule]) == 0 {
		panic("the grammar has no rule " + rule)
	}
	return e.grammar[rule]
}

// splitChoices takes the leading «x|y» from a text. C's || is written with a space on each side.
func splitChoices(text string) (choices []string, rest string) {
	depth, start := 0, len("«")
	for at, r := range text {
		switch {
		case r == '«':
			depth++
		case r == '»':
			if depth--; depth == 0 {
				return append(choices, text[start:at]), text[at+len("»"):]
			}
		case r == '|' && depth == 1 && !strings.HasPrefix(text[at-1:], " || ") && !strings.HasPrefix(text[at-2:], " || "):
			choices, start = append(choices, text[start:at]), at+1
		}
	}
	panic("no end to " + text)
}

// layOut gives each statement a line, and some a comment, which a rewrite has to carry along without harm.
func (e expansion) layOut(code string) string {
	var out, line strings.Builder
	braces, parentheses, unbraced := 1, 0, 0
	endLine := func() {
		if text := strings.Join(strings.Fields(line.String()), " "); text != "" {
			out.WriteString(strings.Repeat("  ", braces+unbraced) + text + e.expand("$comment") + "\n")
		}
		line.Reset()
	}
	for at, r := range code {
		if r == '}' {
			braces--
		}
		line.WriteRune(r)
		switch r {
		case '(':
			parentheses++
		case ')':
			parentheses--
			if parentheses == 0 && opensBody.MatchString(line.String()) && !strings.HasPrefix(strings.TrimSpace(code[at+1:]), "{") {
				endLine()
				unbraced++
			}
		case '{', '}', ';':
			if parentheses == 0 {
				endLine()
				unbraced = 0
			}
		}
		if r == '{' {
			braces++
		}
	}
	return out.String()
}

var opensBody = regexp.MustCompile(`^\s*(for|while|if|else if) \(`)
