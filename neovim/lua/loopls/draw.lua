-- Draws verdicts, signs and trip counts. Neovim's own lenses have one colour, and are off by default.
local M = {}

local namespace = vim.api.nvim_create_namespace('loopls')

---@type table<string, { sign: string, group: string, link: string }>
local looks = {
  done = { sign = '✓', group = 'LooplsDone', link = 'DiagnosticOk' },
  partly = { sign = '◐', group = 'LooplsPartly', link = 'DiagnosticInfo' },
  refused = { sign = '✗', group = 'LooplsRefused', link = 'DiagnosticWarn' },
  neutral = { sign = '·', group = 'LooplsNeutral', link = 'LspCodeLens' },
  pending = { sign = '◌', group = 'LooplsPending', link = 'LspCodeLens' },
}

for _, look in pairs(looks) do
  vim.api.nvim_set_hl(0, look.group, { link = look.link, default = true })
end

---@param loop loopls.Loop
function M.look(loop)
  return looks[loop.state == 'final' and loop.outcome or 'pending']
end

local status_item = "%{v:lua.require'loopls'.status()}"

---Keeps the diagnostics from repeating the verdicts, and adds the status to an unchanged status line.
---@param client vim.lsp.Client
function M.prepare(client)
  local quiet = { underline = { severity = { min = vim.diagnostic.severity.INFO } } }
  for _, name in ipairs({ 'signs', 'virtual_text', 'virtual_lines' }) do
    local own = vim.diagnostic.config()[name]
    local options = type(own) == 'table' and own or {}
    quiet[name] = own and vim.tbl_extend('force', options, { severity = { min = vim.diagnostic.severity.WARN } })
  end
  vim.diagnostic.config(quiet, vim.lsp.diagnostic.get_namespace(client.id))

  local option = vim.api.nvim_get_option_info2('statusline', { scope = 'global' })
  if vim.go.statusline == option.default then
    local line = option.default == '' and '%<%f %h%w%m%r%=%-14.(%l,%c%V%) %P' or option.default --[[@as string]]
    local left, right = line:match('^(.-%%=)(.*)$')
    vim.go.statusline = left .. status_item .. '  ' .. right
  end
end

---Refreshes Neovim's own lenses, and reports whether the user has switched them on.
---@param buf integer
---@return boolean
local function refresh_native_lenses(buf)
  local codelens = vim.lsp.codelens --[[@as table<string, function>]]
  if codelens.enable and codelens.is_enabled({ bufnr = buf }) then
    codelens.enable(false, { bufnr = buf })
    codelens.enable(true, { bufnr = buf })
    return true
  elseif not codelens.enable and #codelens.get(buf) > 0 then
    codelens.refresh({ bufnr = buf })
    return true
  end
  return false
end

---@param buf integer
---@param loops loopls.Loop[]
function M.loops(buf, loops)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  local native = refresh_native_lenses(buf)
  for _, loop in ipairs(loops) do
    local row, look = loop.range.start.line, M.look(loop)
    ---@type vim.api.keyset.set_extmark
    local mark = { sign_text = look.sign, sign_hl_group = look.group, priority = 9 - loop.rank, strict = false }
    mark.virt_text = loop.trip and { { loop.trip, 'LspInlayHint' } }
    local verdict = { loop.title, look.group }
    -- Lines above the first are out of sight.
    if not native and (vim.g.loopls_position == 'eol' or row == 0) then
      mark.virt_text = { verdict, { ' ' }, mark.virt_text and mark.virt_text[1] }
    elseif not native then
      local indent = vim.api.nvim_buf_call(buf, function()
        return (' '):rep(vim.fn.indent(row + 1))
      end)
      mark.virt_lines, mark.virt_lines_above = { { { indent }, verdict } }, true
    end
    vim.api.nvim_buf_set_extmark(buf, namespace, row, 0, mark)
  end
end

return M
