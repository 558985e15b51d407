-- Indents a line one level deeper than the line that opened its innermost bracket.
local M = {}

function M.of_line(number)
  local line = vim.fn.getline(number)
  local opening = require("puz.brackets").around(number)
  if not opening or line:find("^%s*=>") then
    return 0
  end
  return vim.fn.indent(opening) + (line:find("^%s*[])}]") and 0 or vim.fn.shiftwidth())
end

return M
