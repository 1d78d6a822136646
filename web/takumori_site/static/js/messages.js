// The few things that the page must be able to say without Python.

const TEXTS = {
  downloading: ["初回のダウンロード中です。\n次からは通信なしで開けます。", "Downloading, this once.\nFrom now on it opens without a connection."],
  starting: ["起動しています…", "Starting…"],
  cannotStart: ["起動できませんでした", "Takumori could not start"],
  oldBrowser: [
    "このブラウザは古すぎます。iOS 16.4 以降、または Chrome 112 以降に更新してください。",
    "This browser is too old. Update to iOS 16.4 or Chrome 112, or later.",
  ],
  noWebAssembly: [
    "このブラウザでは WebAssembly が無効になっています。iPhone ではロックダウンモードを確認してください。",
    "This browser has WebAssembly turned off. On an iPhone, check Lockdown Mode.",
  ],
  notServed: [
    "ファイルを直接開いても動きません。takumori serve かウェブサーバーから開いてください。",
    "The app cannot run from a file. Open it through takumori serve or a web server.",
  ],
  download: [
    "必要なファイルを取得できませんでした。通信を確認して、再読み込みしてください。保存した卓は消えていません。",
    "A file that the app needs could not be fetched. Check the connection and reload. Your saved tables are untouched.",
  ],
  python: [
    "アプリの準備中にエラーが起きました。ほかのタブを閉じて、再読み込みしてください。保存した卓は消えていません。",
    "An error came up while the app was starting. Close other tabs and reload. Your saved tables are untouched.",
  ],
  fault: ["エラーが起きました", "Something went wrong"],
  faultAdvice: [
    "いまの操作は完了していないかもしれません。続けて起きるときは、再読み込みしてください。",
    "The last action may not have finished. If this keeps happening, reload.",
  ],
  reload: ["再読み込み", "Reload"],
  update: ["新しいバージョンに更新", "Update to the new version"],
  close: ["閉じる", "Close"],
};

const page = document.documentElement;
const say = (id) => TEXTS[id][page.lang === "ja" ? 0 : 1];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (id, onclick) => element("button", { textContent: say(id), onclick });

/** Without a fraction, the bar only shows that work goes on. */
export function showProgress(id, fraction) {
  const bar = document.querySelector("#boot progress, progress[data-download]");
  if (!bar) return;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
  const message = document.getElementById("boot-message");
  if (message && message.textContent !== say(id)) message.textContent = say(id);
}

function showFailure(title, advice, error, ...buttons) {
  console.error(error);
  document.getElementById("failure")?.remove();
  const dialog = element("dialog", { id: "failure", onclose: () => dialog.remove() });
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-label", say(title));
  // The end of a traceback names the cause.
  const cause = String(error?.message ?? error).trim().split("\n").pop();
  dialog.append(
    element("h2", { textContent: say(title) }),
    element("p", { textContent: say(advice) }),
    element("pre", { textContent: title === "fault" ? (error.type ?? error.name) : cause, lang: "en" }),
    ...buttons,
    button("reload", () => location.reload()),
  );
  document.body.append(dialog);
  // A browser that is too old for dialogs has to be told so too.
  if (dialog.showModal) dialog.showModal();
  else document.body.replaceChildren(dialog);
  return dialog;
}

/** `advice` is the id of a text. */
export function reportFailedStart(reason, error, advice = reason) {
  delete page.dataset.starting;
  page.dataset.failed = reason;
  document.querySelector("#boot progress")?.remove();
  document.getElementById("boot-message")?.replaceChildren();
  showFailure("cannotStart", advice, error).oncancel = (event) => event.preventDefault();
}

/** A version that cannot start must not stand in the way of the one that mends it. */
export const offerUpdate = (apply) => document.getElementById("failure")?.append(button("update", apply));

/** Only the kind of error is shown: its message could hold something that the viewer may not see. */
export function reportFault(error) {
  const dialog = showFailure("fault", "faultAdvice", error, button("close", () => dialog.close()));
}
