// <tg-time>, in the reader's time zone and the language of their app.

const PARTS = {
  w: { weekday: "long" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

export function formatTime(unix, format, locale) {
  if (format !== "r") {
    const options = Object.assign({}, ...[...format].map((letter) => PARTS[letter]));
    return new Date(unix * 1000).toLocaleString(locale, options);
  }
  const seconds = Math.round(unix - Date.now() / 1000);
  // Below two of a unit, the next one down says more: "90 seconds", not "1 minute".
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= 2 * size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.trunc(seconds / size), unit);
}

export function tickRelativeTimes() {
  for (const node of document.querySelectorAll('time[data-format="r"]')) {
    const text = formatTime(Number(node.dataset.unix), "r", node.lang);
    if (node.textContent !== text) node.textContent = text;
  }
}
