if vim.g.loaded_loopls then
  return
end
vim.g.loaded_loopls = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('loopls needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

local group = vim.api.nvim_create_augroup('loopls', {})

-- Neovim passes over a missing server in silence.
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = { 'c', 'cpp' },
  once = true,
  callback = vim.schedule_wrap(function()
    local _, problem = require('loopls.client').program()
    if problem then
      vim.notify('loopls: ' .. problem, vim.log.levels.WARN)
    end
  end),
})

for event, action in pairs({ LspAttach = 'attach', LspDetach = 'detach' }) do
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(args)
      local client = vim.lsp.get_client_by_id(args.data.client_id)
      if client and client.name == 'loopls' then
        require('loopls.results')[action](args.buf, client)
      end
    end,
  })
end

vim.api.nvim_create_user_command('Loopls', function(args)
  require('loopls.commands').run(args.fargs)
end, {
  nargs = '*',
  desc = 'What the compiler did to each loop',
  complete = function(lead, line)
    return require('loopls.commands').complete(lead, line)
  end,
})

vim.lsp.enable('loopls')
