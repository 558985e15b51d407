// Giving a file to the student, and taking one from them.
import { button, element } from "../dom.js";

/** @param {string} name @param {string} text */
export function download(name, text) {
  // With this type, no browser adds `.txt` to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: name }).click();
}

/** A button that asks for a file. @param {string} label @param {(text: string, name: string) => void} take */
export function fileButton(label, take) {
  const input = Object.assign(element("input", ""), { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const [file, reader] = [input.files?.item(0), new FileReader()];
    if (!file) return;
    reader.addEventListener("loadend", () => {
      input.value = "";
      take(typeof reader.result === "string" ? reader.result : "", file.name);
    });
    reader.readAsText(file);
  });
  const ask = button("", label, () => {
    input.click();
  });
  return element("span", "", ask, input);
}
