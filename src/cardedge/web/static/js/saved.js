// Ranges saved by name, in the browser's own storage.

import { remember } from "./history.js";
import { choose, fieldOf, inTurn, pickOf, read, studiedSeat } from "./spots.js";
import { afterPress } from "./steady.js";

const KEY = "cardedge-ranges";
const VERSION = 1;

const [list, field, save, error] = ["saved", "range-name", "save", "saved-error"].map((id) => document.getElementById(id));

// Read afresh each time, as another tab may have saved one.
function stored() {
  const { version, ranges } = JSON.parse(localStorage.getItem(KEY)) ?? { version: VERSION, ranges: [] };
  if (version !== VERSION) throw new Error("They are from a newer cardedge, and are left as they are.");
  return new Map(ranges.map(({ name, range }) => [name, range]));
}

function complain(message) {
  Object.assign(error, { textContent: message, hidden: !message });
}

// Storage may be full, switched off or damaged.
function usingStorage(action) {
  try {
    complain("");
    action();
  } catch ({ message }) {
    complain(`The saved ranges cannot be used. ${message}`);
  }
}

function chip([name, range]) {
  const button = (more) => Object.assign(document.createElement("button"), { type: "button", value: name, ...more });
  const both = document.createElement("span");
  both.append(button({ textContent: name, title: range }), button({ textContent: "×", className: "forget", ariaLabel: `Delete ${name}` }));
  return both;
}

function show() {
  const ranges = stored();
  list.replaceChildren(...[...ranges].sort(([one], [other]) => one.localeCompare(other)).map(chip));
  save.textContent = ranges.has(field.value.trim()) ? "Replace" : "Save";
}

// With no `range`, the name is deleted.
function write(name, range) {
  const ranges = stored();
  if (range === undefined) ranges.delete(name);
  else ranges.set(name, range);
  const records = [...ranges].map(([name, range]) => ({ name, range }));
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ranges: records }));
  show();
}

function change(name, range) {
  usingStorage(() => {
    const before = stored().get(name);
    const writing = (text) => () => usingStorage(() => write(name, text));
    write(name, range);
    remember(writing(before), writing(range));
  });
}

function saveRange() {
  const [name, seat] = [field.value.trim(), studiedSeat()];
  inTurn(async () => {
    await read();
    await afterPress(); // The list is about to be drawn again.
    if (!name) return complain("Give the range a name first.");
    if (!pickOf(seat).range) return complain(`${fieldOf(seat).ariaLabel} has no range to save.`);
    field.value = "";
    change(name, pickOf(seat).text.trim());
  });
}

export function startSavedRanges(changed) {
  save.addEventListener("click", saveRange);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    saveRange();
  });
  field.addEventListener("input", () => usingStorage(show));
  list.addEventListener("click", ({ target, detail }) => {
    if (!target.matches("button") || detail > 1) return;
    // In turn, as a Save or an Undo may be waiting for the server.
    if (target.matches(".forget")) {
      inTurn(() => change(target.value));
      return save.focus();
    }
    const seat = studiedSeat();
    choose(seat);
    inTurn(() => {
      fieldOf(seat).value = target.title;
      changed();
    });
  });
  addEventListener("storage", () => usingStorage(show));
  usingStorage(show);
}
