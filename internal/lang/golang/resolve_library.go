package golang

import (
	"strings"

	"codetree/internal/code/infer"
)

// standardRoots are the first parts of the standard library's import paths.
const standardRoots infer.Words = `
	C archive arena bufio builtin bytes cmp compress container context crypto database debug embed encoding errors
	expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime
	simd slices sort strconv strings structs sync syscall testdata testing text time unicode unique unsafe weak`

const predeclared infer.Words = `any bool byte cap clear close comparable complex copy delete error float32 float64
	int int8 int16 int32 int64 iota len max min panic print println recover rune string
	uint uint8 uint16 uint32 uint64 uintptr _`

// genericPackages can return the project's own types.
const genericPackages infer.Words = "slices maps cmp atomic sync errors iter unique weak reflect lo"

// standardInterfaces has a line for each well-known interface: its name, a colon and its methods.
// A call through one is possible for the project's types that have them.
const standardInterfaces = `
error: Error
Stringer: String
Handler: ServeHTTP
RoundTripper: RoundTrip
Reader: Read
Writer: Write
Closer: Close
Seeker: Seek
Flusher: Flush
ReadCloser: Read Close
WriteCloser: Write Close
ReadWriter: Read Write
ReadSeeker: Read Seek
ReadWriteCloser: Read Write Close
ReaderAt: ReadAt
ReaderFrom: ReadFrom
WriterTo: WriteTo
StringWriter: WriteString
Hijacker: Hijack
CloseNotifier: CloseNotify
ResponseWriter: Header Write WriteHeader
Locker: Lock Unlock
Context: Deadline Done Err Value
Interface: Len Less Swap
FS: Open
FileSystem: Open
Listener: Accept Close Addr
Conn: Read Write Close LocalAddr RemoteAddr
Marshaler: MarshalJSON
Unmarshaler: UnmarshalJSON
TextMarshaler: MarshalText
TextUnmarshaler: UnmarshalText
`

func standardMethods(iface string) []string {
	_, rest, _ := strings.Cut(standardInterfaces, "\n"+iface+":")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}
