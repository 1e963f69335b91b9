# The editor clients' tests and linters. The editors and the Lua tools come from conda-forge.
.PHONY: test-editors test-neovim test-vscode lint-editors screenshot

WITH := tools/scripts/with-conda.sh
NVIM_0.11 := $(WITH) nvim=0.11 --
NVIM_0.12 := $(WITH) nvim=0.12 --
CODE_SERVER := $(WITH) code-server=4.114 --
LUA_TOOLS := $(WITH) lua-language-server=3.17 stylua=2.5 nvim=0.12 --

test-editors: test-neovim test-vscode ## Test both clients in the real editors

test-neovim: test-tools archive
	$(NVIM_0.11) nvim --clean -l neovim/test/run.lua dist/$(RELEASE).tar.gz
	$(NVIM_0.12) nvim --clean -l neovim/test/run.lua dist/$(RELEASE).tar.gz

vscode-extension/out/%.js: $(wildcard vscode-extension/test/*.ts) $(NODE_MODULES)
	cd vscode-extension && npx esbuild test/$*.ts --bundle --packages=external --platform=node --outdir=out --log-level=warning

test-vscode: test-tools vsix vscode-extension/out/extension.test.js
	$(CODE_SERVER) node --test-reporter=spec vscode-extension/out/extension.test.js

screenshot: test-tools vsix vscode-extension/out/screenshot.js ## Take docs/screenshot.png again
	$(CODE_SERVER) node vscode-extension/out/screenshot.js docs/screenshot.png

lint-editors: $(NODE_MODULES) ## Lint and type-check both clients
	cd vscode-extension && npm run --silent lint
	$(LUA_TOOLS) stylua --check neovim
	$(LUA_TOOLS) nvim --clean -l neovim/test/lint.lua
