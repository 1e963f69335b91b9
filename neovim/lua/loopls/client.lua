-- Finds, configures and restarts the language client.
local M = {}

---@param message string
function M.warn(message)
  vim.notify('loopls: ' .. message, vim.log.levels.WARN)
end

---Returns the server program, or what to do about its absence.
---@return string? program, string? problem
function M.program()
  local cmd = vim.lsp.config.loopls.cmd --[[@as string[] ]]
  if vim.fn.executable(cmd[1]) == 1 then
    return cmd[1]
  end
  return nil, ('`%s` is not on PATH. Run `make install`; see :help loopls-install'):format(cmd[1])
end

---Returns the buffer's client, or says that it has none.
---@param buf integer
---@return vim.lsp.Client?
function M.get(buf)
  local client = vim.lsp.get_clients({ name = 'loopls', bufnr = buf })[1]
  if not client then
    M.warn('not running in this buffer; see :checkhealth loopls')
  end
  return client
end

---Sends one of the server's own requests, and shows its error if it fails.
---@param buf integer
---@param method string
---@param params table?
---@param on_result fun(result: any)
---@param on_error? fun(message: string)
function M.request(buf, method, params, on_result, on_error)
  local client = M.get(buf)
  if client then
    ---@diagnostic disable-next-line: param-type-mismatch
    client:request(method, params, function(err, result)
      if err then
        (on_error or M.warn)(err.message)
      else
        on_result(result)
      end
    end, buf)
  end
end

---@return table<string, any>
function M.settings()
  return vim.tbl_get(vim.lsp.config.loopls, 'settings', 'loopls') or {}
end

---@param changes table<string, any>
function M.configure(changes)
  vim.lsp.config('loopls', { settings = { loopls = changes } })
  for _, client in ipairs(vim.lsp.get_clients({ name = 'loopls' })) do
    client.settings.loopls = M.settings()
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

function M.restart()
  vim.lsp.enable('loopls', false)
  vim.wait(2000, function()
    return #vim.lsp.get_clients({ name = 'loopls' }) == 0
  end)
  vim.lsp.enable('loopls')
end

return M
