// The page's data, as `pack` in standalone.py stores it: nested lists of texts, each of which stands once.

const packed = Uint8Array.from(atob(document.querySelector("#data").textContent), (char) => char.charCodeAt(0));
const pool = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
pool.forEach((entry, position) => {
  if (Array.isArray(entry)) pool[position] = entry.map((member) => pool[member]);
});

export const data = pool.at(-1);
