// What a page or an editor calls.
import { fit } from "./fit.js";
import { play } from "./play.js";

/** Brings the boards under an element to life. @param {ParentNode} root */
export function enliven(root) {
  for (const styled of root.querySelectorAll("[data-style]")) {
    if (styled instanceof MathMLElement || styled instanceof HTMLElement)
      styled.style.cssText = styled.dataset.style ?? "";
  }
  for (const place of root.querySelectorAll(".play:not(.live)")) {
    if (place instanceof HTMLElement) play(place);
  }
}

/** @param {ParentNode} root */
export function mount(root) {
  enliven(root);
  fit(root);
}

addEventListener("resize", () => {
  fit(document);
});
Object.assign(window, { puzPage: { mount } });
