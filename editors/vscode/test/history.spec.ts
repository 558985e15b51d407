import { expect, test } from "@playwright/test";

import { difference, History } from "../src/preview/history";

test("steps stay in one history, and typing starts another", () => {
  const history = new History();
  const id = history.id("a");
  history.add("a", "ab");
  history.add("ab", "abc");
  expect(["abc", "a", "ab"].map((text) => history.id(text))).toEqual([id, id, id]);
  expect(history.neighbour("ab", "undo")).toBe("a");
  expect(history.neighbour("ab", "redo")).toBe("abc");
  expect(history.neighbour("a", "undo")).toBeUndefined();
  expect(history.neighbour("typed", "redo")).toBeUndefined();

  history.add("ab", "abd");
  expect(history.neighbour("ab", "redo")).toBe("abd");
  expect(history.id("abc")).not.toBe(id);
  expect(history.neighbour("abc", "undo")).toBeUndefined();
});

test("a difference turns any text into any other, and keeps the lines that they share", () => {
  const parts = ["", "a", "a\n", "\r\n", "😀\n"];
  const texts = parts.flatMap((a) => parts.flatMap((b) => parts.map((c) => a + b + c)));
  const wrong = texts.flatMap((from) =>
    texts.filter((to) => {
      const { start, end, text } = difference(from, to);
      return start > end || from.slice(0, start) + text + from.slice(end) !== to;
    }),
  );
  expect(wrong).toEqual([]);
  expect(difference("{\n1\n2\n}\n", "{\n1\n}\n")).toEqual({ start: 4, end: 6, text: "" });
});
