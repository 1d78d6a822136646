// Sealed messages over MQTT on a WebSocket.

import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import mqtt from "mqtt";

const PROBE_MS = 800;
const ANSWER_MS = 5000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
/** A connection that ends sooner counts as one more failure. */
const STEADY_MS = 60_000;

const OPTIONS = {
  // The default starts a worker from a blob, which the page's policy refuses.
  timerVariant: "native",
  keepalive: 15,
  connectTimeout: ANSWER_MS,
  // The client's own retries never slow down, and do not follow a refusal. Each try here has a new client.
  reconnectPeriod: 0,
  resubscribe: false,
  // An order must never be sent long after it was given.
  queueQoSZero: false,
};

/** The topic is authenticated too, so that a message cannot be turned back on its sender. */
const cipher = (topic, key) => managedNonce(xchacha20poly1305)(key, new TextEncoder().encode(topic));

/** Partly random, so that the phones which a broker dropped together do not come back together. */
const pauseAfter = (failures) => Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (1 - Math.random() / 2);

/** It counts as connected only while the broker has granted every topic of `listeners`. */
export function open(url, listeners, { onMessage, onConnected }) {
  let client;
  let probe;
  let retry;
  let failures = 0;
  let connectedAt;

  /** Makes a handler that does nothing once the present client has been replaced. */
  function whileCurrent(handle) {
    const mine = client;
    return (...values) => client === mine && handle(...values);
  }

  function hangUp(force) {
    clearTimeout(probe);
    clearTimeout(retry);
    const old = client;
    client = retry = connectedAt = undefined;
    old?.end(force);
  }

  function dial() {
    hangUp(true);
    client = mqtt.connect(url, { ...OPTIONS });
    client.on("connect", whileCurrent(() => subscribe([...listeners.keys()], succeed)));
    client.on("close", whileCurrent(fail));
    client.on("error", whileCurrent(fail));
    client.on("message", whileCurrent(receive));
    // Any other packet may have been waiting since before the phone was locked.
    client.on("packetreceive", whileCurrent(({ cmd }) => cmd === "pingresp" && clearTimeout(probe)));
  }

  function succeed() {
    if (retry) return;
    connectedAt = Date.now();
    onConnected(true);
  }

  /** The client is kept until the next try, since it may still hear some of its topics. */
  function fail() {
    if (retry) return;
    if (connectedAt && Date.now() - connectedAt > STEADY_MS) failures = 0;
    connectedAt = undefined;
    retry = setTimeout(dial, pauseAfter(failures++));
    onConnected(false);
  }

  function subscribe(topics, granted) {
    if (!client.connected) return;
    const refused = whileCurrent(fail);
    const deadline = setTimeout(refused, ANSWER_MS);
    client.subscribeAsync(topics).finally(() => clearTimeout(deadline)).then(whileCurrent(() => granted?.()), refused);
  }

  function receive(topic, sealed) {
    const listener = listeners.get(topic);
    if (!listener || sealed.length > listener.limit) return;
    let data;
    try {
      data = cipher(topic, listener.key).decrypt(Uint8Array.from(sealed));
    } catch {
      return;
    }
    onMessage(topic, data);
  }

  function startAfresh() {
    failures = 0;
    dial();
    onConnected(false);
  }

  dial();
  return {
    subscribe,
    unsubscribe: (topic) => client.connected && client.unsubscribe(topic),
    publish(topic, key, data) {
      if (!client.connected) return;
      client.publish(topic, cipher(topic, key).encrypt(data));
      // The client holds a packet until a later task, and so until this page has drawn itself.
      client.stream.uncork();
    },
    /** A phone that was locked or changed networks may hold a socket that only looks open. One that answers a ping is kept. */
    revive() {
      if (!connectedAt) return startAfresh();
      clearTimeout(probe);
      probe = setTimeout(startAfresh, PROBE_MS);
      client.sendPing();
    },
    // A polite end sends what is left, but would leave a socket that is still opening, or wait for a deaf broker.
    close: () => hangUp(!connectedAt),
  };
}
