// The only script that the page's policy names. It unpacks the editor, and starts it.

import { part, scriptAddress, unpacked } from "./packing";

async function load(): Promise<void> {
  const src = scriptAddress(await unpacked(part("editor")).arrayBuffer());
  document.head.append(Object.assign(document.createElement("script"), { src }));
}

load().catch(() => {
  document.body.textContent = "puz could not start. Download it again, or try a newer browser.";
});
