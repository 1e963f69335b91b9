package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// compareMemory sets a cold check beside the compiler. Here a ratio above 1 means that loopls takes more.
// It has runs of its own, since watching would slow the timed ones.
func (s subject) compareMemory() string {
	baseline, cold := peakKilobytes(s.plainCompile()), peakKilobytes(s.check(s.emptyCache()))
	return fmt.Sprintf("%.2f× as much: %d MB against %d", float64(cold)/float64(baseline), cold>>10, baseline>>10)
}

// peakKilobytes runs a command, and returns the most that it and its descendants had resident at one time.
// The kernel's own figure is that of the largest process, and would miss compilers that run side by side.
func peakKilobytes(cmd *exec.Cmd) (peak int) {
	check(cmd.Start())
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for tick := time.Tick(2 * time.Millisecond); ; {
		select {
		case err := <-ended:
			check(err)
			return peak
		case <-tick:
			peak = max(peak, treeKilobytes(strconv.Itoa(cmd.Process.Pid)))
		}
	}
}

// treeKilobytes counts nothing for a process that ends while it is read.
func treeKilobytes(pid string) (total int) {
	if status, err := os.ReadFile("/proc/" + pid + "/status"); err == nil {
		if _, rest, found := strings.Cut(string(status), "VmRSS:"); found {
			total = must(strconv.Atoi(strings.Fields(rest)[0]))
		}
	}
	for _, list := range must(filepath.Glob("/proc/" + pid + "/task/*/children")) {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			if commandLine(child) != commandLine(pid) { // Until it starts its program, a child lives in its parent's memory.
				total += treeKilobytes(child)
			}
		}
	}
	return total
}

func commandLine(pid string) string {
	text, _ := os.ReadFile("/proc/" + pid + "/cmdline")
	return string(text)
}
