// The locus view's controls: search, moving, zooming and saving.

const NARROWEST = 2000, WIDEST = 20e6, AROUND_GENE = 25000, FEW_TRACKS = 6;

class Locus {
  constructor(map) {
    Object.assign(this, { map, holder: byId("locus-view"), input: byId("locus-search") });
    this.pageSize = document.head.appendChild(document.createElement("style"));
    byId("locus-form").onsubmit = (event) => {
      event.preventDefault();
      this.search(this.input.value);
    };
    this.input.oninput = () => this.suggest();
    byId("all-tracks").parentElement.hidden = map.tracks.length <= FEW_TRACKS;
    byId("other-links").onchange = byId("all-tracks").onchange = () => this.show(this.view);
    for (const button of document.querySelectorAll("[data-move], [data-zoom]")) {
      button.onclick = () => this.move(this.view, Number(button.dataset.move ?? 0), Number(button.dataset.zoom ?? 1));
    }
    this.holder.onpointerdown = (event) => this.grab(event);
    byId("save-svg").onclick = () => saveSvg(this.view.gene?.symbol ?? this.drawing.title, this.drawing.svg);
    byId("save-pdf").onclick = () => {
      this.printAlone(true);
      addEventListener("afterprint", () => this.printAlone(false), { once: true });
      print();
    };
  }

  // Opens on the wanted gene or region, else on the coding gene whose best few links score highest.
  open(wanted) {
    const linked = this.map.genes.filter((gene) => gene.links.length);
    const genes = linked.some((gene) => gene.coding) ? linked.filter((gene) => gene.coding) : linked;
    const strengths = genes.map(({ links }) => {
      const best = links.map(({ score, cellType }) => (score - cellType.lowScore) / (cellType.highScore - cellType.lowScore) || 0).sort((a, b) => b - a).slice(0, 5);
      return best.reduce((a, b) => a + b);
    });
    this.showGene(genes[strengths.indexOf(strengths.reduce((a, b) => Math.max(a, b)))]);
    return !wanted || this.search(wanted);
  }

  search(text) {
    const [gene, ...namesakes] = genesNamed(this.map, text).sort((a, b) => b.links.length - a.links.length);
    const region = parseRegion(this.map, text);
    if (gene) {
      this.showGene(gene);
      const places = namesakes.slice(0, 5).map(({ contig, tss }) => `${this.map.contigs[contig]}:${withCommas(tss + 1)}`);
      if (places.length) byId("locus-status").append(` A gene of this name also starts at ${places.join(", ")}.`);
    } else if (region) {
      const margin = region.end - region.start === 1 ? 2 * AROUND_GENE : 0;
      this.show({ contig: region.contig, start: region.start - margin, end: region.end + margin, gene: null });
    } else {
      const similar = this.similar(text).slice(0, 5).join(", ");
      byId("locus-status").textContent = `No gene or region here is called “${text}”.${similar && ` Similar names: ${similar}.`}`;
    }
    return Boolean(gene || region);
  }

  similar(text) {
    return text.trim() ? [...new Set(genesStartingWith(this.map, text).map((gene) => gene.symbol))].sort() : [];
  }

  suggest() {
    byId("gene-names").replaceChildren(...this.similar(this.input.value).slice(0, 12).map((name) => new Option(name)));
  }

  showGene(gene) {
    const pairs = [...gene.links, ...gene.measured.filter((pair) => pair.label)];
    const start = pairs.reduce((least, { element, tss }) => Math.min(least, element.start, tss), gene.tss - AROUND_GENE);
    const end = pairs.reduce((most, { element, tss }) => Math.max(most, element.end, tss), gene.tss + AROUND_GENE);
    const margin = (end - start) / 12;
    this.input.value = gene.symbol;
    this.show({ contig: gene.contig, start: start - margin, end: end + margin, gene });
  }

  show({ contig, start, end, gene }) {
    const span = Math.round(Math.min(Math.max(end - start, NARROWEST), WIDEST));
    const first = Math.max(Math.round((start + end - span) / 2), 0);
    const tracks = byId("all-tracks").checked ? this.map.tracks : this.map.tracks.slice(0, FEW_TRACKS);
    this.view = { contig, start: first, end: first + span, gene, tracks, others: byId("other-links").checked };
    this.drawing = new LocusDrawing(this.map, this.view);
    this.holder.replaceChildren(this.drawing.svg);
    byId("other-links").disabled = !gene;
    byId("locus-status").textContent = gene ? this.describe(gene) : `${counted(this.drawing.links.length, "link")} in view.`;
  }

  describe(gene) {
    const name = gene.symbol === gene.id ? gene.id : `${gene.symbol} (${gene.id})`;
    if (!gene.links.length) return `${name} has no link${this.map.partial ? " in this page" : ""}.${this.whyUnlinked(gene)}`;
    if (this.map.hasCellTypes) {
      const counts = this.map.cellTypes.map((each) => `${gene.links.filter((link) => link.cellType === each).length} in ${each.name}`);
      return `Links of ${name}: ${counts.join(", ")}.`;
    }
    const best = gene.links.reduce((a, b) => (b.score > a.score ? b : a));
    const where = `${elementName(this.map, best.element)}, ${bases(best.distance)} from the TSS`;
    return `${name} has ${counted(gene.links.length, "link")}${this.map.partial ? " in this page" : ""}. The best scores ${best.score}, at ${where}.`;
  }

  // Without the scores of all pairs, both are undefined; for a gene that is not among them, null.
  whyUnlinked({ best, silent }) {
    if (silent === null) return " None of its pairs was scored.";
    if (silent) return " It counts as silent in this sample.";
    return typeof best === "number" ? ` Its best candidate scores ${best}.` : "";
  }

  move(view, share, zoom) {
    const span = view.end - view.start;
    const middle = view.start + span * (0.5 + share);
    this.show({ ...view, start: middle - (span * zoom) / 2, end: middle + (span * zoom) / 2 });
  }

  // A drag moves the view, and a click on a gene chooses it.
  grab(down) {
    if (down.button) return;
    const [view, gene] = [this.view, down.target.closest("[data-gene]")?.dataset.gene];
    const plotWidth = (this.holder.clientWidth * (RIGHT - LEFT)) / WIDTH;
    this.holder.setPointerCapture(down.pointerId);
    this.holder.onpointermove = ({ clientX }) => {
      if (Math.abs(down.clientX - clientX) > 3) this.move(view, (down.clientX - clientX) / plotWidth, 1);
    };
    this.holder.onpointerup = this.holder.onpointercancel = ({ type }) => {
      this.holder.onpointermove = this.holder.onpointerup = this.holder.onpointercancel = null;
      if (type === "pointerup" && this.view === view && gene) this.showGene(this.map.genes[gene]);
    };
  }

  // The browser's own printing makes the PDF: one page, as large as the drawing.
  printAlone(alone) {
    const { width, height } = this.drawing.svg.viewBox.baseVal;
    document.body.classList.toggle("only-locus", alone);
    this.pageSize.textContent = alone ? `@page { size: ${width}px ${height + 4}px; margin: 0; }` : "";
  }
}
