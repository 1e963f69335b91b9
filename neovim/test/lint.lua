-- Runs the Lua linter and type checker. It finds Neovim's types through $VIMRUNTIME, which only Neovim can set.
local command = { 'lua-language-server', '--check=neovim', '--checklevel=Warning', '--logpath=' .. vim.fn.tempname() }
local result = vim.system(command):wait()
io.write(result.code == 0 and '' or result.stdout .. result.stderr)
os.exit(result.code)
