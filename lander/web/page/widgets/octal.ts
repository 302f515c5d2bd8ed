export function octal(word: number): string {
  return word.toString(8).padStart(4, "0");
}
