package python

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"codetree/internal/code/infer"
	"codetree/internal/code/manifest"
)

const standardModules infer.Words = `
	__future__ __main__ _thread _typeshed abc aifc annotationlib antigravity argparse array ast asynchat asyncio
	asyncore atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd
	code codecs codeop collections colorsys compileall compression concurrent configparser contextlib contextvars
	copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email
	encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc
	genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr
	imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap
	marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path
	numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib
	poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri
	random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal
	site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat
	statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib
	tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc
	tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser
	winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`

func (r *rules) IsLibrary(from *infer.File, module string) bool {
	top, _, _ := strings.Cut(module, ".")
	return standardModules.Has(top) || r.Modules.Declares(from, strings.ToLower(top))
}

func (r *rules) Manifest(p string) func([]byte) []string {
	var requirementsIn func([]byte) []string
	switch name := path.Base(p); {
	case name == "pyproject.toml" || name == "Pipfile":
		requirementsIn = projectRequirements
	case name == "setup.py":
		requirementsIn = setupRequirements
	case name == "setup.cfg" || name == "environment.yml":
		requirementsIn = func(text []byte) []string { return manifest.Matches(`(?m)^[ \t]+(?:- )?([\w.-]+)`, text) }
	case (strings.HasSuffix(name, ".txt") || strings.HasSuffix(name, ".in")) && strings.Contains(p, "requirements"):
		requirementsIn = func(text []byte) []string { return strings.Split(string(text), "\n") }
	default:
		return nil
	}
	return func(text []byte) []string { return importNames(requirementsIn(text)) }
}

func projectRequirements(text []byte) []string {
	var own struct{ Project struct{ Name string } }
	manifest.DecodeTOML(text, &own)
	const otherGroups infer.Words = "dependency-groups packages dev-packages"
	isGroup := func(key string) bool { return strings.HasSuffix(key, "dependencies") || otherGroups.Has(key) }
	// One extra may require another, by the project's own name.
	isOwn := func(requirement string) bool { return strings.HasPrefix(requirement, own.Project.Name+"[") }
	return slices.DeleteFunc(manifest.TOMLDependencies(text, isGroup), isOwn)
}

func setupRequirements(text []byte) []string {
	lists := manifest.Matches(`(?is)(?:require|depend|deps)\w*\s*=\s*(?:\[(.*?)\]\s*[,)\n]|\{(.*?)\})`, text)
	return manifest.Matches(`["']([\w.-]+)[^"']*["']`, []byte(strings.Join(lists, "\n")))
}

// oddNames are the well-known distributions whose names say nothing of their modules.
var oddNames = [][2]string{
	{"pillow", "pil"}, {"beautifulsoup4", "bs4"}, {"scikit_learn", "sklearn"}, {"scikit_image", "skimage"},
	{"attrs", "attr"}, {"opencv_python", "cv2"}, {"protobuf", "google"}, {"grpcio", "grpc"},
	{"djangorestframework", "rest_framework"},
}

// importNames guesses the top-level modules of requirements such as "PyYAML>=6" or "google-cloud-storage".
func importNames(requirements []string) (names []string) {
	endsName := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	}
	for _, requirement := range requirements {
		requirement = strings.TrimSpace(requirement) + " "
		parts := manifest.Words(requirement[:strings.IndexFunc(requirement, endsName)])
		if len(parts) == 0 || requirement[0] == '-' {
			continue
		}
		name := strings.Join(parts, "_")
		names = append(names, name, parts[0], strings.TrimPrefix(strings.TrimPrefix(name, "python_"), "py"))
		for _, odd := range oddNames {
			if odd[0] == name {
				names = append(names, odd[1])
			}
		}
	}
	return names
}
