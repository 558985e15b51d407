-- Indents a line one level deeper than the line that opened its innermost bracket.
local M = {}

-- How far back to look, so that a long file stays quick.
local REACH = 300

--- The line without its prose, result, text or comment.
local function code(line)
  if line:find("^%s*=?>") then
    return ""
  end
  line = line:gsub('"[^"]*"', "")
  -- A `#` is a cell of a picture if only other cells stand between it and the end of its row.
  line = line:gsub("#[#.*%s\128-\255]*([;%]])", "%1")
  return (line:gsub("#.*", ""))
end

local function opening_line(number)
  local closed = 0
  for above = number - 1, math.max(1, number - REACH), -1 do
    for bracket in code(vim.fn.getline(above)):reverse():gmatch("[][(){}]") do
      closed = closed + (bracket:find("[])}]") and 1 or -1)
      if closed < 0 then
        return above
      end
    end
  end
end

function M.of_line(number)
  local line = vim.fn.getline(number)
  local opening = opening_line(number)
  if not opening or line:find("^%s*=>") then
    return 0
  end
  return vim.fn.indent(opening) + (line:find("^%s*[])}]") and 0 or vim.fn.shiftwidth())
end

return M
