// Starts the page. An address that ends in `?locus=MYC` opens on that gene; `&only` prints nothing but its locus.

for (const button of document.querySelectorAll("[data-save-figure]")) {
  const svg = button.closest("figure").querySelector("svg");
  button.onclick = () => saveSvg(svg.getAttribute("aria-label"), svg);
}

if (byId("data")) {
  const map = await loadMap(byId("data"));
  const address = new URLSearchParams(location.search);
  const locus = new Locus(map);
  const found = locus.open(address.get("locus") ?? byId("locus-search").defaultValue);
  if (address.has("only") && found) locus.printAlone(true);
  new LinkTable(map, (gene) => {
    locus.showGene(gene);
    byId("locus").scrollIntoView();
  });
}
