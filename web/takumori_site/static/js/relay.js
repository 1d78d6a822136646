// Python's `Relay`. The MQTT client and the cipher are loaded only once somebody goes live.

import { setStatus } from "./device.js";
import { reportFault } from "./messages.js";
import { send as call } from "./session.js";
import { onShow } from "./timing.js";

const TICK_MS = 1000;

/** By topic: the key that opens its messages, and their largest size. */
const listeners = new Map();
let wanted;
let socket;
let ticking;

export function connect(url) {
  if (wanted?.url === url) return;
  close();
  const mine = (wanted = { url });
  ticking = setInterval(() => call("tick"), TICK_MS);
  import(new URL("socket.js", document.baseURI).href).then(({ open }) => {
    if (wanted !== mine) return;
    // The site's own broker is wherever this device found the site, so its seats outlast a change of address.
    socket = open(url.replace("://*", `://${location.hostname}`), listeners, {
      onMessage: (topic, data) => call("relay_message", topic, data),
      onConnected(connected) {
        setStatus("relay_connected", connected);
        if (connected) call("wake");
      },
    });
  }).catch(reportFault);
}

export function close() {
  clearInterval(ticking);
  socket?.close();
  socket = wanted = undefined;
  // Python is the caller, and cannot be called back until it has returned.
  queueMicrotask(() => socket || setStatus("relay_connected", false));
}

export function listen(topic, key, limit) {
  listeners.set(topic, { key, limit });
  socket?.subscribe(topic);
}

export function ignore(topic) {
  listeners.delete(topic);
  socket?.unsubscribe(topic);
}

export const send = (topic, key, data) => void socket?.publish(topic, key, data);

onShow(() => {
  socket?.revive();
  call("wake");
});
addEventListener("online", () => socket?.revive());
