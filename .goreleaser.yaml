# The grammars and SQLite are C, so each target needs a C compiler. Releases are built on macOS, which has
# its own and can host the others: zig for Linux and mingw-w64 for Windows.
version: 2
project_name: codetree

before:
  hooks:
    - packaging/extras.sh bin/extras

builds:
  - &program
    id: codetree
    binary: codetree
    main: ./cmd/codetree
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X codetree/internal/base/version.release={{ .Version }} -X codetree/internal/base/version.commit={{ .FullCommit }}
    mod_timestamp: "{{ .CommitTimestamp }}"
    env:
      - CGO_ENABLED=1
      - MACOSX_DEPLOYMENT_TARGET=12.0
      - >-
        CC={{ if eq .Os "darwin" }}clang
        {{- else if eq .Os "windows" }}x86_64-w64-mingw32-gcc
        {{- else if eq .Arch "arm64" }}zig cc -target aarch64-linux-gnu.2.28
        {{- else }}zig cc -target x86_64-linux-gnu.2.28{{ end }}
  - <<: *program
    id: codetree-hook
    binary: codetree-hook
    main: ./cmd/codetree-hook

archives:
  - name_template: "codetree_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - src: bin/extras
        dst: .

# The Homebrew formula builds from this.
source:
  enabled: true
  name_template: "codetree-{{ .Version }}"
  prefix_template: "codetree-{{ .Version }}/"

checksum:
  name_template: checksums.txt

# The workflow publishes the draft once the archives have run on each system.
release:
  # Naming the repository lets "goreleaser check" pass in a clone of any origin.
  github:
    owner: '{{ envOrDefault "GITHUB_REPOSITORY_OWNER" "unknown" }}'
    name: '{{ base (envOrDefault "GITHUB_REPOSITORY" "codetree") }}'
  draft: true
  replace_existing_draft: true
  prerelease: auto
