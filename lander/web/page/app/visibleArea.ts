// An on-screen keyboard covers part of the window. This tells the styles what is left of it.

const CRAMPED_PIXELS = 520;

export function followVisibleArea(): void {
  const area = window.visualViewport;
  if (!area) return;
  const root = document.documentElement;
  const measure = (): void => {
    const isTyping = document.activeElement?.matches(".flight-controls input[type=text]") ?? false;
    root.classList.toggle("keyboard-up", isTyping && area.height * area.scale < CRAMPED_PIXELS);
    root.style.setProperty("--visible-top", `${area.offsetTop}px`);
    root.style.setProperty("--visible-height", `${area.height}px`);
  };
  area.addEventListener("resize", measure);
  area.addEventListener("scroll", measure);
  document.addEventListener("focusin", measure);
}
