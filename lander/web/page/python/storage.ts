// The user's work in the browser's storage: one key for each file, with its contents in base64.

const PREFIX = "lander/1/";

export class BrowserStorage {
  /** This has all the files too, so that Python can start again even where storage is refused. */
  private readonly copies = new Map<string, string>();
  private readonly unwritten = new Set<string>();

  constructor() {
    try {
      for (const [key, data] of Object.entries<string>(localStorage)) {
        if (key.startsWith(PREFIX)) this.copies.set(key.slice(PREFIX.length), data);
      }
    } catch {
      this.unwritten.add(PREFIX);
    }
  }

  /** Whether a reload would lose something, because storage is forbidden or full. */
  get refused(): boolean {
    return this.unwritten.size > 0;
  }

  files(): Record<string, string> {
    return Object.fromEntries(this.copies);
  }

  write(name: string, data: string | null): void {
    if (data === null) this.copies.delete(name);
    else this.copies.set(name, data);
    try {
      if (data === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, data);
      this.unwritten.delete(name);
    } catch {
      this.unwritten.add(name);
    }
  }
}
