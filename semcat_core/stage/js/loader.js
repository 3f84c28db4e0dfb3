// Stands for one of dashboard.js's components in Streamlit, and loads the modules once for all.

/** @type {{folder: string, name: string}} ui/widgets/browser.py fills this in. */
const { folder, name } = JSON.parse("{}");

function load() {
  const address = new URL(folder, document.baseURI);
  const styled = new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: `${address}stage.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
  return Promise.all([import(`${address}dashboard.js`), styled]);
}

/** @param {unknown} component */
export default async function (component) {
  /** @type {Window & {semcatStage?: ReturnType<typeof load>}} */
  const page = window;
  page.semcatStage ??= load();
  const [components] = await page.semcatStage;
  return components[name](component);
}
