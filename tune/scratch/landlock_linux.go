package scratch

import (
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The rights to write, as of Landlock's third version (Linux 6.2). Earlier ones cannot keep a file from being truncated.
const (
	landlockVersion = 3
	fileRights      = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	folderRights    = fileRights | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SYM |
		unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_SOCK
)

func hasLandlock() bool {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0 && version >= landlockVersion
}

// forbidWrites keeps this thread, and all that it starts, from writing under a folder. Libraries for Landlock bind the whole process.
// Its rules can only allow, so each thing beside the way to the folder gets one.
func forbidWrites(folder string) error {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: folderRights}
	rules, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return errno
	}
	defer func() { _ = unix.Close(int(rules)) }() // It holds no data.
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		siblings, _ := os.ReadDir(filepath.Dir(folder)) // What cannot be listed stays forbidden.
		for _, sibling := range siblings {
			if sibling.Name() != filepath.Base(folder) {
				allowWrites(rules, filepath.Join(filepath.Dir(folder), sibling.Name()), sibling.IsDir())
			}
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// allowWrites follows no link, which might lead to the checkout. A path for which it fails stays forbidden.
func allowWrites(rules uintptr, path string, isFolder bool) {
	file, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: fileRights, Parent_fd: int32(file)}
	if isFolder {
		rule.Allowed_access = folderRights
	}
	_, _, _ = unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, rules, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	_ = unix.Close(file)
}
