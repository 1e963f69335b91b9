package dump

import (
	"regexp"
	"strings"

	"loopls/loop"
)

// Calls is what the passes that work across functions said:
//
//	t.c:5:62: optimized:  Inlining twice/0 into mid/1.
//	t.c:9:7: missed:   not inlinable: flip/579 -> rows/578, --param max-inline-insns-auto limit reached
//	t.c:3:6: optimized: Semantic equality hit:left/1->right/2
//
// Functions go by their last name, without scope, arguments or a clone's suffix.
type Calls struct {
	Inlined map[string]bool                     // The functions that were inlined anywhere.
	Kept    map[loop.Position]loop.CallObstacle // Why the call at a place stayed one.
	Twins   map[string]string                   // For a function whose code was dropped, the identical one that stands for it.
}

// NewCalls returns Calls that know nothing yet.
func NewCalls() Calls {
	return Calls{map[string]bool{}, map[loop.Position]loop.CallObstacle{}, map[string]string{}}
}

var (
	inlined    = regexp.MustCompile(`^Inlin(?:ing|ed) (.*?)/\d+ into `)
	notInlined = regexp.MustCompile(`^not inlinable: .*/\d+ -> .*/\d+, (.*)`)
	identical  = regexp.MustCompile(`^Semantic equality hit:(.*?)/\d+->(.*)/\d+`)
)

// obstacles has parts of the reasons in GCC's cif-code.def. The first that fits counts.
var obstacles = []struct {
	words string
	kind  loop.ObstacleKind
}{
	{"body not available", loop.Undefined},
	{"overwritten at link time", loop.Weak},
	{"recursive", loop.Recursive},
	{"limit reached", loop.TooLarge},
	{"would grow", loop.TooLarge},
	{"target specific option mismatch", loop.OtherFeatures},
	{"mismatch", loop.OtherAttributes},
	{"function not inlinable", loop.MarkedNoInline},
}

// Add takes in a message, and reports whether it was about calls.
func (c Calls) Add(m Message) bool {
	if found := inlined.FindStringSubmatch(m.Text); found != nil {
		c.Inlined[LastName(found[1])] = true
	} else if found := notInlined.FindStringSubmatch(m.Text); found != nil {
		c.Kept[m.Position] = obstacleFor(found[1])
	} else if found := identical.FindStringSubmatch(m.Text); found != nil {
		c.Twins[LastName(found[2])] = LastName(found[1])
	} else {
		return false
	}
	return true
}

func obstacleFor(reason string) loop.CallObstacle {
	for _, row := range obstacles {
		if strings.Contains(reason, row.words) {
			return loop.CallObstacle{Kind: row.kind}
		}
	}
	return loop.CallObstacle{Kind: loop.OtherObstacle, Text: strings.Clone(reason)}
}

var templateArguments = regexp.MustCompile(`<[^<>]*>`)

// LastName returns "sum" for "sum.part.0", "sum<int>" or "T n::sum(const std::vector<T>&) [with T = int]".
func LastName(printed string) string {
	name, _, _ := strings.Cut(printed, " [with ")
	if at := strings.LastIndex(name, "operator"); at >= 0 && (at == 0 || strings.ContainsRune(": ", rune(name[at-1]))) {
		return "operator"
	}
	for shorter := ""; strings.Contains(name, "<") && shorter != name; {
		shorter, name = name, templateArguments.ReplaceAllString(name, "")
	}
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "(anonymous namespace)", ""), "(")
	name, _, _ = strings.Cut(name[strings.LastIndexAny(name, ": *&")+1:], ".")
	return name
}
