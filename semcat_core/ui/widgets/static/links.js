// Keeps the visitor's cookie, and hands clicks on the dashboard's own links to Python.
export default function ({ data, setTriggerValue }) {
  document.cookie = `${data.cookie}; path=/; max-age=34560000; samesite=lax`;
  const follow = (event) => {
    const link = event.target.closest?.("a.sc-link");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("followed", link.getAttribute("href"));
  };
  document.removeEventListener("click", window.semcatFollow);
  document.addEventListener("click", (window.semcatFollow = follow));
}
