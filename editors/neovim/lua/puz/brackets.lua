-- Finds the bracket that a line stands in, by the looks of the lines above it.
local M = {}

-- How far back to look, so that a long file stays quick.
local REACH = 300
-- The cells of a picture, with the spaces between them. Some cells are not ASCII.
local CELLS = "[#.*%s\128-\255]*"

--- The line without its prose, result, text or comment.
local function code(line)
  if line:find("^%s*=?>") then
    return ""
  end
  line = line:gsub('"[^"]*"', "")
  -- A `#` is a cell of a picture if only other cells stand between it and the end of its row.
  line = line:gsub("#" .. CELLS .. "([;%]])", "%1")
  return (line:gsub("#.*", ""))
end

--- The line of the innermost bracket that is open at the start of a line, and that bracket.
function M.around(number)
  local closed = 0
  for above = number - 1, math.max(1, number - REACH), -1 do
    for bracket in code(vim.fn.getline(above)):reverse():gmatch("[][(){}]") do
      closed = closed + (bracket:find("[])}]") and 1 or -1)
      if closed < 0 then
        return above, bracket
      end
    end
  end
end

function M.starts_with_picture_row(number)
  local cells, after = vim.fn.getline(number):match("^(" .. CELLS .. ")(.?)")
  return cells:find("%S") ~= nil and after:find("^[;%]]?$") ~= nil and select(2, M.around(number)) == "["
end

return M
