// Files on their way between the user's computer and Python.

import type { NamedFile } from "./messages";

const LARGEST_MEGABYTES = 2;

export function chooseFiles(many = false): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: many });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    // Safari on a phone loses a field that is not in the page.
    document.body.append(Object.assign(input, { hidden: true }));
    input.click();
  });
}

export async function readFile(name: string, contents: Blob): Promise<NamedFile> {
  if (contents.size > LARGEST_MEGABYTES * 2 ** 20) {
    throw new Error(`${name} is too large: the limit is ${LARGEST_MEGABYTES} MB.`);
  }
  const bytes = new Uint8Array(await contents.arrayBuffer());
  return { name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export function download({ name, data }: NamedFile): void {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
