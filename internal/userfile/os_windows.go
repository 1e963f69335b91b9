package userfile

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func hardLinks(file *os.File) (int, error) {
	var status windows.ByHandleFileInformation
	err := windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &status)
	return int(status.NumberOfLinks), err
}

// restoreOwner has nothing to do: a new file takes its access rights from its folder.
func restoreOwner(string, fs.FileInfo) {}
