-- A real headless Neovim, started as a user's is and driven by keys.
local Editor = {}
Editor.__index = Editor

local LIMIT_MS = 120000
local PLUGIN = vim.fs.abspath("editors/neovim")
local PROGRAM = vim.fs.abspath(vim.env.PUZ or "target/release/puz")
assert(vim.fn.executable(PROGRAM) == 1, PROGRAM .. " is not built")

function Editor.wait(what, condition)
  assert(vim.wait(LIMIT_MS, condition, 20), "timed out waiting for " .. what)
end

--- `install` is the folder under a new home that gets puz: "bin" is the whole of PATH.
---@param install "bin"|".cargo/bin"|"elsewhere"
function Editor.start(install)
  local home = vim.fn.tempname()
  vim.fn.mkdir(vim.fs.joinpath(home, install), "p")
  assert(vim.uv.fs_symlink(PROGRAM, vim.fs.joinpath(home, install, "puz")))
  local path = ("lua vim.opt.runtimepath:prepend(%q)"):format(PLUGIN)
  local channel = vim.fn.jobstart({ vim.v.progpath, "--clean", "-n", "--embed", "--headless", "--cmd", path }, {
    rpc = true,
    clear_env = true,
    env = { HOME = home, PATH = home .. "/bin", LANG = "C.UTF-8" },
  })
  return setmetatable({ channel = channel, home = home }, Editor)
end

function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, "nvim_exec_lua", code, { ... })
end

function Editor:keys(keys)
  self:lua("vim.api.nvim_feedkeys(vim.keycode(...), 'mtx', false)", keys)
end

function Editor:open(text)
  local file = self.home .. "/my notebook é.puz"
  -- A text with only CR for line ends gets no LF after it.
  vim.fn.writefile(vim.split(text, "\n"), file, text:find("^[^\n]*\r$") and "b" or "")
  self:lua("vim.cmd.edit(vim.fn.fnameescape(...))", file)
end

function Editor:wait_for_text(text)
  local arrived = vim.wait(LIMIT_MS, function()
    return self:text() == text
  end, 20)
  assert(arrived, ("expected the text %q, got %q"):format(text, self:text()))
end

function Editor:wait_for_message(part)
  self.wait("the message " .. part, function()
    return self:lua("return vim.fn.execute('messages')"):find(part, 1, true) ~= nil
  end)
end

--- Waits until a line of the screen is drawn so, with its hints and lenses.
function Editor:wait_for_screen_line(row, text)
  local drawn
  local read = [[
    local row = ...
    vim.cmd.redraw()
    return vim.trim(vim.iter(vim.fn.range(1, vim.o.columns)):map(function(column)
      return vim.fn.screenstring(row, column)
    end):join(""))
  ]]
  local arrived = vim.wait(LIMIT_MS, function()
    drawn = self:lua(read, row)
    return drawn == text
  end, 20)
  assert(arrived, ("expected the line %q, got %q"):format(text, drawn))
end

--- Types at the end of the buffer, presses CTRL-X CTRL-O, and accepts the first choice.
function Editor:complete(typed)
  vim.rpcrequest(self.channel, "nvim_input", "GA" .. typed .. "<C-X><C-O>")
  self.wait("the menu of completions", function()
    return self:lua("return vim.fn.pumvisible() == 1")
  end)
  vim.rpcrequest(self.channel, "nvim_input", "<C-Y><Esc>")
end

--- Adds lines at the top of the buffer just as the server's next edit comes, before it is applied.
function Editor:type_before_next_edit(lines)
  self:lua(
    [[
      local lines, method, handlers = ..., "workspace/applyEdit", vim.lsp.get_clients()[1].handlers
      local apply = handlers[method] or vim.lsp.handlers[method]
      handlers[method] = function(...)
        handlers[method] = apply
        vim.fn.append(0, lines)
        return apply(...)
      end
    ]],
    lines
  )
end

function Editor:text()
  return self:lua("return table.concat(vim.fn.getline(1, '$'), '\\n')")
end

--- Puts the cursor on the start of the first `text`.
function Editor:go_to(text)
  local line = self:lua("vim.fn.cursor(1, 1); return vim.fn.search('\\\\C\\\\V' .. ..., 'cW')", text)
  assert(line > 0, text .. " is not in the buffer")
end

function Editor:syntax_at(text)
  self:go_to(text)
  return self:lua("return vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 1), 'name')")
end

function Editor:wait_for_diagnostics(codes)
  self.wait("the diagnostics " .. vim.inspect(codes), function()
    return vim.deep_equal(codes, self:lua("return vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0))"))
  end)
end

function Editor:wait_for_server()
  self.wait("the server", function()
    return self:lua("return vim.fn.exists(':PuzWriteResults') == 2")
  end)
end

--- Presses K, and returns the text of the window that opens.
function Editor:hover()
  self:keys("K")
  self.wait("a hover", function()
    return self:lua("return vim.b.lsp_floating_preview ~= nil")
  end)
  return self:lua([[
    local window = vim.b.lsp_floating_preview
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
    vim.api.nvim_win_close(window, true)
    return table.concat(lines, "\n")
  ]])
end

--- Presses gra, and picks from the menu the action whose title starts with `title`.
function Editor:apply_action(title)
  self:lua(
    [[
      local title = ...
      vim.g.picked = nil
      vim.ui.select = function(items, _, pick)
        local item = vim.iter(items):find(function(item) return vim.startswith(item.action.title, title) end)
        vim.g.picked = item ~= nil
        pick(item)
      end
    ]],
    title
  )
  self:keys("gra")
  self.wait("the menu of actions", function()
    return self:lua("return vim.g.picked ~= nil")
  end)
  assert(self:lua("return vim.g.picked"), "no action starts with " .. title)
end

function Editor:health()
  self:lua("vim.cmd('silent checkhealth puz')")
  self.wait("the health report", function()
    return self:lua("return vim.bo.filetype") == "checkhealth"
  end)
  return self:text()
end

--- Quits, and waits until nothing that the editor started is left. Returns how many that was.
function Editor:quit()
  local children = vim.api.nvim_get_proc_children(vim.fn.jobpid(self.channel))
  vim.rpcnotify(self.channel, "nvim_command", "qall!")
  assert(vim.fn.jobwait({ self.channel }, LIMIT_MS)[1] == 0, "Neovim did not quit cleanly")
  self.wait("the server to end", function()
    return not vim.iter(children):any(function(pid)
      -- A process that has ended stays listed until something collects it.
      local state = vim.fn.system({ "ps", "-o", "stat=", "-p", tostring(pid) })
      return state:find("^%s*[^Z%s]") ~= nil
    end)
  end)
  return #children
end

return Editor
