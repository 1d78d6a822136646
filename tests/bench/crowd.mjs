// Many tables at one broker, through the app's own socket.js. Each seat says hello every four seconds, and at each
// table somebody acts every two, which reaches every seat. It prints its figures as JSON, and exits.

import { open } from "../../web/takumori_site/static/js/socket.js";

const { url, tables, seats, seconds, sizes } = JSON.parse(process.argv[2]);
const [HELLO, ACT] = [0, 1];
const HELLO_MS = 4000;
const ACT_MS = 2000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const counts = { sent: 0, received: 0, bytes: 0, drops: 0 };
const trips = [];

setTimeout(() => process.exit(1), (seconds + 45) * 1000);

function message(kind, size, time) {
  const data = new Uint8Array(size);
  data[0] = kind;
  new DataView(data.buffer).setFloat64(1, time);
  return data;
}

const connect = (topics, key, hear) => new Promise((resolve) => {
  const socket = open(url, new Map(topics.map((topic) => [topic, { key, limit: Infinity }])), {
    onConnected: (connected) => (connected ? resolve(send) : counts.drops++),
    onMessage(topic, data) {
      counts.received++;
      hear(topic, data[0], new DataView(data.buffer, data.byteOffset).getFloat64(1));
    },
  });
  function send(topic, ...parts) {
    counts.sent++;
    counts.bytes += parts[1];
    socket.publish(topic, key, message(...parts));
  }
});

/** Gives a function for each seat, which sends to its table. */
async function seatTable(number) {
  const key = crypto.getRandomValues(new Uint8Array(32));
  const names = Array.from({ length: seats }, (_, seat) => `takumori/${number}-${seat}`);
  const answer = await connect(names.map((name) => `${name}/table`), key, (topic, kind, time) => {
    if (kind === HELLO) answer(topic.replace("/table", "/seat"), HELLO, sizes.welcome, time);
    else for (const name of names) answer(`${name}/seat`, ACT, sizes.change, time);
  });
  return Promise.all(names.map(async (name) => {
    const send = await connect([`${name}/seat`], key, (_, kind, time) => kind === ACT && trips.push(performance.now() - time));
    return (kind, size) => send(`${name}/table`, kind, size, performance.now());
  }));
}

async function repeat(period, phase, work) {
  await pause(period * phase);
  for (let turn = 0; turn < (seconds * 1000) / period; turn++) {
    work(turn);
    await pause(period);
  }
}

async function main() {
  const all = [];
  while (all.length < tables) all.push(...await Promise.all([0, 1, 2, 3, 4].map((n) => seatTable(all.length + n))));
  await Promise.all(all.flatMap((table, number) => [
    repeat(ACT_MS, number / tables, (turn) => table[turn % seats](ACT, sizes.ask)),
    ...table.map((send, seat) => repeat(HELLO_MS, (seat + number / tables) / seats, () => send(HELLO, sizes.hello))),
  ]));
  for (let waited = 0; counts.received < counts.sent && waited < 50; waited++) await pause(100);
  process.stdout.write(JSON.stringify({ ...counts, trips }), () => process.exit(0));
}

main();
