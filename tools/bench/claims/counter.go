package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	functionText = regexp.MustCompile(`(?ms)^define [^@]*@(\w+)\(.*?^}`)
	// blockStart ends behind a block's phis.
	blockStart = regexp.MustCompile(`(?m)^([\w.]+):.*\n(?:.* = phi .*\n)*`)
	// The unroller numbers its copies of the vector loop's step.
	unrolledStep = regexp.MustCompile(`%index\.next\.(\d+) = `)
)

// countPasses makes each main vector body of optimized IR add to the global `passes`.
// It also returns the functions that have one as a loop.
func countPasses(module string) (counting string, hasBody map[string]bool) {
	hasBody = map[string]bool{}
	counting = functionText.ReplaceAllStringFunc(module, func(function string) string {
		hasBody[functionText.FindStringSubmatch(function)[1]] = strings.Contains(function, "\nvector.body:") && strings.Contains(function, "%index = phi")
		weights := bodyWeights(function)
		return blockStart.ReplaceAllStringFunc(function, func(start string) string {
			name := blockStart.FindStringSubmatch(start)[1]
			if weights[name] == 0 {
				return start
			}
			return start + fmt.Sprintf("  %%counted.%s = atomicrmw add ptr @passes, i64 %d monotonic\n", name, weights[name])
		})
	})
	return counting + "@passes = external global i64\n", hasBody
}

// bodyWeights returns how many passes of the vector body each block stands for.
func bodyWeights(function string) map[string]int {
	weights := map[string]int{"vector.body": 1, "vector.body.epil": 1, "vector.body.prol": 1}
	factor := 1
	for _, step := range unrolledStep.FindAllStringSubmatch(function, -1) {
		last, _ := strconv.Atoi(step[1]) // The pattern allows only digits.
		factor = max(factor, last+1)
	}
	// Where the factor does not divide a constant count, the loop ends in its middle. The copy after that exit has its own block.
	block := "vector.body"
	for i := 1; i < factor; i++ {
		if own := fmt.Sprint("vector.body.", i); strings.Contains(function, "\n"+own+":") {
			block = own
		}
		weights[block]++
	}
	// What a loop unrolled by 2 leaves over is no loop, and merges with its preheader.
	for _, rest := range []string{"vector.body.epil", "vector.body.prol"} {
		if !strings.Contains(function, "\n"+rest+":") {
			weights[rest+".preheader"] = 1
		}
	}
	return weights
}
