local M = {}

---Returns the compiler, target, CPU and level of the current buffer, for a status line.
---@return string
function M.status()
  local file = require('loopls.results').of(0)
  if not file then
    return ''
  end
  local mark = file.status.busy and '… ' or file.status.failed and '✗ ' or ''
  return mark .. file.status.text
end

---Changes settings of the running servers, and of those that start later.
---@param settings table<string, any> See |loopls-settings|.
function M.configure(settings)
  require('loopls.client').configure(settings)
end

return M
