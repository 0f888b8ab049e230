# Cross-compile with, for example: make dist GOOS=windows CC=x86_64-w64-mingw32-gcc
DIST_OS = $(or $(GOOS),$(shell go env GOOS))
DIST_NAME = codetree_$(VERSION)_$(DIST_OS)_$(or $(GOARCH),$(shell go env GOARCH))

.PHONY: dist vsix lint-vscode test-vscode test-sweep
dist: ## Build an archive of the programs, completions, manual and licence notices in dist/
	rm -rf dist/$(DIST_NAME) dist/$(DIST_NAME).zip
	packaging/extras.sh dist/$(DIST_NAME)
	CGO_ENABLED=1 go build -ldflags '$(LDFLAGS)' -o dist/$(DIST_NAME)/ ./cmd/...
	cd dist && $(if $(filter windows,$(DIST_OS)),zip -qr $(DIST_NAME).zip,tar -czf $(DIST_NAME).tar.gz) $(DIST_NAME)
	rm -r dist/$(DIST_NAME)

vscode/node_modules/.package-lock.json: vscode/package-lock.json
	cd vscode && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

vsix: vscode/node_modules/.package-lock.json ## Package the VS Code extension as dist/codetree.vsix
	mkdir -p dist
	rm -rf vscode/out
	cp LICENSE vscode/
	cd vscode && npm run -s build && npx vsce package --no-dependencies --allow-missing-repository --out ../dist/codetree.vsix

lint-vscode: vscode/node_modules/.package-lock.json ## Lint and type-check the extension and the dashboard's scripts, and run unit tests
	cd vscode && npm run -s lint && node --test out/test/outline.test.js

test-vscode: build vsix ## Drive the packaged extension in code-server, offline (Linux; needs chromium and CODE_SERVER=/path/to/it)
	internal/test/hosttest/isolate.sh node vscode/out/test/editor.test.js "$(or $(CODE_SERVER),$(error set CODE_SERVER))" "$(CURDIR)"

test-sweep: ## Run the script tests without inotify, as on macOS and Windows
	go build -tags sweep -ldflags '$(LDFLAGS)' -o bin/sweep/ ./cmd/...
	CODETREE_TEST_BIN="$(CURDIR)/bin/sweep" go test -count=1 -run Scripts ./internal/test/e2e
