package statcache

import (
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// basicInfo is FILE_BASIC_INFO, the only place where Windows gives a change time.
type basicInfo struct {
	_, _, _    int64
	changeTime int64
	_          uint64
}

// Lstat describes a file without following a final symbolic link.
func Lstat(path string) (Info, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return Info{}, err
	}
	modified := info.ModTime().UnixNano()
	stamp := Stamp{Size: info.Size(), Modified: modified, Changed: modified}
	if changed, ok := changeTime(path); ok {
		stamp.Changed = changed
	}
	return Info{Stamp: stamp, Kind: info.Mode().Type()}, nil
}

// List describes what is in a folder.
func List(dir string) ([]Listed, error) {
	entries, err := os.ReadDir(dir)
	return describe(entries, func(name string) (Info, error) { return Lstat(filepath.Join(dir, name)) }), err
}

func changeTime(path string) (int64, bool) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, false
	}
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES,
		windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE, nil, windows.OPEN_EXISTING,
		windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if err != nil {
		return 0, false
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var info basicInfo
	err = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo,
		(*byte)(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	changed := windows.Filetime{LowDateTime: uint32(info.changeTime), HighDateTime: uint32(info.changeTime >> 32)}
	return changed.Nanoseconds(), err == nil && info.changeTime != 0
}
