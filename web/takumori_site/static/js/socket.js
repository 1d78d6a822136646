// Sealed messages over MQTT on a WebSocket.

import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import mqtt from "mqtt";

const PROBE_MS = 800;

/** The topic is authenticated too, so that a message cannot be turned back on its sender. */
const cipher = (topic, key) => managedNonce(xchacha20poly1305)(key, new TextEncoder().encode(topic));

export function open(url, listeners, { onMessage, onConnected }) {
  const client = mqtt.connect(url, {
    // The default starts a worker from a blob, which the page's policy refuses.
    timerVariant: "native",
    keepalive: 15,
    reconnectPeriod: 500,
    connectTimeout: 5000,
    // An order must never be sent long after it was given.
    queueQoSZero: false,
    resubscribe: false,
  });
  let closed = false;
  let probe;
  const restart = () => closed || client.end(true, () => closed || client.reconnect());

  const subscribe = (topics, then) => client.connected && client.subscribe(topics, then);
  client.on("connect", () => subscribe([...listeners.keys()], (error) => closed || error || onConnected(true)));
  // Any other packet may have been waiting since before the phone was locked.
  client.on("packetreceive", ({ cmd }) => cmd === "pingresp" && clearTimeout(probe));
  client.on("close", () => {
    clearTimeout(probe);
    if (!closed) onConnected(false);
  });
  // It tries again by itself, and the screen says that it is not connected.
  client.on("error", () => {});
  client.on("message", (topic, sealed) => {
    const listener = listeners.get(topic);
    if (closed || !listener || sealed.length > listener.limit) return;
    let data;
    try {
      data = cipher(topic, listener.key).decrypt(Uint8Array.from(sealed));
    } catch {
      return;
    }
    onMessage(topic, data);
  });

  return {
    subscribe,
    unsubscribe: (topic) => client.connected && client.unsubscribe(topic),
    publish(topic, key, data) {
      if (!client.connected) return;
      client.publish(topic, cipher(topic, key).encrypt(data));
      // The client holds a packet until a later task, and so until this page has drawn itself.
      client.stream.uncork();
    },
    /** A phone that was locked may hold a socket that only looks open. One that answers a ping is kept. */
    revive() {
      clearTimeout(probe);
      if (!client.connected) return restart();
      probe = setTimeout(restart, PROBE_MS);
      client.sendPing();
    },
    close() {
      closed = true;
      // A polite end sends what is left, but would leave a socket that is still opening.
      client.end(!client.connected);
    },
  };
}
