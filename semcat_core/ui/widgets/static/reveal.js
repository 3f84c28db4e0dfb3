/**
 * Scrolls a keyed container into view when its subject changes.
 * @param {{data: {key: string, subject: string}, parentElement: HTMLElement}} component
 */
export default function ({ data, parentElement }) {
  if (parentElement.dataset.revealed === data.subject) return;
  parentElement.dataset.revealed = data.subject;
  const target = parentElement.closest(`.st-key-${data.key}`);
  if (!(target instanceof HTMLElement)) return;
  target.style.scrollMargin = "4rem 0 8rem"; // clear of the header and of the player
  const show = () => target.scrollIntoView({ block: "nearest" });
  // The page above it is still being laid out, so follow the container for a moment.
  const observer = new ResizeObserver(show);
  for (const element of [target, target.closest('[data-testid="stMainBlockContainer"]')]) {
    if (element) observer.observe(element);
  }
  setTimeout(() => observer.disconnect(), 1000);
}
