-- Runs Neovim in a tmux of its own, and reads what it draws.
---@class loopls.Screen
---@field socket string
local Screen = {}
Screen.__index = Screen

---@param command string[]
---@param options? vim.SystemOpts
---@return string
function Screen.run(command, options)
  local result = vim.system(command, options):wait()
  assert(result.code == 0, table.concat(command, ' ') .. ': ' .. result.stderr)
  return assert(result.stdout)
end

---@param folder string
---@param environment table<string, string>
---@param args string[]
function Screen.start(folder, environment, args)
  local self = setmetatable({ socket = vim.fn.tempname() }, Screen)
  local command = { 'new-session', '-d', '-x', '160', '-y', '50', '-c', folder, 'env', 'LC_ALL=C.UTF-8' }
  for name, value in pairs(environment) do
    table.insert(command, name .. '=' .. value)
  end
  vim.list_extend(command, { vim.v.progpath, '-n', '-i', 'NONE' })
  self:tmux(unpack(vim.list_extend(command, args)))
  return self
end

---@param ... string
function Screen:tmux(...)
  return Screen.run({ 'tmux', '-u', '-f', '/dev/null', '-S', self.socket, ... })
end

function Screen:text()
  return self:tmux('capture-pane', '-p')
end

---Types text and Enter.
---@param text string
function Screen:enter(text)
  self:tmux('send-keys', '-l', text .. '\r')
end

---@param ... string As tmux names them.
function Screen:press(...)
  self:tmux('send-keys', ...)
end

---@param pattern string
---@param present boolean
function Screen:await(pattern, present)
  local text = ''
  local seen = vim.wait(90000, function()
    text = self:text()
    return (text:find(pattern) ~= nil) == present
  end, 50)
  assert(seen, ('the screen %s %q:\n%s'):format(present and 'never showed' or 'kept showing', pattern, text))
end

---@param pattern string
function Screen:sees(pattern)
  self:await(pattern, true)
end

---@param pattern string
function Screen:loses(pattern)
  self:await(pattern, false)
end

function Screen:stop()
  self:tmux('kill-server')
end

return Screen
