package gcc

import (
	"loopls/analysis/backend"
	"loopls/analysis/clang"
	"loopls/gcc/assembly"
	"loopls/loop"
	"loopls/machine/cortexm"
	"loopls/machine/hwloop"
)

// machineLoops adds the verdicts on hardware loops to a loop's copies. codeOf returns nil for a copy that is no loop.
type machineLoops interface {
	Describe(l loop.Loop, codeOf func(loop.Copy) *assembly.Loop) []loop.Copy
}

// readMachine returns nil for a target without hardware loops. Of those with them, GCC has only Armv8.1-M.
func readMachine(job backend.Job, code generated, facts *clang.Facts) machineLoops {
	if !job.Command.Target.HardwareLoops {
		return nil
	}
	source := hwloop.Source{ExpressionAt: job.Sources.ExpressionAt}
	if facts != nil {
		source.Names = facts.Names()
	}
	build := cortexm.Build{Source: source, Args: job.Command.Args, Flags: job.Command.Summary, File: job.Sources.File}
	return cortexm.ReadGCC(code.text, job.Command.Compiler.Major, build)
}

func (e evidence) codeOf(c loop.Copy) *assembly.Loop {
	return e.cycles[cycleKey{c.Symbol, c.Block}].Loop
}
