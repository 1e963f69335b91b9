-- Shows a fix as a diff in a floating window, before it is applied.
local M = {}

---Waits for the user, so it must run in a coroutine, as the handler of a server's request does.
---@param params { title: string, diff: string }
---@return boolean taken
function M.ask(params)
  local lines = vim.list_extend({ params.title, '' }, vim.split(params.diff, '\n', { trimempty = true }))
  local buf = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].filetype = 'diff'
  vim.bo[buf].modifiable = false
  vim.bo[buf].bufhidden = 'wipe'

  local margin = 4
  local width = math.max(vim.o.columns - 2 * margin, 1)
  local wrapped = math.ceil(vim.fn.strdisplaywidth(params.title) / width)
  local win = vim.api.nvim_open_win(buf, true, {
    relative = 'editor',
    row = 1,
    col = margin - 1,
    width = width,
    height = math.max(math.min(#lines + wrapped, vim.o.lines - 2 * margin), 1),
    style = 'minimal',
    border = 'single',
    footer = ' Enter applies this fix, q leaves it ',
  })
  vim.wo[win].wrap = true

  local taken = false
  for key, takes in pairs({ ['<CR>'] = true, q = false, ['<Esc>'] = false }) do
    vim.keymap.set('n', key, function()
      taken = takes
      vim.api.nvim_win_close(win, true)
    end, { buffer = buf, nowait = true })
  end
  local waiting = assert(coroutine.running())
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    once = true,
    callback = vim.schedule_wrap(function()
      coroutine.resume(waiting)
    end),
  })
  coroutine.yield()
  return taken
end

return M
