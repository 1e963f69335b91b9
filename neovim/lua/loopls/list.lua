-- Lists loops in the quickfix list, and moves between the refused ones.
local results = require('loopls.results')

local M = {}

---@param buffers integer[]
function M.quickfix(buffers)
  local items, notes = {}, {}
  ---@param uri string
  ---@param loops loopls.Loop[]
  local function add(uri, loops)
    for _, loop in ipairs(loops) do
      local start = loop.range.start
      local text = ('%s %s: %s'):format(require('loopls.draw').look(loop).sign, loop['function'], loop.title)
      table.insert(items, {
        filename = vim.uri_to_fname(uri),
        lnum = start.line + 1,
        col = start.character + 1,
        text = text,
        user_data = { time = loop.time or 0, rank = loop.rank, order = #items },
      })
    end
  end
  for _, buf in ipairs(buffers) do
    local file = results.files[buf]
    if file then
      add(file.uri, file.loops)
      for _, header in ipairs(file.included or {}) do
        add(header.uri, header.loops)
      end
      if file.note then
        table.insert(notes, { text = vim.fn.fnamemodify(vim.fn.bufname(buf), ':.') .. ': ' .. file.note })
      end
    end
  end
  if #items + #notes == 0 then
    return require('loopls.client').warn('not running in this buffer; see :checkhealth loopls')
  end
  table.sort(items, function(a, b)
    a, b = a.user_data, b.user_data
    if a.time ~= b.time then
      return a.time > b.time
    end
    return a.rank < b.rank or a.rank == b.rank and a.order < b.order
  end)
  vim.fn.setqflist({}, ' ', { title = 'Loops', items = vim.list_extend(notes, items) })
  vim.cmd('botright copen')
end

---Moves to the next or the previous refused loop, wrapping around.
---@param step 1|-1
function M.jump(step)
  local file = results.of(0)
  local loops = vim.iter(file and file.loops or {}):filter(function(loop)
    return loop.problem
  end)
  local refused = (step > 0 and loops or loops:rev()):totable() ---@type loopls.Loop[]
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local target = vim.iter(refused):find(function(loop)
    local start = loop.range.start
    return (start.line + 1 == row and start.character - column or start.line + 1 - row) * step > 0
  end) or refused[1]
  if not target then
    return vim.notify('loopls: no refused loop in this file')
  end
  vim.cmd("normal! m'")
  vim.fn.cursor(target.range.start.line + 1, target.range.start.character + 1)
  vim.cmd('normal! zv')
end

return M
