-- :checkhealth loopls
local M = {}

function M.check()
  vim.health.start('loopls')
  local client = require('loopls.client')
  local program, problem = client.program()
  if not program then
    return vim.health.error(assert(problem))
  end
  vim.health.ok(vim.trim(vim.fn.system({ program, '--version' })) .. ' at ' .. vim.fn.exepath(program))

  local settings = client.settings()
  local doctor = vim.fn.system({ program, 'doctor', '--clang', settings.clang or '', '--gcc', settings.gcc or '' })
  local report = vim.v.shell_error == 0 and vim.health.ok or vim.health.error
  report(vim.trim(doctor))

  vim.health.start('open files')
  for buf, file in vim.spairs(require('loopls.results').files) do
    report = file.status.failed and vim.health.warn or vim.health.ok
    report(vim.fn.bufname(buf) .. '\n' .. file.status.detail)
  end
end

return M
