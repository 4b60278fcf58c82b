// The page's state as the fragment of its address, which no server sees.

const MOST_BYTES = 1_000_000;

export async function encode(state) {
  const stream = new Blob([JSON.stringify(state)]).stream();
  const packed = new Response(stream.pipeThrough(new CompressionStream("deflate-raw")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws unless the fragment is one that `encode` could have made. */
export async function decode(fragment) {
  const text = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([Uint8Array.from(text, (char) => char.charCodeAt(0))]).stream();
  const unpacked = stream.pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(bounded);
  const { spec, ir, flags } = await new Response(unpacked).json();
  if (typeof spec !== "string" || typeof ir !== "string" || !Array.isArray(flags)) {
    throw new TypeError("not a state");
  }
  return { spec, ir, flags };
}
