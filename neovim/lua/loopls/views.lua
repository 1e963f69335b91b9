-- Shows a loop's story, assembly or IR beside its source, and fetches it again after each save.
local client = require('loopls.client')
local results = require('loopls.results')

local M = {}

---@alias loopls.ViewKind 'story'|'assembly'|'ir'

---@class loopls.View
---@field anchor integer
---@field title string
---@field lines { text: string, source?: lsp.Location }[]

local filetypes = { story = 'markdown', assembly = 'loopls_code', ir = 'loopls_code' }
local highlight = vim.api.nvim_create_namespace('loopls.source')

---Opens a window beside the source, or takes the one that already shows a view.
---@param buf integer
local function show(buf)
  local win = vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(win)
    return vim.b[vim.api.nvim_win_get_buf(win)].loopls_view ~= nil
  end) or vim.api.nvim_open_win(buf, false, { split = 'right' })
  vim.api.nvim_win_set_buf(win, buf)
  vim.api.nvim_set_current_win(win)
end

---@param location lsp.Location?
local function go_to_source(location)
  if location then
    local win = vim.fn.bufwinid(vim.uri_to_bufnr(location.uri))
    vim.api.nvim_set_current_win(win ~= -1 and win or vim.fn.win_getid(vim.fn.winnr('#')))
    vim.lsp.util.show_document(location, 'utf-8', { focus = true })
  end
end

---@param source integer
---@param location lsp.Location?
local function highlight_source(source, location)
  if vim.api.nvim_buf_is_loaded(source) then
    vim.api.nvim_buf_clear_namespace(source, highlight, 0, -1)
    if location and vim.uri_to_bufnr(location.uri) == source then
      local mark = { line_hl_group = 'Visual', strict = false }
      vim.api.nvim_buf_set_extmark(source, highlight, location.range.start.line, 0, mark)
    end
  end
end

---@param params table The request that gave the view.
---@param view loopls.View
local function create(params, view)
  -- A source that is wiped out and opened again has another buffer.
  local function source()
    return vim.uri_to_bufnr(params.textDocument.uri)
  end
  local answered_by = client.get(source()) -- It holds the anchor, even while the source is closed.
  if not answered_by then
    return
  end
  local buf = vim.api.nvim_create_buf(false, true)
  local lines = view.lines
  local function fill(new_lines)
    if vim.api.nvim_buf_is_loaded(buf) then
      lines = new_lines
      vim.bo[buf].modifiable = true
      vim.api.nvim_buf_set_lines(
        buf,
        0,
        -1,
        false,
        vim.tbl_map(function(line)
          return line.text
        end, lines)
      )
      vim.bo[buf].modifiable = false
    end
  end
  ---Asks the server, since the source may have been edited after the view was fetched.
  ---@param use fun(location: lsp.Location?) Called unless the user has left the view by then.
  local function locate(use)
    local line, server = vim.fn.line('.'), vim.lsp.get_clients({ id = answered_by.id })[1]
    if not (server and vim.tbl_get(lines, line, 'source')) then
      return use(nil)
    end
    ---@diagnostic disable-next-line: param-type-mismatch
    server:request('loopls/source', { anchor = view.anchor, kind = params.kind, line = line - 1 }, function(_, location)
      if vim.api.nvim_get_current_buf() == buf then
        use(location)
      end
    end, vim.api.nvim_buf_is_loaded(source()) and source() or buf)
  end

  fill(lines)
  vim.bo[buf].bufhidden = 'wipe'
  params.anchor = view.anchor
  show(buf)
  vim.b[buf].loopls_view = params
  local name = ('loopls://%d/%s'):format(buf, view.title)
  vim.api.nvim_buf_set_name(buf, name)
  vim.bo[buf].filetype = filetypes[params.kind]
  local options, prose = vim.wo[0][0], params.kind == 'story'
  options.wrap, options.linebreak, options.breakindent, options.conceallevel = prose, prose, prose, 2
  if prose then
    vim.treesitter.start(buf)
  end
  options.number, options.relativenumber = false, false

  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buf, desc = 'Close the view' })
  vim.keymap.set('n', '<CR>', function()
    locate(go_to_source)
  end, { buffer = buf, desc = 'Go to the source line' })
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'BufLeave' }, {
    buffer = buf,
    callback = function(args)
      if args.event == 'BufLeave' then
        return highlight_source(source(), nil)
      end
      locate(function(location)
        highlight_source(source(), location)
      end)
    end,
  })

  local revision = vim.tbl_get(results.files, source(), 'revision')
  vim.api.nvim_create_autocmd('User', {
    pattern = 'LooplsUpdate',
    callback = function()
      if not vim.api.nvim_buf_is_loaded(buf) then
        return true
      end
      local file = results.of(source())
      if file and file.revision ~= revision then
        revision = file.revision
        client.request(source(), 'loopls/view', params, function(fresh)
          if revision == file.revision then
            fill(fresh.lines)
          end
        end, function(message)
          fill({ { text = message } })
        end)
      end
    end,
  })
end

---@param kind loopls.ViewKind
---@param source integer A view's buffer stands for its loop.
---@param position? lsp.Position The cursor, if not given.
function M.open(kind, source, position)
  local params = vim.b[source].loopls_view
    or {
      textDocument = { uri = vim.uri_from_bufnr(source) },
      position = position or vim.lsp.util.make_position_params(0, 'utf-8').position,
    }
  params.kind = kind
  client.request(vim.uri_to_bufnr(params.textDocument.uri), 'loopls/view', params, function(view)
    create(params, view)
  end)
end

return M
