package toolchain

import (
	"context"
	"slices"

	"loopls/toolchain/internal/paths"
	"loopls/toolchain/internal/verbose"
)

// Inputs lists the paths, existing or not, whose change may change what the project says of how to compile file.
func (r *Resolver) Inputs(ctx context.Context, file string, s Settings) []string {
	return r.commands.Inputs(ctx, file, r.options(s))
}

// ConfigFiles lists the files from which the command's compilers take flags of their own, such as clang.cfg.
func (c Command) ConfigFiles() []string {
	if c.SourceReader != nil {
		return slices.Concat(c.Configuration.Files, c.SourceReader.Configuration.Files)
	}
	return c.Configuration.Files
}

// ConfigExtension ends the names of the files that count in ConfigFolders.
const ConfigExtension = verbose.ConfigExtension

// ConfigFolders lists those in which a new file may add to ConfigFiles.
func (c Command) ConfigFolders() []string {
	if c.SourceReader != nil {
		return slices.Concat(c.Configuration.Folders, c.SourceReader.Configuration.Folders)
	}
	return c.Configuration.Folders
}

// Installed reports whether a path is in one of the compiler's own include folders, outside the project.
// Unlike the headers under -isystem, which may be generated or edited, those change only with the system.
func (c Command) Installed(path string) bool {
	if paths.Within(path, c.Root) && !paths.IsShared(c.Root) || paths.WithinAny(path, c.Args.Values("-isystem")) {
		return false
	}
	return c.inSystemFolder(path) && (paths.Within(path, hostHeaders) || !paths.WithinAny(path, c.Args.Values("-idirafter")))
}
