-- In Neovim the server takes only LF for the end of a line, since a CR may stand inside one.
-- Neovim sends CR for line ends if 'fileformat' is mac, so such a buffer is sent whole, with LF.
local M = {}

local CHANGE = "textDocument/didChange"

local wrapped = setmetatable({}, { __mode = "k" })

local function with_line_feeds(notify)
  return function(method, params)
    local buffer = method == CHANGE and vim.uri_to_bufnr(params.textDocument.uri)
    if buffer and vim.bo[buffer].fileformat == "mac" then
      local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n") .. "\n"
      params = { textDocument = params.textDocument, contentChanges = { { text = text } } }
    end
    return notify(method, params)
  end
end

---@param client vim.lsp.Client
function M.attach(client, buffer)
  if not wrapped[client] then
    wrapped[client], client.rpc.notify = true, with_line_feeds(client.rpc.notify)
  end
  if vim.bo[buffer].fileformat == "mac" then
    -- The buffer has just been opened with CR, and this sends it again.
    local document = { uri = vim.uri_from_bufnr(buffer), version = vim.lsp.util.buf_versions[buffer] }
    client:notify(CHANGE, { textDocument = document, contentChanges = {} })
  end
end

return M
