// Notices when the worker has hung. While it downloads or works, it is never silent for long.

const PATIENCE_MILLISECONDS = 30_000;

export class Watchdog {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onSilence: () => void) {}

  /** Start to wait for an answer, unless one is awaited already. */
  expectAnswer(): void {
    this.timer ??= setTimeout(() => {
      this.stop();
      // A phone may freeze a hidden tab, worker and all, and that is no failure.
      if (document.hidden) this.expectAnswer();
      else this.onSilence();
    }, PATIENCE_MILLISECONDS);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
