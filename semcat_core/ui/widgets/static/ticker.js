// Asks for the next frame of playback once this one is drawn, so that frames never queue up.
// It waits while a button is held, and just after, so that no frame can overtake a click.
const FRAME_MS = 160;
const ticker = (window.semcatTicker ??= { asked: 0, quietUntil: 0, timer: null });
if (!ticker.listening) {
  ticker.listening = true;
  const hush = (ms) => () => (ticker.quietUntil = performance.now() + ms);
  document.addEventListener("pointerdown", hush(5000), true);
  document.addEventListener("pointerup", hush(300), true);
  document.addEventListener("keydown", hush(300), true);
}

export default function ({ data, setTriggerValue }) {
  clearTimeout(ticker.timer);
  if (!data.playing) return;
  const ask = () => {
    const now = performance.now();
    const wait = Math.max(ticker.asked + Math.max(data.gap, FRAME_MS), ticker.quietUntil) - now;
    if (wait > 0) return (ticker.timer = setTimeout(ask, Math.min(wait, 50)));
    ticker.asked = now;
    setTriggerValue("tick", data.frame);
  };
  ticker.timer = setTimeout(ask, 20);
  return () => clearTimeout(ticker.timer);
}
