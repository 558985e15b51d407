// Starts the browsers of the system. Playwright's version is pinned, since later ones ask more of
// Firefox than Debian's can do.
import { chromium, firefox } from "playwright-core";

/** @typedef {"Chromium" | "Firefox"} BrowserName */

export const BROWSERS = /** @type {const} */ (["Chromium", "Firefox"]);

/** Firefox takes its theme when it starts.
 * @param {BrowserName} name @param {{isDark?: boolean, downloadsPath?: string}} options */
export function launch(name, { isDark, downloadsPath } = {}) {
  if (name === "Chromium")
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1 },
    downloadsPath,
  });
}
