# The HTML report's script is checked with the VS Code extension's tools and settings.
.PHONY: lint-page

lint-page: $(NODE_MODULES) ## Lint and type-check the HTML report's script
	cd report/html && ../../vscode-extension/node_modules/.bin/biome ci --error-on-warnings
	vscode-extension/node_modules/.bin/tsc -p report/html
