---@type vim.lsp.Config
return {
  cmd = { 'loopls', 'serve' },
  filetypes = { 'c', 'cpp' },
  root_markers = { '.git', 'compile_commands.json', 'compile_flags.txt', '.clangd' },
  capabilities = { experimental = { loopls = true, looplsPreview = true, looplsPick = true } },
  settings = { loopls = vim.empty_dict() },
  before_init = function(params, config)
    params.initializationOptions = config.settings and config.settings.loopls
  end,
  handlers = {
    ['loopls/loops'] = function(_, file)
      require('loopls.results').receive(file)
    end,
    ['loopls/preview'] = function(_, params)
      return require('loopls.preview').ask(params)
    end,
    ['loopls/pick'] = function(_, params)
      return require('loopls.pick').ask(params)
    end,
    -- Neovim's own handler is missing in 0.11 and stops after an edit in 0.12. loopls/loops does its work.
    ['workspace/codeLens/refresh'] = function()
      return vim.NIL
    end,
  },
  commands = {
    -- Follows the completion of a pragma's option, to offer its values.
    ['editor.action.triggerSuggest'] = function()
      vim.schedule(vim.lsp.completion.get)
    end,
    ['loopls.story'] = function(command, context)
      local place = assert(command.arguments)[1] --[[@as lsp.TextDocumentPositionParams]]
      require('loopls.views').open('story', context.bufnr, place.position)
    end,
  },
}
