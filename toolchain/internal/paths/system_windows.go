package paths

import (
	"os"
	"path/filepath"
)

// ProgramSuffix ends the file name of a program.
const ProgramSuffix = ".exe"

// SystemPath is the PATH of the system's own programs.
func SystemPath() []string { return []string{filepath.Join(os.Getenv("SystemRoot"), "System32")} }

// SystemFolders hold what the administrator or a package manager installed.
func SystemFolders() []string {
	return []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)")}
}

// InstallFolders are where installers put a clang that is not on PATH.
func InstallFolders() []string {
	return []string{filepath.Join(os.Getenv("ProgramFiles"), "LLVM", "bin")}
}
