// Writes the query of the address. Browsers refuse a flood of changes, so a moving slider's are gathered up.

import { keep, recall } from "./memory.js";

const GATHER_MS = 400;

// The address can be behind when the page is left. So its entry in the history holds a key, under
// which a reload or Back finds the address that was meant.
const key = history.state ?? `cardedge.address.${Math.random()}`;
let meant = recall(key);
let timer = null;

function write() {
  timer = null;
  keep(key, "");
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
