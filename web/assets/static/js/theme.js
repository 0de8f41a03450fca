// What the charts take from the style sheet, and how they write numbers.

export function readTheme(node) {
  const style = getComputedStyle(node);
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  const theme = Object.fromEntries(["sans", "muted", "rule", "paper", "tone"].map((name) => [name, read(name)]));
  return { ...theme, series: read("series").split(/\s+/), shades: read("shades").split(/\s+/) };
}

export const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
export const tick = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 }).format;
