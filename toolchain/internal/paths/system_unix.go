//go:build unix

package paths

// ProgramSuffix ends the file name of a program.
const ProgramSuffix = ""

// SystemPath is the PATH of the system's own programs.
func SystemPath() []string { return []string{"/usr/bin", "/bin"} }

// SystemFolders hold what the administrator or a package manager installed.
func SystemFolders() []string {
	return []string{
		"/bin", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/opt", "/usr/local/Cellar",
		"/opt/homebrew", "/Library/Developer", "/Applications/Xcode.app",
	}
}

// InstallFolders are where package managers put a clang that is not on PATH.
func InstallFolders() []string {
	return []string{"/opt/homebrew/opt/llvm/bin", "/usr/local/opt/llvm/bin"}
}
