---@type vim.lsp.Config
return {
  cmd = { require("puz").executable(), "lsp" },
  filetypes = { "puz" },
  settings = { puz = { hover = "text" } },
  -- Sent at the start too, so that the first searches already run at the chosen effort.
  before_init = function(params, config)
    params.initializationOptions = config.settings.puz
  end,
}
