// What every page needs in the browser: the cookie, the style sheet, links, history and clicks.

/** Give each of the visitor's actions one history entry, however many writes of the address follow. */
function limitHistory() {
  const push = history.pushState.bind(history);
  let mayPush = false;
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => (mayPush = true), true);
  }
  addEventListener("popstate", () => (mayPush = false));
  history.pushState = (...entry) => {
    if (mayPush) push(...entry);
    else history.replaceState(...entry);
    mayPush = false;
  };
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null} the element of this kind in which the event happened
 */
function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The second click of a double click must not press whatever button has taken the first's place. */
function guardDoubleClicks() {
  /** @type {HTMLElement | null} */
  let first = null;
  const guard = (/** @type {MouseEvent} */ event) => {
    const button = within(event, '[data-testid^="stBaseButton"]');
    if (event.detail <= 1) first = button;
    else if (button && button !== first) swallow(event);
  };
  document.addEventListener("click", guard, true);
}

/** A click on Download would outrun text that was just typed, so it waits for the page to take it. */
function holdDownloads() {
  const selector = '[data-testid="stDownloadButton"] button';
  const isIdle = () => document.querySelector('[data-test-script-state="notRunning"]') !== null;
  const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
  let isEdited = false;
  const noteEdit = (/** @type {Event} */ event) => {
    isEdited ||= within(event, '[data-testid="stTextInput"], [data-testid="stTextArea"]') !== null;
  };
  const hold = async (/** @type {MouseEvent} */ event) => {
    const label = within(event, selector)?.textContent;
    if (!(label && isEdited)) return;
    isEdited = false;
    swallow(event);
    for (let waited = 0; isIdle() && waited < 1000; waited += 20) await pause(20);
    while (!isIdle()) await pause(20);
    await pause(50);
    const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    buttons.find((button) => button.textContent === label)?.click();
  };
  document.addEventListener("input", noteEdit, true);
  document.addEventListener("click", hold, true);
}

/** @param {(address: string) => void} follow takes a link to Python, without a reload */
function routeLinks(follow) {
  // A link that is copied, or opened in another tab, keeps the chosen learner too.
  document.addEventListener("pointerdown", (event) => {
    const link = within(event, "a.sc-link");
    const learner = new URLSearchParams(location.search).get("learner");
    const isPlainClick = event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey);
    if (!(link && learner) || isPlainClick) return;
    link.dataset.href ??= link.getAttribute("href") ?? "";
    const [page, query] = link.dataset.href.split("?");
    const parameters = new URLSearchParams(query);
    if (!parameters.has("learner")) parameters.set("learner", learner);
    link.setAttribute("href", `${page}?${parameters}`);
  });
  document.addEventListener("click", (event) => {
    const link = within(event, "a.sc-link");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(link.dataset.href ?? link.getAttribute("href") ?? "");
  });
}

/**
 * @param {{data: {cookie: string, css: string}, setTriggerValue: (name: string, value: string) => void}} component
 */
export default function ({ data, setTriggerValue }) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${data.cookie}; path=/; max-age=34560000; samesite=lax`;
  const page = /** @type {Window & {semcatTrigger?: typeof setTriggerValue}} */ (window);
  const isFirstPage = !page.semcatTrigger;
  page.semcatTrigger = setTriggerValue;
  if (!isFirstPage) return;
  // Streamlit drops a page's own style sheet before the next page has sent it again.
  document.head.append(Object.assign(document.createElement("style"), { textContent: data.css }));
  limitHistory();
  guardDoubleClicks();
  holdDownloads();
  routeLinks((address) => page.semcatTrigger?.("followed", address));
}
