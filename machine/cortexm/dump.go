package cortexm

import (
	"regexp"
	"strconv"
	"strings"

	"loopls/llvm/ir"
)

// Flags make the backend print what Read needs on its standard error.
func Flags() []string {
	return []string{"-mllvm", "-print-after=hardware-loops", "-Rpass-analysis=hardware-loops"}
}

// decisions are what LLVM's HardwareLoops pass did in one function. Later passes may undo them.
type decisions struct {
	converted  []string // The headers of the loops that it took.
	passedOver []int    // The lines of the loops that it skipped for one inside them.
}

var (
	nestedRemark = regexp.MustCompile(`:(\d+):\d+: .*nested hardware-loops not supported`)
	definedName  = regexp.MustCompile(`^define [^@]*@("[^"]*"|[^(]*)\(`)
	firstLabel   = regexp.MustCompile(`^  br .*?label %("[^"]*"|[^,\s]*)`)
)

// readDump returns the decisions by their function's name. A function's remarks stand before its code.
//
//	%6 = call i32 @llvm.loop.decrement.reg.i32(i32 %4, i32 1)
//	%7 = icmp ne i32 %6, 0
//	br i1 %7, label %vector.body, label %for.cond.cleanup
func readDump(dump string) map[string]decisions {
	all := map[string]decisions{}
	var current decisions
	function, countsDown := "", false
	for line := range strings.Lines(dump) {
		switch {
		case strings.HasPrefix(line, "define "):
			if m := definedName.FindStringSubmatch(line); m != nil {
				function = ir.Unquote(m[1])
			}
		case strings.HasPrefix(line, "}"):
			all[function], current = current, decisions{}
		case strings.Contains(line, "@llvm.loop.decrement.reg"):
			countsDown = true
		case countsDown:
			if m := firstLabel.FindStringSubmatch(line); m != nil {
				current.converted, countsDown = append(current.converted, ir.Unquote(m[1])), false
			}
		case strings.Contains(line, "remark: "):
			if m := nestedRemark.FindStringSubmatch(line); m != nil {
				number, _ := strconv.Atoi(m[1])
				current.passedOver = append(current.passedOver, number)
			}
		}
	}
	return all
}
