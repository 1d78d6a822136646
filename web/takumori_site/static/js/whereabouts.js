// Where other phones find this site, and its relay. Under `takumori serve` neither is part of the build:
// the computer changes networks, and is started with and without `--share`, while the app stays stored.

import { send } from "./session.js";
import { BASE } from "./app-cache.js";

const { dataset } = document.documentElement;
const isOnTheServer = ["localhost", "127.0.0.1"].includes(location.hostname);

/** The fields of `takumori_site.server.Sharing`. */
let sharing = { host: "", relay: true };
let asking = false;

/** Every reading asks again, and a new answer draws the page again. A stopped server leaves the last one. */
function lastKnown() {
  if (dataset.served === "true" && !asking) {
    asking = true;
    // The query gets it past the service worker.
    const answer = fetch(`${BASE}sharing.json?now`).then((response) => response.json());
    answer.then(note, () => {}).finally(() => (asking = false));
  }
  return sharing;
}

function note(answer) {
  if (answer.host === sharing.host && answer.relay === sharing.relay) return;
  sharing = answer;
  send();
}

export function address() {
  const url = new URL(location.origin + location.pathname);
  if (isOnTheServer) url.hostname = lastKnown().host || url.hostname;
  return url.href;
}

export const siteRelay = () => (lastKnown().relay ? dataset.relay : "");

lastKnown();
