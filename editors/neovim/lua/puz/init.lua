-- Finds the server, and sets up a buffer once the server has attached to it.
local M = {}

M.INSTALL = "run `cargo install --path . --locked` in puz's source folder, or see :help puz-settings"

--- `puz` from PATH, or else from where cargo installs it.
function M.executable()
  local installed = vim.fn.exepath(vim.fs.normalize("~/.cargo/bin/puz"))
  return (vim.fn.executable("puz") == 0 and installed ~= "") and installed or "puz"
end

--- The configured program, if it cannot be run.
function M.missing_program()
  local command = vim.lsp.config.puz.cmd
  return type(command) == "table" and vim.fn.executable(command[1]) == 0 and command[1] or nil
end

local function show_hints(buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 does not refresh lenses by itself. Diagnostics arrive after each edit.
  vim.api.nvim_create_autocmd({ "DiagnosticChanged", "CursorHold" }, {
    group = vim.api.nvim_create_augroup("puz.lenses." .. buffer, {}),
    buffer = buffer,
    callback = function()
      vim.lsp.codelens.refresh({ bufnr = buffer })
    end,
  })
end

---@param client vim.lsp.Client
function M.attach(client, buffer)
  vim.api.nvim_buf_create_user_command(buffer, "PuzWriteResults", function()
    local command = { title = "Write results", command = "puz.writeResults", arguments = { vim.uri_from_bufnr(buffer) } }
    client:exec_cmd(command, { bufnr = buffer })
  end, { desc = "Write each step's result under it" })
  if vim.g.puz_hints ~= false and vim.g.puz_hints ~= 0 then
    show_hints(buffer)
  end
end

return M
