// The page's start, in order: the last screen, the installation, Python, and then the housekeeping.

import * as device from "./device.js";
import { convert, stopConverting } from "./documents/index.js";
import { DownloadError, prefetch } from "./download.js";
import { saveScreenOnHide, showFirstScreen, showLastScreen } from "./early.js";
import { listen } from "./events.js";
import { offerUpdate, reportFailedStart, showProgress } from "./messages.js";
import { applyUpdate, canStartFromCache, checkForUpdate, checkOffline, completeInstallation, install, isControlled } from "./offline.js";
import * as pictures from "./pictures.js";
import { preload, startPython } from "./python.js";
import * as relay from "./relay.js";
import { becomeRoom, isRoom } from "./room.js";
import { connect, gamesPlayed, send } from "./session.js";
import { ensureSnapshot, findSnapshot, giveUpSnapshot } from "./snapshot.js";
import * as storage from "./storage.js";
import { afterPaint, onShow } from "./timing.js";
import { recordEarlyInput } from "./waiting.js";
import { address, siteRelay } from "./whereabouts.js";

const UPDATE_CHECK_MS = 60 * 60 * 1000;

const page = document.documentElement;
const { build } = page.dataset;
const host = {
  ...device,
  storage: { ...storage },
  pictures: { ...pictures },
  relay: { ...relay },
  convert,
  stopConverting,
  isRoom,
  becomeRoom,
  release: page.dataset.release,
  siteRelay,
  language: navigator.language,
  address,
  applyUpdate: () => void applyUpdate(),
};

/** Browsers misreport their versions. FormData's check of its submitter came with just Safari 16.4 and Chrome 112. */
function isTooOld() {
  try {
    return Boolean(new FormData(document.createElement("form"), page));
  } catch {
    return false;
  }
}

async function start() {
  page.lang = navigator.language.startsWith("ja") ? "ja" : "en";
  if (location.protocol === "file:") return reportFailedStart("notServed", location.protocol);
  if (isTooOld()) return reportFailedStart("oldBrowser", navigator.userAgent);
  if (!globalThis.WebAssembly?.Tag) return reportFailedStart("oldBrowser", "WebAssembly", "noWebAssembly");
  const found = isControlled() ? findSnapshot(build).catch(() => {}) : undefined;
  // A build that has drawn a screen is stored whole, so its files can be read during the layout.
  if (showLastScreen(() => isControlled() && preload()) || showFirstScreen()) page.dataset.starting = "";
  const replay = recordEarlyInput();

  let snapshot, fragment;
  try {
    snapshot = await found;
    if (snapshot) checkOffline();
    const arriving = snapshot ? undefined : await fetchApp();
    Promise.resolve(arriving?.app).then(() => showProgress("starting"), () => {});
    device.checkPersistence();
    const python = await startPython(host, snapshot, arriving);
    fragment = location.hash;
    connect(...python);
  } catch (error) {
    if (snapshot) return giveUpSnapshot(build).then(() => location.reload());
    reportFailedStart(error instanceof DownloadError ? "download" : "python", error);
    if (page.dataset.failed === "python" && isControlled() && (await checkForUpdate())) offerUpdate(applyUpdate);
    return;
  }

  listen();
  saveScreenOnHide();
  replay(fragment);
  delete page.dataset.starting;
  page.dataset.ready = snapshot ? "snapshot" : "";
  afterPaint(() => send("tidy"));
  if (isControlled()) afterPaint(() => keepHouse().catch(console.warn));
}

async function fetchApp() {
  const onProgress = (fraction) => showProgress("downloading", fraction);
  try {
    if (!(await canStartFromCache())) return await install(onProgress);
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    // A browser that will not store the app can still run it online.
    device.setStatus("can_go_offline", false);
    await prefetch(onProgress);
  }
}

async function keepHouse() {
  // What the connection withheld is fetched when it comes back. What the browser has no room for is not.
  await completeInstallation().catch((error) => error instanceof DownloadError || device.setStatus("can_go_offline", false));
  const snapshot = () => ensureSnapshot(build, gamesPlayed).catch(console.warn);
  await snapshot();
  new MutationObserver(snapshot).observe(page, { attributeFilter: ["data-game"] });
  await checkOffline();
  let checked;
  const check = () => {
    checked = Date.now();
    checkForUpdate().then(checkOffline).then(snapshot);
  };
  check();
  addEventListener("online", check);
  onShow(() => Date.now() - checked > UPDATE_CHECK_MS && check());
}

start();
