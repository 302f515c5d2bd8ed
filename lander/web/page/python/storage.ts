// The user's work in the browser's storage: one key for each file, with its contents in base64.
//
// All tabs share these files. Each tab also has a copy of its own bookmark, so that a reload brings
// back its own flight, and not that of whichever tab was used last.

const PREFIX = "lander/1/";
export const BOOKMARK = "bookmark.json";

export class BrowserStorage {
  /** Whether this tab has shown the page before, so that the bookmark is its own. */
  isReload = false;
  /** This has all the files too, so that Python can start again even where storage is refused. */
  private readonly copies = new Map<string, string>();
  private readonly unwritten = new Set<string>();
  private isForbidden = false;

  constructor() {
    try {
      for (const [key, data] of Object.entries<string>(localStorage)) {
        if (key.startsWith(PREFIX)) this.copies.set(key.slice(PREFIX.length), data);
      }
      const own = sessionStorage.getItem(PREFIX + BOOKMARK);
      const bookmark = own ?? this.copies.get(BOOKMARK);
      this.isReload = own !== null;
      if (bookmark !== undefined) this.write(BOOKMARK, bookmark);
    } catch {
      this.isForbidden = true;
    }
  }

  /** Whether a reload would lose something, because storage is forbidden or full. */
  get refused(): boolean {
    return this.isForbidden || this.unwritten.size > 0;
  }

  files(): Record<string, string> {
    return Object.fromEntries(this.copies);
  }

  write(name: string, data: string | null): void {
    if (data === null) this.copies.delete(name);
    else this.copies.set(name, data);
    try {
      for (const storage of name === BOOKMARK ? [sessionStorage, localStorage] : [localStorage]) {
        if (data === null) storage.removeItem(PREFIX + name);
        else storage.setItem(PREFIX + name, data);
      }
      this.unwritten.delete(name);
    } catch {
      this.unwritten.add(name);
    }
  }
}
