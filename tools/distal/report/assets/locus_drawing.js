// The locus as SVG. Each lane draws itself below the one before, and styles are attributes, so a saved file is whole.

const WIDTH = 1100, LEFT = 118, RIGHT = WIDTH - 24;
const INK = "#1c2530", MUTED = "#5c6773", PALE = "#b4bdc7", GRID = "#e4e8ec", BLUE = "#1f63a8", ORANGE = "#d1600a";
const ARC_HEIGHT = 150, MOST_ARCS = 1500, MOST_GENE_ROWS = 5;

function add(parent, tag, attributes, text) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, typeof value === "number" ? Number(value.toFixed(2)) : value);
  }
  if (text !== undefined) node.textContent = text;
  parent?.append(node);
  return node;
}

const addText = (parent, x, y, text, more) => add(parent, "text", { x, y, fill: INK, ...more }, text);
const addLine = (parent, x1, y1, x2, y2, stroke) => add(parent, "line", { x1, y1, x2, y2, stroke });
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function roundTicks(low, high, most) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((each) => (high - low) / each <= most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => Number(((first + k) * step).toPrecision(12)));
}

class LocusDrawing {
  // `view` is a region with `gene` (or null), `tracks`, and `others`: whether to draw the links of other genes too.
  constructor(map, view) {
    Object.assign(this, { map, view, y: 0 });
    this.svg = add(null, "svg", { "font-family": "Helvetica, Arial, sans-serif", "font-size": 12, role: "img" });
    add(this.svg, "rect", { width: "100%", height: "100%", fill: "#fff" });
    const clip = add(add(this.svg, "defs", {}), "clipPath", { id: "locus-clip" });
    add(clip, "rect", { x: LEFT, y: 0, width: RIGHT - LEFT, height: 5000 });
    this.frame = add(this.svg, "g", {});
    this.behind = add(this.svg, "g", { "clip-path": "url(#locus-clip)" });
    this.plot = add(this.svg, "g", { "clip-path": "url(#locus-clip)" });

    this.elements = map.elements.filter((each) => overlaps(view, each.contig, each.start, each.end));
    this.links = this.inView(map.links).sort((a, b) => this.isChosen(a) - this.isChosen(b) || a.score - b.score);
    this.linked = new Set(this.links.filter((link) => this.isChosen(link)).map((link) => link.element));
    this.ruler();
    this.arcs();
    const top = this.y;
    this.elementLane();
    this.measuredLane();
    this.geneLane();
    view.tracks.forEach((track) => this.trackLane(track));
    if (view.gene) addLine(this.behind, this.x(view.gene.tss), top, this.x(view.gene.tss), this.y, "#efc5a4");
    this.svg.setAttribute("viewBox", `0 0 ${WIDTH} ${this.y + 14}`);
    this.svg.setAttribute("aria-label", this.title);
  }

  get title() {
    const { contig, start, end } = this.view;
    return `${this.map.contigs[contig]}:${withCommas(start + 1)}-${withCommas(end)}`;
  }

  x(position) {
    return LEFT + ((position - this.view.start) / (this.view.end - this.view.start)) * (RIGHT - LEFT);
  }

  isChosen(pair) {
    return !this.view.gene || pair.gene === this.view.gene;
  }

  inView(pairs) {
    return pairs.filter(({ gene, element, tss }) =>
      (gene === this.view.gene || !this.view.gene || this.view.others) &&
      overlaps(this.view, element.contig, Math.min(element.start, tss), Math.max(element.end, tss + 1)));
  }

  label(y, text) {
    add(addText(this.frame, 14, y, shortened(text, 14)), "title", {}, text);
  }

  // One path for all, with a box for each element that has a height.
  boxes(elements, bottom, heightOf, fill) {
    const outlines = elements.filter(heightOf).map((element) => {
      const wide = Math.max(this.x(element.end) - this.x(element.start), 1.5);
      const left = this.x((element.start + element.end) / 2) - wide / 2;
      return `M${left.toFixed(1)} ${bottom}v${-heightOf(element).toFixed(1)}h${wide.toFixed(1)}V${bottom}z`;
    });
    if (outlines.length) add(this.plot, "path", { d: outlines.join(""), fill });
  }

  lane(bottom, heightOf) {
    this.boxes(this.elements.filter((each) => !this.linked.has(each)), bottom, heightOf, "#97a2ae");
    this.boxes(this.elements.filter((each) => this.linked.has(each)), bottom, heightOf, BLUE);
  }

  // Half an ellipse from the element to the TSS; a negative height hangs down.
  arc(pair, base, height, style, words) {
    const [from, to] = [this.x(pair.element.middle), this.x(pair.tss)].sort((a, b) => a - b);
    const reach = Math.max(to - from, 0.2);
    const d = `M${from.toFixed(1)} ${base}a${(reach / 2).toFixed(2)} ${Math.abs(height).toFixed(1)} 0 0 ${+(height > 0)} ${reach.toFixed(2)} 0`;
    const place = `${pair.gene.symbol} and ${elementName(this.map, pair.element)}, ${bases(pair.distance)} apart`;
    add(add(this.plot, "path", { d, fill: "none", ...style }), "title", {}, `${place}\n${words}`);
  }

  ruler() {
    const { gene, start, end } = this.view;
    if (gene) addText(this.frame, 14, 24, shortened(gene.symbol, 40), { "font-size": 16, "font-weight": "bold", "font-style": "italic" });
    addText(this.frame, RIGHT, 23, `${this.title} (${bases(end - start)})`, { "text-anchor": "end", fill: MUTED });
    addLine(this.frame, LEFT, 54, RIGHT, 54, MUTED);
    for (const tick of roundTicks(start, end, 8)) {
      addLine(this.frame, this.x(tick), 50, this.x(tick), 54, MUTED);
      if (this.x(tick) > WIDTH - 40) continue;
      addText(this.frame, this.x(tick), 46, withCommas(tick), { "text-anchor": "middle", fill: MUTED, "font-size": 11 });
    }
    this.y = 54;
  }

  arcLane(cellType) {
    const { lowScore, highScore } = cellType.lowScore <= cellType.highScore ? cellType : { lowScore: 1, highScore: 1 };
    const floor = lowScore > 0 ? 0 : lowScore - (highScore - lowScore || 1) / 10;
    const top = highScore > 0.5 && highScore < 1 ? 1 : highScore;
    const share = (score) => (score - floor) / (top - floor);
    const height = Math.min(Math.max(ARC_HEIGHT * 1.5 / this.map.cellTypes.length, 40), ARC_HEIGHT);
    const base = (this.y += 14 + height);
    if (cellType.name) this.label(base - height / 2 + 4, cellType.name);
    else addText(this.frame, 0, 0, this.map.scoreName, { "text-anchor": "middle", transform: `translate(${LEFT - 48} ${base - height / 2}) rotate(-90)` });
    for (const tick of cellType.name ? [floor, top] : roundTicks(floor, top, 5)) {
      const level = base - height * share(tick);
      addLine(this.frame, LEFT, level, RIGHT, level, GRID);
      addText(this.frame, LEFT - 6, level + 3, String(Number(tick.toPrecision(3))), { "text-anchor": "end", fill: MUTED, "font-size": 10 });
    }
    for (const link of this.links.slice(-MOST_ARCS).filter((each) => each.cellType === cellType)) {
      const [stroke, width] = this.isChosen(link) ? [BLUE, 1 + share(link.score)] : [PALE, 1];
      const style = { class: "link", stroke, "stroke-width": width, "stroke-opacity": 0.45 + 0.45 * share(link.score) };
      this.arc(link, base, Math.max(height * share(link.score), 2), style, `score ${link.score}\n${link.reasons ?? ""}`.trim());
    }
  }

  arcs() {
    this.map.cellTypes.forEach((cellType) => this.arcLane(cellType));
    if (this.links.length > MOST_ARCS) {
      const words = `${withCommas(MOST_ARCS)} of ${withCommas(this.links.length)} links; zoom in for all`;
      addText(this.frame, (LEFT + RIGHT) / 2, 23, words, { "text-anchor": "middle", fill: ORANGE });
    }
  }

  elementLane() {
    this.label(this.y + 15, "Elements");
    this.lane((this.y += 16), () => 13);
    this.y += 4;
  }

  measuredLane() {
    if (!this.map.measured.length) return;
    const pairs = this.inView(this.map.measured).filter((pair) => this.isChosen(pair));
    const withLabel = (label) => pairs.filter((pair) => pair.label === label);
    this.label(this.y + 13, "Measured");
    if (!pairs.length) {
      addText(this.frame, LEFT, this.y + 13, "none here", { fill: MUTED, "font-size": 11 });
      this.y += 20;
      return;
    }
    this.boxes(withLabel(0).map((pair) => pair.element), this.y + 12, () => 8, PALE);
    this.boxes(withLabel(1).map((pair) => pair.element), this.y + 12, () => 8, ORANGE);
    for (const pair of withLabel(1).slice(0, MOST_ARCS)) {
      const depth = 8 + 30 * Math.min(Math.sqrt(pair.distance / (this.view.end - this.view.start)), 1);
      this.arc(pair, this.y + 12, -depth, { class: "measured", stroke: ORANGE, "stroke-width": 1.3 }, "measured positive");
    }
    addText(this.frame, 14, this.y + 28, `${withCommas(withLabel(1).length)} positive`, { fill: ORANGE, "font-size": 11 });
    if (withLabel(0).length) {
      addText(this.frame, 14, this.y + 42, `${withCommas(withLabel(0).length)} negative`, { fill: MUTED, "font-size": 11 });
    }
    this.y += 52;
  }

  geneLane() {
    const { view } = this;
    const rank = (gene) => (gene === view.gene ? 4 : 2 * gene.coding + Math.min(gene.links.length, 1));
    const genes = this.map.genes.filter((gene) => overlaps(view, gene.contig, gene.start, gene.end));
    const rows = [];
    let hidden = 0;
    for (const gene of genes.sort((a, b) => rank(b) - rank(a))) {
      const [from, to] = [Math.max(this.x(gene.start), LEFT), Math.min(this.x(gene.end), RIGHT)];
      const half = 3.9 * shortened(gene.symbol, 24).length;
      const middle = Math.min(Math.max((from + to) / 2, LEFT + half), RIGHT - half);
      const taken = [Math.min(from, middle - half) - 5, Math.max(to, middle + half) + 5];
      let row = rows.findIndex((spans) => spans.every(([first, last]) => last < taken[0] || first > taken[1]));
      if (row < 0 && rows.length < MOST_GENE_ROWS) row = rows.push([]) - 1;
      if (row < 0) {
        hidden += 1;
        continue;
      }
      rows[row].push(taken);
      this.gene(gene, from, to, middle, this.y + 14 + 30 * row);
    }
    this.label(this.y + 18, "Genes");
    if (hidden) addText(this.frame, 14, this.y + 33, `${withCommas(hidden)} not shown`, { fill: MUTED, "font-size": 10 });
    this.y += 8 + 30 * Math.max(rows.length, 1);
  }

  gene(gene, from, to, middle, y) {
    const fill = gene === this.view.gene ? ORANGE : MUTED;
    const group = add(this.plot, "g", { "data-gene": gene.row });
    add(group, "title", {}, `${gene.symbol} (${gene.id}), ${counted(gene.links.length, "link")}`);
    add(group, "rect", { x: from, y: y - 2, width: Math.max(to - from, 1), height: 4, fill });
    const way = { "+": 1, "-": -1 }[gene.strand] ?? 0;
    const arrow = `M${this.x(gene.tss).toFixed(1)} ${y + 2}v-9h${7 * way}m${-3 * way} -2.5l${3 * way} 2.5l${-3 * way} 2.5`;
    add(group, "path", { d: arrow, fill: "none", stroke: fill });
    addText(group, middle, y + 14, shortened(gene.symbol, 24), {
      fill, "text-anchor": "middle", "font-size": 11, "font-style": "italic", "font-weight": gene === this.view.gene ? "bold" : "normal",
    });
  }

  trackLane(track) {
    const value = (element) => track.unit * track.level[element.row] ** 2;
    const highest = this.elements.reduce((most, element) => Math.max(most, value(element)), 0);
    const bottom = (this.y += 30);
    this.label(bottom - 3, track.name);
    addLine(this.frame, LEFT, bottom, RIGHT, bottom, GRID);
    addText(this.frame, LEFT - 6, bottom - 17, String(Number(highest.toPrecision(2))), { "text-anchor": "end", fill: MUTED, "font-size": 9 });
    this.lane(bottom, (element) => (value(element) ? Math.max((24 * value(element)) / highest, 1) : 0));
  }
}
