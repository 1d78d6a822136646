// An invitation's question, before Python has started. Only the relay's address is taken from the link, to be shown:
// the secret stays in the fragment, and Python alone joins.

import { status } from "./device.js";
import { paint, root } from "./screen.js";

/** The layout and the checks of `takumori.live.invitations`. */
const SECRET_BYTES = 44;
const RELAY = /^wss?:\/\/([^\s/@#?]{1,200})(\/[^\s#]{0,200})?$/;

export const isInvitation = (fragment) => fragment.startsWith("#/join/");

/** Python's `crc_hqx`, which is 0 for bytes that end in their own checksum. */
function checksum(bytes) {
  let sum = 0;
  for (const byte of bytes) {
    sum ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return sum;
}

/** The address and the host of its relay, unless the link is damaged. */
function relayIn(fragment) {
  try {
    const [, code] = fragment.match(/^#\/join\/([\w-]+)$/);
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const address = new TextDecoder("utf-8", { fatal: true }).decode(bytes.subarray(SECRET_BYTES, -2));
    return checksum(bytes) === 0 && address.match(RELAY);
  } catch {
    return false;
  }
}

/** Whether it could be shown. What is wrong with a link is left for Python to say. */
export function showInvitation({ frame, owners }) {
  const [address, host] = relayIn(location.hash) || [];
  const isSites = address === document.documentElement.dataset.relay;
  const isEncrypted = address?.startsWith("wss:");
  if (!isSites && !isEncrypted) return false;
  paint(frame);
  root.querySelector("#relay-name").textContent = host.replaceAll("*", location.hostname);
  root.querySelector("#relay-owner").textContent = isSites ? owners.site : (owners[address] ?? owners.other);
  if (!(status.apart_from_app && isEncrypted)) root.querySelector(".to-the-app").remove();
  // Following a link would lose the invitation, and leave its secret in the history.
  for (const link of root.querySelectorAll("a")) link.inert = true;
  return true;
}
