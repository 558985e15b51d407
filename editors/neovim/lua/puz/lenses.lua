-- Code lenses for Neovim 0.11, which does not refresh them by itself, and draws them at the end of
-- the line, straight after any inlay hint and in the same colour.
local M = {}

local BARS = vim.api.nvim_create_namespace("puz.lenses")

-- The buffers that show lenses.
local shown = {}

--- Starts each line's lenses with a bar, as Neovim puts one between them.
local function draw_bars(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, BARS, 0, -1)
  for _, lens in ipairs(vim.lsp.codelens.get(buffer)) do
    local line = lens.range.start.line
    -- A line's lenses share one mark, and its low priority puts it to their left.
    local bar = { id = line + 1, virt_text = { { "|", "LspCodeLensSeparator" } }, priority = 1, strict = false }
    vim.api.nvim_buf_set_extmark(buffer, BARS, line, 0, bar)
  end
end

--- Unlike vim.lsp.codelens.refresh(), this asks again even while an older request is on its way.
---@param client vim.lsp.Client
local function refresh(client, buffer)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request("textDocument/codeLens", params, function(problem, lenses, context)
    if vim.api.nvim_buf_is_loaded(buffer) and context.version == vim.lsp.util.buf_versions[buffer] then
      vim.lsp.codelens.on_codelens(problem, lenses, context)
      draw_bars(buffer)
    end
  end, buffer)
end

---@param client vim.lsp.Client
function M.show(client, buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  shown[buffer] = true
  local group = vim.api.nvim_create_augroup("puz.lenses." .. buffer, {})
  -- Diagnostics arrive after each edit.
  vim.api.nvim_create_autocmd({ "DiagnosticChanged", "CursorHold" }, {
    group = group,
    buffer = buffer,
    callback = function()
      if shown[buffer] then
        refresh(client, buffer)
      end
    end,
  })
  vim.api.nvim_create_autocmd("LspDetach", {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.data.client_id == client.id then
        shown[buffer] = nil
        vim.api.nvim_buf_clear_namespace(buffer, BARS, 0, -1)
      end
    end,
  })
end

--- Answers the request that the server sends when a search has changed a verdict.
function M.on_refresh(problem, params, context)
  local default = vim.lsp.handlers[context.method]
  if default then
    return default(problem, params, context)
  end
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  for buffer in pairs(client.attached_buffers) do
    if shown[buffer] then
      refresh(client, buffer)
    end
  end
  return vim.NIL
end

return M
