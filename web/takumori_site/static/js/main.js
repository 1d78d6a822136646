// The page's start, in order: the last screen, the installation, Python, and then the housekeeping.

import * as device from "./device.js";
import { DownloadError, prefetch } from "./download.js";
import { saveScreenOnHide, showLastScreen } from "./early.js";
import { listen } from "./events.js";
import { offerUpdate, reportFailedStart, showProgress } from "./messages.js";
import { applyUpdate, checkForUpdate, checkOffline, install, isControlled } from "./offline.js";
import { installedFiles, preload, startPython } from "./python.js";
import { connect } from "./session.js";
import { releaseInUse } from "./shelf.js";
import { ensureSnapshot, findSnapshot, giveUpSnapshot } from "./snapshot.js";
import * as storage from "./storage.js";
import { afterPaint, onShow } from "./timing.js";
import { recordEarlyInput } from "./waiting.js";

const UPDATE_CHECK_MS = 60 * 60 * 1000;

const page = document.documentElement;
const { build } = page.dataset;
const host = {
  ...device,
  storage: { ...storage },
  language: navigator.language,
  address: location.href.split("#")[0],
  applyUpdate: () => void applyUpdate(),
};

async function start() {
  page.lang = navigator.language.startsWith("ja") ? "ja" : "en";
  if (location.protocol === "file:") return reportFailedStart("notServed", location.protocol);
  if (!globalThis.WebAssembly?.Tag) return reportFailedStart("oldBrowser", "WebAssembly");
  const found = isControlled() ? findSnapshot(build).catch(() => {}) : undefined;
  // A build that has drawn a screen is stored whole, so its files can be read during the layout.
  if (showLastScreen(() => isControlled() && preload())) page.dataset.starting = "";
  const replay = recordEarlyInput();

  let snapshot;
  try {
    snapshot = await found;
    if (snapshot) checkOffline();
    else await fetchApp();
    showProgress("starting");
    device.checkPersistence();
    connect(...(await startPython(host, snapshot)));
  } catch (error) {
    if (snapshot) return giveUpSnapshot(build).then(() => location.reload());
    reportFailedStart(error instanceof DownloadError ? "download" : "python", error);
    if (page.dataset.failed === "python" && isControlled() && (await checkForUpdate())) offerUpdate(applyUpdate);
    return;
  }

  listen();
  saveScreenOnHide();
  replay();
  delete page.dataset.starting;
  page.dataset.ready = snapshot ? "snapshot" : "";
  if (isControlled()) afterPaint(() => keepHouse().catch(console.warn));
}

async function fetchApp() {
  const onProgress = (fraction) => showProgress("downloading", fraction);
  try {
    if (!(isControlled() && (await releaseInUse()))) await install(onProgress);
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    // A browser that will not store the app can still run it online.
    await prefetch(onProgress);
  }
}

async function keepHouse() {
  await ensureSnapshot(build, installedFiles).catch(console.warn);
  await checkOffline();
  let checked;
  const check = () => {
    checked = Date.now();
    checkForUpdate().then(checkOffline);
  };
  check();
  addEventListener("online", check);
  onShow(() => Date.now() - checked > UPDATE_CHECK_MS && check());
}

start();
