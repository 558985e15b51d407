// What the browser keeps. It may refuse at any time: in a private window, in a frame, or when full.

/** @param {"localStorage" | "sessionStorage"} area @param {(string | number)[]} path */
export function slot(area, ...path) {
  const key = JSON.stringify(["puz", ...path]);
  return {
    /** It is undefined if the browser will not tell. */
    get() {
      try {
        return window[area].getItem(key) ?? "";
      } catch {
        return undefined;
      }
    },
    /** Returns whether the text was kept. @param {string} text */
    set(text) {
      try {
        if (text) window[area].setItem(key, text);
        else window[area].removeItem(key);
        return true;
      } catch {
        return false;
      }
    },
  };
}
