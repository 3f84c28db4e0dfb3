// Loads the stage's modules and style sheet once, and stands for one of their components.
const { folder, name } = globalThis.SEMCAT_COMPONENT; // widgets/browser.py fills this in.

function load() {
  const address = new URL(folder, document.baseURI);
  const styled = new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: `${address}stage.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
  return Promise.all([import(`${address}dashboard.js`), styled]);
}

export default async function (component) {
  window.semcatStage ??= load();
  const [components] = await window.semcatStage;
  return components[name](component);
}
