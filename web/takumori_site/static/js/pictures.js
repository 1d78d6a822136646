// Python's `Pictures` and `shrink`, and the <stored-picture> that shows one. An answer goes back under its ticket.

import { setStatus } from "./device.js";
import * as store from "./picture-store.js";
import { send } from "./session.js";

/** Tells this page's frames, and other tabs', that a picture has come or gone. */
const news = new BroadcastChannel("takumori:pictures");

function refresh(name) {
  for (const frame of document.querySelectorAll("stored-picture")) if (frame.getAttribute("name") === name) frame.load();
}
news.onmessage = ({ data }) => refresh(data);

export function put(name, bytes) {
  store.put(name, bytes).then((stored) => (stored ? news.postMessage(name) : setStatus("pictures_unsaved", true)));
  refresh(name);
}

export const remove = (names) => names.forEach(store.remove);

export const read = (ticket, names) =>
  void Promise.all(names.map(store.get)).then((found) => send("answer", ticket, found));

export const olderThan = (ticket, time) => void store.olderThan(time).then((names) => send("answer", ticket, names));

export const shrink = (ticket, bytes, pixels, limit) =>
  void shrunk(bytes, pixels, limit).catch(() => {}).then((small) => send("answer", ticket, small));

/** Decoding turns a photograph upright, and a canvas keeps none of its metadata. */
async function shrunk(bytes, pixels, limit) {
  const image = await createImageBitmap(new Blob([bytes]));
  try {
    for (let scale = Math.min(1, pixels / Math.max(image.width, image.height)); ; scale *= 0.8) {
      const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
      const encoded = (type) => new Promise((resolve) => canvas.toBlob(resolve, type, 0.8));
      context.drawImage(image, 0, 0, width, height);
      let blob = await encoded("image/webp");
      if (blob.type !== "image/webp") {
        // Safari writes no WebP, and JPEG would turn what is transparent black.
        Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "#fff" }).fillRect(0, 0, width, height);
        blob = await encoded("image/jpeg");
      }
      if (blob.size <= limit) return new Uint8Array(await blob.arrayBuffer());
    }
  } finally {
    image.close();
  }
}

const dataUrl = (bytes) => new Promise((resolve) => {
  const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result) });
  reader.readAsDataURL(new Blob([bytes], { type: bytes[0] === 0xff ? "image/jpeg" : "image/webp" }));
});

/** The image is in a shadow tree, which a morph leaves alone. Without one, the element's children show. */
class StoredPicture extends HTMLElement {
  static observedAttributes = ["name"];
  #loads = 0;

  attributeChangedCallback() {
    (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren();
    this.load();
  }

  async load() {
    const turn = ++this.#loads;
    const bytes = await store.get(this.getAttribute("name") ?? "");
    const src = bytes && (await dataUrl(bytes));
    if (turn !== this.#loads) return;
    const missing = () => turn === this.#loads && this.shadowRoot.replaceChildren(document.createElement("slot"));
    if (src) this.shadowRoot.replaceChildren(Object.assign(new Image(), { src, alt: "", part: "image", onerror: missing }));
    else missing();
  }
}

customElements.define("stored-picture", StoredPicture);
