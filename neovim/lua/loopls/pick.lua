-- Lets the user pick a fix or a hint.
local M = {}

---Waits for the user, so it must run in a coroutine, as the handler of a server's request does.
---With no choices, it only tells.
---@param params { title: string, notes: string[], choices: { label: string, details: string[] }[] }
---@return integer|vim.NIL index From 0.
function M.ask(params)
  local question = table.concat(vim.list_extend({ params.title }, params.notes), ' ')
  if #params.choices == 0 then
    vim.notify(question)
    return vim.NIL
  end
  local options = {
    prompt = question,
    format_item = function(choice)
      return choice.label .. ' → ' .. table.concat(choice.details, '. ')
    end,
  }
  local waiting = assert(coroutine.running())
  -- A picker may answer before it returns, and only a coroutine that has yielded can be resumed.
  vim.schedule(function()
    vim.ui.select(params.choices, options, function(_, number)
      coroutine.resume(waiting, number)
    end)
  end)
  local number = coroutine.yield()
  return number and number - 1 or vim.NIL
end

return M
