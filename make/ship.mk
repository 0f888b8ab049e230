PLATFORMS ?= linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64

.PHONY: dist vsix lint-vscode test-vscode test-sweep
dist: ## Build the archives of PLATFORMS, the npm package and the hosts' packages in dist/ (needs zig, zip and npm)
	packaging/dist.sh '$(VERSION)' '$(LDFLAGS)' $(PLATFORMS)

vscode/node_modules/.package-lock.json: vscode/package-lock.json
	cd vscode && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

vsix: vscode/node_modules/.package-lock.json ## Package the VS Code extension as dist/codetree.vsix
	mkdir -p dist
	rm -rf vscode/out
	cp LICENSE vscode/
	cd vscode && npm run -s build && npx vsce package --no-dependencies --allow-missing-repository --out ../dist/codetree.vsix

lint-vscode: vscode/node_modules/.package-lock.json ## Lint and type-check the extension and the dashboard's scripts, and run unit tests
	cd vscode && npm run -s lint && npx tsc -p ../packaging/npm && node --test out/test/outline.test.js

test-vscode: build vsix ## Drive the packaged extension in code-server, offline (Linux; needs chromium and CODE_SERVER=/path/to/it)
	internal/test/hosttest/isolate.sh node vscode/out/test/editor.test.js "$(or $(CODE_SERVER),$(error set CODE_SERVER))" "$(CURDIR)"

test-sweep: ## Run the script tests without inotify, as on macOS and Windows
	go build -tags sweep -ldflags '$(LDFLAGS)' -o bin/sweep/ ./cmd/...
	CODETREE_TEST_BIN="$(CURDIR)/bin/sweep" go test -count=1 -run Scripts ./internal/test/e2e
