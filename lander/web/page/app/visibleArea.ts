// An on-screen keyboard covers part of the window. This tells the styles what is left of it.

const LEAST_KEYBOARD_PIXELS = 120;
const CRAMPED_PIXELS = 520;

export function followVisibleArea(): void {
  const area = window.visualViewport;
  if (!area) return;
  const root = document.documentElement;
  let whole = { width: 0, height: 0 };
  const measure = (): void => {
    // A keyboard changes only the height. If the width changes too, the phone has been turned.
    const height = area.height * area.scale;
    if (innerWidth !== whole.width || height > whole.height) whole = { width: innerWidth, height };
    const isCovered = height < Math.min(whole.height - LEAST_KEYBOARD_PIXELS, CRAMPED_PIXELS);
    root.classList.toggle("keyboard-up", isCovered);
    root.style.setProperty("--visible-top", `${area.offsetTop}px`);
    root.style.setProperty("--visible-height", `${area.height}px`);
  };
  area.addEventListener("resize", measure);
  area.addEventListener("scroll", measure);
  measure();
}
