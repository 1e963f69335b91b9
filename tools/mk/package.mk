# make install, make package.
PREFIX ?= $(HOME)/.local
.PHONY: install uninstall package archive vsix

# Neovim loads this folder by itself under ~/.local, /usr/local and /usr.
NEOVIM_PLUGIN := share/nvim/site/pack/loopls/start/loopls
COMPLETION_bash := share/bash-completion/completions/loopls
COMPLETION_zsh := share/zsh/site-functions/_loopls
COMPLETION_fish := share/fish/vendor_completions.d/loopls.fish
SHELLS := bash zsh fish
INSTALLED := bin/loopls $(NEOVIM_PLUGIN) share/doc/loopls $(foreach s,$(SHELLS),$(COMPLETION_$(s)))
INTO = $(DESTDIR)$(PREFIX)

install: build uninstall ## Install the program, the Neovim plugin and shell completions under PREFIX
	mkdir -p $(foreach path,$(INSTALLED),"$(INTO)/$(dir $(path))") "$(INTO)/$(NEOVIM_PLUGIN)" "$(INTO)/share/doc/loopls"
	install -m 755 bin/loopls "$(INTO)/bin/loopls"
	cp -R $(addprefix neovim/,doc lsp lua plugin syntax) "$(INTO)/$(NEOVIM_PLUGIN)"
	cp LICENSE docs/*.md "$(INTO)/share/doc/loopls"
	$(foreach s,$(SHELLS),bin/loopls completion $(s) >"$(INTO)/$(COMPLETION_$(s))" &&) true

uninstall: ## Remove what install put under PREFIX
	rm -rf $(foreach path,$(INSTALLED),"$(INTO)/$(path)")

package: archive vsix ## Build the release archive and the VS Code extension in dist/

RELEASE = loopls-$(shell go env GOOS)-$(shell go env GOARCH)

archive:
	$(MAKE) install DESTDIR=dist/ PREFIX=$(RELEASE)
	tar -czf dist/$(RELEASE).tar.gz -C dist $(RELEASE)
	rm -r dist/$(RELEASE)

$(NODE_MODULES): vscode-extension/package-lock.json
	@command -v npm >/dev/null || { echo "The VS Code extension needs Node.js 20 or later, with npm." >&2; exit 1; }
	cd vscode-extension && npm ci --ignore-scripts --no-audit --no-fund

vsix: build $(NODE_MODULES)
	mkdir -p dist vscode-extension/bin
	cp bin/loopls vscode-extension/bin/loopls$(shell go env GOEXE)
	cp LICENSE vscode-extension/
	cd vscode-extension && npm run --silent build && npx vsce package --no-dependencies --allow-missing-repository \
		--target "$$(node -p 'process.platform + "-" + process.arch')" --out ../dist/loopls.vsix
