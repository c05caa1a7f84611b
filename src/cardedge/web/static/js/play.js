// The blackjack table. The server's referee decides everything; this asks, and shows the answer.

import { isNewVisit } from "./address_bar.js";
import { keep, recall } from "./memory.js";
import { clearMessages, showNotice } from "./messages.js";
import { hasPlan } from "./plan_file.js";
import { betAnswer, setBet, startBetting } from "./play/betting.js";
import { coaching, startCoach } from "./play/coach.js";
import { byId, isEnabled } from "./dom.js";
import { startKeys } from "./play/keys.js";
import { seating, showRefusal, startLobby } from "./play/lobby.js";
import { startQuestions } from "./play/questions.js";
import { betChanged, say, show, showEmptyTable } from "./play/showing.js";
import { asPlayer, refreshPlayer } from "./player.js";
import { ask, askForWork, whenServerIsBack } from "./server.js";
import { work } from "./work.js";

const TABLE_KEY = "cardedge.table-in-play";
const COACH_POLL_MS = 100;
const CLOSED = "That table has closed. A round that was in play is called off, and a named player’s finished rounds are kept.";
const STILL_SEATED = "You are back at the table that you had open. Leave it to sit at another.";

const room = byId("room");
let state = null;
let requests = Promise.resolve();
let pollTimer = null;
let lastClicked = null;

function toLobby() {
  state = null;
  keep(TABLE_KEY, "");
  room.dataset.state = "lobby";
  showEmptyTable();
  refreshPlayer();
}

function take(answer) {
  clearTimeout(pollTimer);
  if (answer.closed) {
    if (recall(TABLE_KEY)) showNotice(CLOSED);
    return toLobby();
  }
  state = answer;
  keep(TABLE_KEY, state.table);
  room.dataset.state = "seated";
  byId("result").hidden = true;
  show(answer).then(() => {
    if (state === answer && answer.coach?.is_busy) pollTimer = setTimeout(look, COACH_POLL_MS);
  });
}

function complain({ message, isUnreachable }) {
  say([{ text: message, tone: "bad" }]);
  if (isUnreachable) whenServerIsBack();
}

// Requests go one at a time, so that answers come in order. `body` may think better of it, with null.
function request(action, body) {
  requests = requests.then(async () => {
    const more = body();
    if (!more) return;
    try {
      const answer = await ask(`/page/play/${action}`, { table: recall(TABLE_KEY), player: state?.player, ...more });
      take(answer);
    } catch (error) {
      if (state) return complain(error);
      room.dataset.state = "lobby";
      // The name's own field says what is wrong with it.
      if (error.field !== "player") showRefusal(error);
    }
  });
}

const look = () => request("look", () => state && {});

// The hand, or the bet, that an answer is about.
const subject = () => state?.prompt && `${state.table} ${state.prompt.about}`;

function answer(text, { detail }) {
  const about = subject();
  // The second click of a double click is not meant for whatever the first one brought up.
  if (detail > 1 && about !== lastClicked) return;
  lastClicked = about;
  request("answer", () => about && about === subject() && { turn: state.turn, answer: text });
}

function sitDown() {
  clearMessages();
  const task = async (options) => askForWork("/page/play/sit", await seating(coaching()), options);
  const onDone = ({ warnings, ...seated }) => {
    warnings.forEach(showNotice);
    byId("rebuy").checked = false;
    take(seated);
    byId("pit").focus({ preventScroll: true });
    byId("pit").scrollIntoView({ block: "nearest" });
  };
  work(task, { onDone, onError: showRefusal, again: sitDown });
}

function leave() {
  const { table } = state;
  const onDone = ({ html }) => {
    clearMessages();
    toLobby();
    if (!html) return showNotice(CLOSED);
    // The server's template has escaped it.
    Object.assign(byId("result"), { innerHTML: html, hidden: false }).focus();
  };
  work((options) => askForWork("/page/play/leave", { table }, options), { onDone, onError: complain, again: leave });
}

function doAsCoached(event) {
  const { answer: text, bet } = state.coach.advice ?? {};
  if (!text) return;
  if (bet) setBet(bet);
  answer(bet ? betAnswer() : text, event);
}

const PRESSES = {
  deal: (event) => answer(betAnswer(), event),
  watch: (event) => answer("watch", event),
  fresh: (event) => answer("fresh", event),
  "as-coached": doAsCoached,
  leave: ({ detail }) => detail > 1 || leave(),
};

room.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!state || !button || !isEnabled(button)) return;
  if (button.dataset.answer) answer(button.dataset.answer, event);
  else PRESSES[button.id]?.(event);
});
// Another tab may have played at this table meanwhile.
addEventListener("focus", look);
addEventListener("pageshow", look);
addEventListener("server-back", look);

const asksForATable = isNewVisit && (location.search || hasPlan());
startLobby(sitDown);
startBetting(betChanged);
startQuestions(answer);
startCoach((mode) => request("coach", () => state && { mode }));
startKeys();
showEmptyTable();
request("look", asPlayer);
requests.then(() => state && asksForATable && showNotice(STILL_SEATED));
