// The page's one form: as the body of a request, and as the query of the address.

import { checkAddress } from "./address.js";
import { showInAddress } from "./address_bar.js";
import { startGroups } from "./groups.js";
import { keepOwn, keepShared, recalledQuery } from "./memory.js";
import { answersIn, controlsIn, isChoice, isListed, isUsual, setValue, valueOf } from "./values.js";

export { setValue, valueOf };

export const form = document.querySelector("form");

// An empty field is left out, so that it takes the library's default.
export function requestBody() {
  const body = {};
  for (const control of answersIn(form)) {
    const [value, { dataset }] = [valueOf(control), control];
    if (control.matches(":disabled") || "local" in dataset || ("quiet" in dataset && isUsual(control))) continue;
    if (isListed(control) || (isChoice(control) && control.type === "checkbox")) (body[control.name] ??= []).push(value || dataset.list);
    else if (value !== "") body[control.name] = "json" in dataset ? JSON.parse(value) : value;
  }
  return body;
}

export function queryOf(part) {
  const changed = answersIn(part).filter((control) => !isUsual(control) && !("unaddressed" in control.dataset));
  return new URLSearchParams(changed.map((control) => [control.name, valueOf(control)])).toString();
}

let seedUsed;

// `seed` is that of the result on show, with which the address gives the same result again.
export function keepInAddress({ seed = seedUsed } = {}) {
  seedUsed = seed;
  const query = new URLSearchParams(queryOf(form));
  keepOwn(query);
  keepShared(form);
  if (seed && !form.elements.seed.value.trim()) query.set("seed", seed);
  showInAddress(query);
}

// An address with anything in it says all. A bare one goes on from where the player left off.
export const startingQuery = () => (location.search ? new URLSearchParams(location.search) : recalledQuery(form));

export function restoreFromAddress() {
  const query = startingQuery();
  for (const control of controlsIn(form)) {
    if (!query.has(control.name) || isListed(control) || "unaddressed" in control.dataset) continue;
    if (!isChoice(control)) setValue(control, query.get(control.name));
    else if (control.type === "radio" ? query.get(control.name) === control.value : query.getAll(control.name).includes(control.value)) control.checked = true;
  }
  checkAddress(form);
  startGroups(form);
  keepShared(form);
  form.addEventListener("change", () => keepShared(form));
}
