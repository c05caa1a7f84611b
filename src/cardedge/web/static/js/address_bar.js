// Writes the query of the address. Browsers refuse a flood of changes, so a moving slider's are gathered up.

import { keep, recall } from "./memory.js";

const GATHER_MS = 400;

// Not a reload, Back or Forward.
export const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";

// The address can be behind when the page is left. So its entry in the history has a key, under
// which a reload or Back finds the address that was meant. Chromium drops an entry's state if the
// address is written while a reload is on its way, but keeps its own key for the entry.
const key = history.state ?? `cardedge.address.${window.navigation?.currentEntry?.key ?? Math.random()}`;
if (isNewVisit) keep(key, ""); // It may have taken the entry of another page.
let meant = recall(key);
let timer = null;

function write() {
  timer = null;
  if (meant === location.pathname + location.search) return;
  history.replaceState(key, "", meant);
  timer = setTimeout(write, GATHER_MS);
}

export function showInAddress(query) {
  meant = `${location.pathname}?${query}`.replace(/\?$/, "");
  keep(key, meant);
  if (timer === null) write();
}

if (meant) write();
