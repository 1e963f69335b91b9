package watch

import "io/fs"

// hasOtherNames is false, since Windows can watch only folders.
func hasOtherNames(fs.FileInfo) bool { return false }
