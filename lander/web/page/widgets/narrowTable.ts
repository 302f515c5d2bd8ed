const HEADINGS = /^TIME,SECS +ALTITUDE,MILES\+FEET +VELOCITY,MPH +FUEL,LBS +FUEL RATE$/;
const ROW = /^ +(\d+) +(\d+) +(-? *\d+) +(-? *[\d.]+) +(-? *[\d.]+) +(K=.*)$/;
const EQUALS_SIGN = /=(?!:)/g; // FOCAL prints one before each number, unless it is patched.
const NARROW_HEADINGS = "SECS  MI+FEET      MPH    FUEL  RATE";
const NARROW_WIDTHS = [4, 4, 5, 9, 8];

/** Return a line of the game's table with narrower columns. Any other line is left as it is. */
export function closedUp(line: string): string {
  if (HEADINGS.test(line)) return NARROW_HEADINGS;
  const [, ...cells] = ROW.exec(line.replace(EQUALS_SIGN, " ")) ?? [];
  const question = cells.pop();
  if (!question) return line;
  const figures = cells.map((cell, n) => cell.replaceAll(" ", "").padStart(NARROW_WIDTHS[n] ?? 0));
  return `${figures.join("")}  ${question}`;
}
