// A window that has once been the room's stays so until it is closed, whatever its address becomes.

import { PREFIX, read } from "./storage.js";

const MARK = `${PREFIX}room:${location.pathname.replace(/index\.html$/, "")}`;

let room = false;

/** A device at a live seat shows that seat at this address, and may leave it again. */
const startsAsRoom = /^#\/*room(\/|$)/.test(location.hash) && !read(`${PREFIX}visit`);

function isMarked() {
  try {
    return sessionStorage.getItem(MARK) !== null;
  } catch {
    return false; // Then the tables cannot be read either.
  }
}

export const isRoom = () => room;

export function becomeRoom() {
  room = true;
  try {
    sessionStorage.setItem(MARK, "");
  } catch {
    // The address, to which every frame returns, still holds it through a reload.
  }
}

if (startsAsRoom || isMarked()) becomeRoom();

// Back may bring an earlier page of this window out of the browser's memory.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || room || !isMarked()) return;
  document.body.replaceChildren();
  location.reload();
});
