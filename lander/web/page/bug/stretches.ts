/** Return each run of equal values, with its length. */
export function stretchesOf<Value>(values: readonly Value[]): { value: Value; length: number }[] {
  const starts = [...values.keys()].filter((n) => n === 0 || values[n] !== values[n - 1]);
  return starts.map((start, n) => ({
    value: values[start] as Value,
    length: (starts[n + 1] ?? values.length) - start,
  }));
}
