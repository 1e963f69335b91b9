-- Usage: nvim -l run.lua ARCHIVE [PATTERN...]. Tests the plugin in the Neovim that runs this, away from the source tree.
-- With patterns, only the tests whose names match one are run.
local Screen = dofile('neovim/test/screen.lua') ---@type loopls.Screen

local prefix = vim.fn.tempname()
vim.fn.mkdir(prefix)
Screen.run({ 'tar', '-xzf', arg[1], '-C', prefix, '--strip-components=1' })
local with_server = prefix .. '/bin:' .. vim.env.PATH
local only_plugin = { '--cmd', 'set runtimepath^=' .. vim.fn.fnameescape(vim.fn.getcwd() .. '/neovim') }

---@class loopls.Test
---@field name string
---@field run fun(screen: loopls.Screen)
---@field args? string[] Without them, Neovim finds the plugin that the archive holds.
---@field path? string

local vectorized = 'vectorized 8×4[^\n]*\n✓ +for %(int i'

---@type loopls.Test[]
local tests = {
  {
    name = 'verdicts, signs, trip counts and status appear with no setup',
    args = only_plugin,
    run = function(screen)
      screen:sees(vectorized)
      screen:sees('not vectorized: calls notify[^\n]*\n✗ +for %(int j[^\n]*trips: 100')
      screen:sees('dsp%.c .*clang [%d.]+ · x86_64 · x86%-64%-v3 · %-O2')
      screen:enter(':Loopls toggle')
      screen:loses('vectorized')
      screen:sees('loopls is off')
      screen:enter(':Loopls toggle')
      screen:sees(vectorized)
    end,
  },
  {
    name = 'hover and diagnostic',
    run = function(screen)
      screen:sees(vectorized)
      screen:press('2G^K')
      screen:sees('Trip count: max%(n, 0%)')
      screen:press('16G^', 'C-w', 'd')
      screen:sees('calls `notify`.*%[call%]')
    end,
  },
  {
    name = 'an edit makes verdicts stale, and a save says what changed',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter([[:17s/notify(samples\[j\])/((int *)samples)[j] += j/]])
      screen:sees('calls notify[^\n]*%(stale%)')
      screen:enter(':write')
      screen:sees('%(was: not vectorized[^\n]*\n✓ +for %(int j')
      screen:loses('stale')
    end,
  },
  {
    name = 'a fix is applied',
    run = function(screen)
      screen:sees(vectorized)
      screen:press('8G^gra')
      -- On a slow machine the first menu only offers to go on with the search.
      screen:sees('Code actions')
      if screen:text():find('1: Find fixes') then
        screen:enter('1')
      end
      screen:sees('%d: [^\n]*vectorize%(enable%)')
      screen:enter(screen:text():match('(%d): [^\n]*vectorize%(enable%)'))
      screen:sees('%+ *#pragma clang loop vectorize%(enable%).*Enter applies this fix')
      screen:enter('')
      screen:loses('Enter applies this fix')
      screen:sees('\n *#pragma clang loop vectorize%(enable%).*Workspace edit from loopls *\n$')
      screen:enter(':write')
      screen:sees('vectorized 8×4[^\n]*%(was: not vectorized[^\n]*\n[^\n]*for %(int k')
    end,
  },
  {
    name = 'targets switch, and show side by side',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':Loopls target')
      screen:sees('1: default[^\n]*✓.*%d+: neon')
      screen:enter(screen:text():match('(%d+): neon'))
      screen:sees('vectorized 4×%d[^\n]*\n✓ +for %(int i.*aarch64')
      screen:enter(':Loopls target x86-64-v3 neon hexagon')
      screen:sees('AVX2 8×4 · NEON 4×%d · Hexagon loop0')
    end,
  },
  {
    name = 'a GCC build gets the answer of GCC, alone and beside that of clang',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':edit gcc/gain.c')
      screen:sees('not vectorized[^\n]*\n✗ +for %(int i')
      screen:sees('gain%.c .*gcc 12[%d.]+ · x86_64 · x86%-64%-v3 · %-O2')
      screen:enter(":lua require('loopls').configure({ gcc = 'gcc-12', clang = 'clang-22' })")
      screen:sees('gcc 12 scalar · clang 22 8×4')
    end,
  },
  {
    name = 'the assembly view follows saves, and leads back to the source',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':3 | Loopls assembly')
      screen:sees('vmulps')
      screen:enter('/vmulps')
      screen:press('Enter')
      screen:sees('dsp%.c [^\n]* 3,20 ') -- The jump waits for the server.
      screen:enter([[:s/\* 0.5f/+ 3.0f/ | write]])
      screen:sees('vaddps')
      screen:enter(':Loopls ir')
      screen:sees('before optimization')
      screen:enter(':Loopls assembly') -- In a view, it means that view's loop.
      screen:sees('vaddps')
      screen:press('q')
      screen:enter(':16 | Loopls story')
      screen:sees('each · dsp%.c:16.*Trip count: 100')
    end,
  },
  {
    name = 'the assembly view keeps its loop through a close, and follows unsaved lines',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':3 | Loopls assembly')
      screen:sees('vmulps')
      screen:enter(
        [[:wincmd p | enew | bwipeout dsp.c | call writefile([''] + readfile('dsp.c'), 'dsp.c') | edit dsp.c]]
      )
      screen:sees('gain · dsp%.c:3.*vmulps')
      screen:enter([[:call append(0, ['', '']) | wincmd p | call search('vmulps')]])
      screen:press('Enter')
      screen:sees('dsp%.c %[%+%][^\n]* 6,%d+ ')
      screen:enter(':1 | Loopls assembly')
      screen:sees('there is no analyzed loop here')
    end,
  },
  {
    name = 'a Hexagon packet is no comment',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':Loopls target hexagon')
      screen:sees('hardware loop')
      screen:enter(':3 | Loopls assembly')
      screen:sees('endloop0')
      screen:enter(
        [[:call search('; .*\zs}') | echo 'group <' .. synIDattr(synID(line('.'), col('.'), 1), 'name') .. '>']]
      )
      screen:sees('group <>')
    end,
  },
  {
    name = 'a fix is listed once for the targets that compile, and explore answers in a list',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter([[:call append('$', ['#ifdef __hexagon__', '#error not here', '#endif']) | write]])
      screen:enter(':Loopls target hexagon x86-64-v3 x86-64-v4')
      screen:sees('AVX2 8×4 · AVX%-512 [%d×]+[^(\n]*\n.*✗ clang')
      screen:press('8G^')
      screen:enter(':lua vim.lsp.buf.code_action({ context = { triggerKind = 2 } })')
      screen:sees('1: Find fixes')
      screen:enter('1')
      screen:sees('seen to work%..*vectorize%(enable%)[^\n]*AVX2: vectorized.*AVX%-512: vectorized.*Type number')
      local list = screen:text():match('.*seen to work(.*)')
      assert(select(2, list:gsub('%d: Add [^\n→]*vectorize%(enable%) →', '')) == 1 and not list:find('`'), list)
      screen:enter('')
      screen:loses('Type number')
      screen:press('Escape')
      screen:enter(
        ":lua vim.lsp.buf.code_action({ context = { triggerKind = 2, only = { 'refactor' } }, apply = true })"
      )
      screen:sees('AVX2: These hints beat the loop as written.*1: vectorize_width')
    end,
  },
  {
    name = 'an empty list says why, and has the loops of headers',
    run = function(screen)
      screen:sees(vectorized)
      ---@param change string
      ---@param note string
      local function lists(change, note)
        screen:enter(':cclose | ' .. change)
        local arrived = ("vim.inspect(require('loopls.results').of(0)):find('%s')"):format(note)
        screen:enter((':lua vim.wait(90000, function() return %s ~= nil end)'):format(arrived))
        screen:enter(':Loopls list')
        screen:sees('|| use%.c: ' .. note)
      end
      lists('edit use.c', 'This file has no loops')
      lists([[call setline(1, '#include "dsp.c"') | write]], 'All of this')
      screen:sees('dsp%.c|2 col 1| ✓ gain')
      lists([[call setline(1, 'int x = ;') | write]], 'Does not compile')
      lists('Loopls toggle', 'loopls is switched off')
    end,
  },
  {
    name = "accepting a pragma's option offers its values, and the log has no error",
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(":lua vim.lsp.completion.enable(true, 1, 0); vim.o.completeopt = 'menuone,noinsert'")
      screen:press('2GO', '#pragma clang loop vectorize_w', 'C-x', 'C-o')
      screen:sees('vectorize_width +Keyword')
      screen:press('C-y')
      screen:sees('scalable +Keyword')
      screen:press('Escape')
      screen:loses('scalable')
      screen:enter(':Loopls log')
      screen:sees('lsp%.log')
      screen:loses('ERROR')
    end,
  },
  {
    name = 'the list and the jump put refusals first',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':Loopls next')
      screen:sees(' 8,3 ')
      screen:enter(':Loopls list')
      screen:sees('|8 col 3| ✗ dot.*|16 col 3| ✗ each.*|2 col 3| ✓ gain')
      screen:enter([[:cclose | call append('$', 'void two(int n) { while (n--) notify(1); for (;;) notify(2); }')]])
      screen:enter(':write')
      screen:sees('calls notify[^\n]*\n[^\n]*calls notify[^\n(]*\n✗ +void two')
      screen:press('G0')
      screen:enter(':Loopls next')
      screen:sees(' %d+,19 ')
      screen:enter(':Loopls next')
      screen:sees(' %d+,42 ')
    end,
  },
  {
    name = 'after a sampled run, lenses show the time and the list puts the hottest first',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter([[:call system('clang-22 -O2 -g dsp.c bench.c && loopls check --run ./a.out dsp.c')]])
      screen:sees('%d+%% of time · vectorized 8×4')
      screen:enter(':Loopls list')
      screen:sees('|2 col 3| ✓ gain: %d+%% of time.*|8 col 3| ✗ dot')
    end,
  },
  {
    name = 'restart, health and help',
    run = function(screen)
      screen:sees(vectorized)
      screen:enter([[:exe 'Loopls restart' | lua vim.notify('client ' .. #vim.lsp.get_clients({ id = 1 }))]])
      screen:sees('client 0')
      screen:sees(vectorized)
      screen:enter(':checkhealth loopls')
      screen:sees('OK loopls.*OK.*clang')
      screen:press('G')
      screen:sees('OK dsp%.c')
      screen:enter(':help loopls-settings')
      screen:sees('loopls%.txt')
    end,
  },
  {
    name = "Neovim's own lenses take the place of the plugin's, and follow saves",
    run = function(screen)
      screen:sees(vectorized)
      screen:enter(':lua (vim.lsp.codelens.enable or vim.lsp.codelens.refresh)()')
      local lenses = 'vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)'
      screen:enter((':lua vim.wait(90000, function() return #%s > 0 end)'):format(lenses))
      screen:enter([[:3s/out\[i\]/out[i + 1]/ | 3s/in\[i\]/out[i]/ | write]])
      screen:sees('%(was: vectorized 8×4%)')
      screen:loses('calls notify.*calls notify')
    end,
  },
  {
    name = 'a missing server gives the next step',
    path = prefix .. '/nowhere',
    run = function(screen)
      screen:sees('`loopls` is not on PATH%. Run `make install`')
    end,
  },
}

---@param test loopls.Test
local function passes(test)
  local home = vim.fn.tempname()
  Screen.run({ 'cp', '-R', 'testdata/editors', home })
  local environment = { PATH = test.path or with_server, XDG_DATA_DIRS = test.args and home or prefix .. '/share' }
  for _, kind in ipairs({ 'CONFIG', 'DATA', 'STATE', 'CACHE' }) do
    environment['XDG_' .. kind .. '_HOME'] = home .. '/.' .. kind
  end
  local screen = Screen.start(home, environment, vim.list_extend({ 'dsp.c' }, test.args or {}))
  local ok, problem = pcall(test.run, screen)
  pcall(screen.stop, screen)
  io.write(('%s Neovim %s: %s\n%s'):format(ok and 'ok  ' or 'FAIL', vim.version(), test.name, problem or ''))
  return ok
end

---@param test loopls.Test
local function is_chosen(test)
  return #arg == 1
    or vim.iter(vim.list_slice(arg, 2)):any(function(pattern)
      return test.name:find(pattern) ~= nil
    end)
end

vim.cmd.cquit({ count = vim.tbl_contains(vim.tbl_map(passes, vim.tbl_filter(is_chosen, tests)), false) and 1 or 0 })
