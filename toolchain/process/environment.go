package process

import (
	"os"
	"path/filepath"
	"strings"

	"loopls/toolchain/internal/paths"
)

// inherited are the variables that only say where headers and the system are.
// Others can add flags, choose programs, load libraries or name log files.
var inherited = []string{
	"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET",
	"SystemRoot", "SystemDrive", "ProgramData", "TEMP", "TMP",
}

// CompilerEnvironment returns the variables that any compiler at path is given.
func CompilerEnvironment(path string) []string {
	folders := append([]string{filepath.Dir(path)}, paths.SystemPath()...)
	env := []string{"LC_ALL=C", "PATH=" + strings.Join(folders, string(os.PathListSeparator))}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
