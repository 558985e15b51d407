-- Keeps `gc` off the rows of a picture, where `#` is a cell and not the start of a comment.
local M = {}

local KEYS = { { "n", "gc" }, { "n", "gcc" }, { "x", "gc" } }

-- The 'operatorfunc' that Neovim's own `gc` has set.
local toggle

function M.operator(kind)
  if require("puz.brackets").starts_with_picture_row(vim.fn.nextnonblank(vim.fn.line("'["))) then
    return vim.notify("A picture cannot hold a comment. Select its whole statement.", vim.log.levels.WARN)
  end
  vim.cmd(("call %s(%q)"):format(toggle, kind))
end

--- Wraps Neovim's own mappings in this buffer, and leaves any that the user has replaced.
--- Returns the commands that undo this.
function M.guard()
  local undo = {}
  for _, key in ipairs(KEYS) do
    local mode, keys = unpack(key)
    local default = vim.fn.maparg(keys, mode, false, true)
    if default.buffer == 0 and default.callback and debug.getinfo(default.callback).source:find("vim/_.*defaults") then
      vim.keymap.set(mode, keys, function()
        local motion = default.callback()
        toggle, vim.o.operatorfunc = vim.o.operatorfunc, "v:lua.require'puz.comment'.operator"
        return motion
      end, { buffer = true, expr = true, desc = default.desc })
      table.insert(undo, (" | silent! execute '%sunmap <buffer> %s'"):format(mode, keys))
    end
  end
  return table.concat(undo)
end

return M
