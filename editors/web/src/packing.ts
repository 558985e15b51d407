// Gzip and base64, in which the page holds its scripts and a link holds a notebook.

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** It fails if the bytes are damaged, or would unpack to more than `limit`. */
export function unpacked(bytes: BlobPart, limit = Infinity): Response {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > limit) stream.error(new RangeError("it is too large"));
      else stream.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream.pipeThrough(limited));
}

export async function packed(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The part of the page that has this id, still packed. */
export function part(id: "editor" | "decoder" | "engine"): Uint8Array<ArrayBuffer> {
  return bytesOf(document.getElementById(id)?.textContent ?? "");
}

export function scriptAddress(script: BlobPart): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript;charset=utf-8" }));
}
