// Saving drawings and tables as files.

const byId = (id) => document.getElementById(id);

function saveFile(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name.replace(/[^\p{L}\p{N}.-]+/gu, "_");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveSvg(name, svg) {
  const copy = svg.cloneNode(true);
  for (const side of ["width", "height"]) copy.setAttribute(side, svg.viewBox.baseVal[side]);
  saveFile(`${name}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(copy));
}
