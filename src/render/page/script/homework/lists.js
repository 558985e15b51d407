// Forms for several things: a set, a basis, a space, or the values of some unknowns.
import { announce, button, element } from "../dom.js";
import { EMPTY, entriesIn, faultAmong, matrixFields } from "../fields.js";
import { sizeControl } from "./grids.js";

/** @import { Rules } from "../fields.js" */
/** @import { Form, GridForm } from "../types.js" */

/** Each grid in some work. @param {string} work */
export const gridsIn = (work) => work.match(/\[[^\]]*\]/g) ?? [];

/** A form beside the words that say what it is. @param {string} words @param {Form} form */
const titled = (words, form) => element("div", "titled", element("span", "", words), form.element);

/** A list that can grow. Those in it that are left empty do not count.
 * @template {Form} Item @param {string} noun @param {(name: string) => Item} make */
function growingList(noun, make) {
  /** @type {Item[]} */
  let items = [];
  const list = element("div", "parts");

  function add() {
    const item = make(`${noun} ${String(items.length + 1)}`);
    items.push(item);
    list.append(titled(item.name, item));
    return item;
  }

  const more = button("", `Add a ${noun}`, () => {
    const first = add().element;
    (first.querySelector("input") ?? first.querySelector("button") ?? first).focus();
  });
  const fewer = button("", `Remove the last ${noun}`, () => {
    items.pop();
    list.lastChild?.remove();
    announce(list);
  });
  return {
    element: element("div", "parts", list, element("span", "choices", more, fewer)),
    items: () => items,
    written: () => items.map((item) => item.write()).filter(Boolean),
    /** @param {string[]} members */
    read(members) {
      items = [];
      list.replaceChildren();
      for (const member of members.length > 0 ? members : [""]) add().read(member);
    },
    fault: () => items.map((item) => item.fault()).find(Boolean),
  };
}

/** @param {string} noun @param {(name: string) => Form} make
 * @param {(work: string) => string[]} membersIn @returns {Form} */
export function setForm(noun, make, membersIn = entriesIn) {
  const list = growingList(noun, make);
  return {
    element: list.element,
    name: `the ${noun}s`,
    write: () => (list.written().length > 0 ? `{${list.written().join(", ")}}` : ""),
    read(work) {
      list.read(membersIn(work));
    },
    fault: list.fault,
  };
}

/** Makes grids that are all of one size, with one control for it.
 * @param {string} name @param {Rules & {isVector: boolean}} rules */
function alikeGrids(name, rules) {
  /** @type {GridForm[]} */
  const grids = [];
  const control = sizeControl(name, rules.isVector, (size) => {
    for (const grid of grids) grid.resize(size);
  });
  return {
    control: control.element,
    /** @param {string} own @returns {Form} */
    make(own) {
      const grid = matrixFields(own, control.size(), rules);
      grids.push(grid);
      return {
        ...grid,
        read(work) {
          grid.read(work);
          control.show(grid.size());
          for (const other of grids) other.resize(grid.size());
        },
      };
    },
  };
}

/** A set of vectors or matrices. @param {"vector" | "matrix"} noun @param {Rules} rules @returns {Form} */
export function gridsForm(noun, rules) {
  const grids = alikeGrids(`each ${noun}`, { ...rules, isVector: noun === "vector" });
  const set = setForm(noun, (name) => grids.make(name), gridsIn);
  return { ...set, element: element("div", "parts", grids.control, set.element) };
}

/** A point, plus any multiple of each direction. @param {Rules} rules @returns {Form} */
export function spaceForm(rules) {
  const vectors = alikeGrids("each vector", { ...rules, isVector: true });
  const point = vectors.make("the point");
  const directions = growingList("direction", (name) => vectors.make(name));
  const advice =
    "Your set is the point plus any multiple of each direction. For a span, leave the point " +
    "empty. For just one vector, leave the directions empty.";
  const parts = [vectors.control, titled("point", point), directions.element];
  return {
    element: element("div", "parts", element("p", "status", advice), ...parts),
    name: "the set",
    write() {
      const multiples = directions.written().map((it, place) => `t${String(place + 1)} ${it}`);
      return [point.write(), ...multiples].filter(Boolean).join(" + ");
    },
    read(work) {
      const all = [...gridsIn(work)];
      point.read((work.startsWith("[") ? all.shift() : undefined) ?? "");
      directions.read(all);
    },
    fault: () => point.fault() ?? directions.fault(),
  };
}

/** A line for each value. @param {Form[]} values @param {(string | null)[]} names @returns {Form} */
export function valuesForm(values, names) {
  const labels = names.map((name) => (name === null ? "" : `${name} = `));
  const parts = values.map((value, place) => titled(labels[place] || value.name, value));
  return {
    element: element("div", "parts", ...parts),
    name: "the values",
    write() {
      if (!values.some((value) => value.write())) return "";
      return values.map((value, place) => labels[place] + (value.write() || EMPTY)).join("\n");
    },
    read(work) {
      const lines = work.split("\n");
      values.forEach((value, place) => {
        value.read(lines.at(place)?.slice(labels[place].length) ?? "");
      });
    },
    fault: () => faultAmong(values),
  };
}
