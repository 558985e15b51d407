-- Drops an edit that was worked out for an older text. Neovim reports typing a little late, so the
-- server cannot always know, and Neovim by itself would apply some such edits to the wrong lines.
local M = {}

local CHANGED = "the file has changed"

local function is_stale(buffer, version)
  return version ~= vim.lsp.util.buf_versions[buffer]
end

function M.on_edit(problem, params, context)
  for _, change in ipairs(params.edit.documentChanges or {}) do
    if is_stale(vim.uri_to_bufnr(change.textDocument.uri), change.textDocument.version) then
      return { applied = false, failureReason = CHANGED }
    end
  end
  return vim.lsp.handlers[context.method](problem, params, context)
end

--- Also shows a refusal in plain words, without the number of its error.
function M.on_answer(problem, result, context)
  local is_overtaken = problem and problem.code == vim.lsp.protocol.ErrorCodes.ContentModified
  if is_overtaken or is_stale(context.bufnr, context.version) then
    vim.notify("puz: " .. CHANGED .. "; try again", vim.log.levels.WARN)
  elseif problem then
    vim.notify("puz: " .. problem.message, vim.log.levels.WARN)
  else
    vim.lsp.handlers[context.method](problem, result, context)
  end
end

return M
