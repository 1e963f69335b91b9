-- The subcommands of :Loopls.
local client = require('loopls.client')
local list = require('loopls.list')
local results = require('loopls.results')

local M = {}

---@param kind loopls.ViewKind
local function view(kind)
  return function()
    require('loopls.views').open(kind, vim.api.nvim_get_current_buf())
  end
end

local function pick_target()
  local configured = client.settings().targets or {}
  local chosen = #configured > 0 and configured or { 'default' }
  client.request(0, 'loopls/targets', nil, function(targets)
    vim.ui.select(targets, {
      prompt = 'Compile for',
      format_item = function(target)
        local tick = vim.list_contains(chosen, target.name) and ' ✓' or ''
        return ('%-12s %s%s'):format(target.name, target.description, tick)
      end,
    }, function(target)
      if target then
        client.configure({ targets = { target.name } })
      end
    end)
  end)
end

---@type table<string, fun(args: string[])>
local commands = {
  story = view('story'),
  assembly = view('assembly'),
  ir = view('ir'),
  restart = client.restart,
  target = function(names)
    if #names == 0 then
      return pick_target()
    end
    client.configure({ targets = names })
  end,
  toggle = function()
    client.configure({ enabled = client.settings().enabled == false })
  end,
  list = function(args)
    local buffers = args[1] == 'all' and vim.api.nvim_list_bufs() or { vim.api.nvim_get_current_buf() }
    list.quickfix(buffers)
  end,
  next = function()
    list.jump(1)
  end,
  previous = function()
    list.jump(-1)
  end,
  status = function()
    local file = client.get(0) and results.of(0)
    if file then
      vim.notify(file.status.detail)
    end
  end,
  log = function()
    vim.cmd.tabnew(vim.fn.fnameescape(vim.lsp.log.get_filename()))
    vim.cmd('$')
  end,
}

---@param args string[]
function M.run(args)
  local command = commands[args[1] or 'story']
  if not command then
    return client.warn(('no command `%s`; see :help :Loopls'):format(args[1]))
  end
  command(vim.list_slice(args, 2))
end

---@return string[]
local function target_names()
  local server = vim.lsp.get_clients({ name = 'loopls' })[1]
  ---@diagnostic disable-next-line: param-type-mismatch
  local reply = server and server:request_sync('loopls/targets', {}, 1000)
  return vim.tbl_map(function(target)
    return target.name
  end, reply and reply.result or {})
end

---@param lead string
---@param line string
---@return string[]
function M.complete(lead, line)
  local command = line:match('^%s*%S+%s+(%S+)%s')
  local words = not command and vim.tbl_keys(commands)
    or command == 'target' and target_names()
    or command == 'list' and { 'all' }
    or {}
  table.sort(words)
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, words)
end

return M
