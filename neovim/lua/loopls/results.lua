-- Keeps what the server last said of each buffer. docs/protocol.md describes the messages.
local M = {}

---@class loopls.Loop
---@field range lsp.Range
---@field function string
---@field title string
---@field trip? string
---@field outcome 'done'|'partly'|'refused'|'neutral'
---@field state 'final'|'provisional'|'stale'
---@field rank integer
---@field time? number
---@field problem boolean

---@class loopls.File
---@field uri string
---@field version integer
---@field revision integer
---@field status { text: string, detail: string, busy: boolean, failed: boolean }
---@field loops loopls.Loop[]
---@field included? { uri: string, loops: loopls.Loop[] }[]
---@field note? string

---@type table<integer, loopls.File>
M.files = {}

---@param buf integer
---@return loopls.File?
function M.of(buf)
  return M.files[buf == 0 and vim.api.nvim_get_current_buf() or buf]
end

---@param buf integer
---@param file loopls.File?
local function set(buf, file)
  M.files[buf] = file
  require('loopls.draw').loops(buf, file and file.loops or {})
  vim.api.nvim_exec_autocmds('User', { pattern = 'LooplsUpdate', data = { buf = buf }, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

---@param file loopls.File
function M.receive(file)
  local buf = vim.uri_to_bufnr(file.uri)
  -- After a later edit these lines are wrong, and the server is about to send new ones.
  if vim.api.nvim_buf_is_loaded(buf) and file.version == vim.lsp.util.buf_versions[buf] then
    set(buf, file)
  end
end

local scrolling = vim.api.nvim_create_augroup('loopls.scrolling', {})

---Says which loops to answer first.
---@param buf integer
---@param client vim.lsp.Client
local function tell_visible(buf, client)
  local win = vim.fn.bufwinid(buf)
  if win ~= -1 then
    ---@diagnostic disable-next-line: param-type-mismatch
    client:notify('loopls/visible', {
      textDocument = { uri = vim.uri_from_bufnr(buf) },
      range = {
        start = { line = vim.fn.line('w0', win) - 1, character = 0 },
        ['end'] = { line = vim.fn.line('w$', win), character = 0 },
      },
    })
  end
end

---@param buf integer
---@param client vim.lsp.Client
function M.attach(buf, client)
  -- Inlay hints are switched on for all of a buffer's servers or none, so the plugin draws trip counts itself.
  client.server_capabilities.inlayHintProvider = nil
  require('loopls.draw').prepare(client)
  tell_visible(buf, client)
  vim.api.nvim_create_autocmd('WinScrolled', {
    group = scrolling,
    buffer = buf,
    callback = function()
      tell_visible(buf, client)
    end,
  })
end

---@param buf integer
function M.detach(buf)
  vim.api.nvim_clear_autocmds({ group = scrolling, buffer = buf })
  set(buf, nil)
end

return M
