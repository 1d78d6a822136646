// The page's start, in order: the last screen, the installation, Python, and then the housekeeping.

import * as device from "./device.js";
import { saveScreenOnHide, showLastScreen } from "./early.js";
import { listen } from "./events.js";
import { offerUpdate, reportFailedStart, showProgress } from "./messages.js";
import { DownloadError, applyUpdate, checkForUpdate, checkOffline, install, isInstalled } from "./offline.js";
import { packages, startPython } from "./python.js";
import { connect } from "./session.js";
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
  if (showLastScreen()) {
    page.dataset.starting = "";
    performance.mark("last-screen");
  }
  const replay = recordEarlyInput();

  let snapshot;
  try {
    if (isInstalled()) snapshot = await findSnapshot(build);
    else await installIfPossible();
    showProgress("starting");
    device.checkPersistence();
    checkOffline().catch(() => {});
    connect(...(await startPython(host, snapshot)));
  } catch (error) {
    if (snapshot) return giveUpSnapshot(build).then(() => location.reload());
    reportFailedStart(error instanceof DownloadError ? "download" : "python", error);
    if (await checkForUpdate()) offerUpdate(applyUpdate);
    return;
  }

  listen();
  saveScreenOnHide();
  replay();
  delete page.dataset.starting;
  page.dataset.ready = snapshot ? "snapshot" : "";
  performance.mark("ready");
  afterPaint(keepHouse);
}

/** A browser that will not store the app can still run it online. */
async function installIfPossible() {
  showProgress("downloading");
  try {
    await install((fraction) => showProgress("downloading", fraction));
  } catch (error) {
    if (error instanceof DownloadError) throw error;
  }
}

async function keepHouse() {
  if (!isInstalled()) return;
  let checked = Date.now();
  onShow(() => {
    if (Date.now() - checked < UPDATE_CHECK_MS) return;
    checked = Date.now();
    checkForUpdate();
  });
  addEventListener("online", checkForUpdate);
  checkForUpdate();
  page.dataset.snapshot = (await ensureSnapshot(build, packages).catch(() => false)) ? "stored" : "none";
}

start();
