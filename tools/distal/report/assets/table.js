// The table of links: search, sorting, pages and saving.

const PAGE_ROWS = 10;

class LinkTable {
  constructor(map, showGene) {
    const text = (value) => ({ value, text: value });
    Object.assign(this, { map, showGene, table: byId("link-table"), rows: [...map.links], page: 0 });
    this.columns = [
      { name: "Gene", ...text((link) => link.gene.symbol) },
      { name: "Gene id", ...text((link) => link.gene.id) },
      ...(map.hasCellTypes ? [{ name: "Cell type", ...text((link) => link.cellType.name) }] : []),
      { name: "Element", value: (link) => link.element.row, text: (link) => elementName(map, link.element) },
      { name: "Distance (bp)", value: (link) => link.distance, text: (link) => withCommas(link.distance), number: true },
      { name: map.scoreName, value: (link) => link.score, text: (link) => link.score.toPrecision(4), number: true },
      ...(map.hasReasons ? [{ name: "Reasons", ...text((link) => link.reasons) }] : []),
    ];
    const headings = this.table.tHead.insertRow();
    for (const column of this.columns) {
      column.heading = headings.appendChild(document.createElement("th"));
      column.heading.classList.toggle("number", Boolean(column.number));
      column.heading.append(this.button(column.name, () => this.sort(column, column.heading.ariaSort === "ascending")));
    }
    byId("link-search").oninput = () => this.search();
    byId("previous-page").onclick = () => this.turnTo(this.page - 1);
    byId("next-page").onclick = () => this.turnTo(this.page + 1);
    byId("save-links").onclick = () => this.save();
    this.sort(this.columns.find(({ name }) => name === map.scoreName), true);
  }

  button(textContent, onclick) {
    return Object.assign(document.createElement("button"), { textContent, onclick });
  }

  sort(column, descending) {
    const sign = descending ? -1 : 1;
    this.rows.sort((first, second) => {
      const a = column.value(first), b = column.value(second);
      return a < b ? -sign : a > b ? sign : 0;
    });
    for (const each of this.columns) each.heading.removeAttribute("aria-sort");
    column.heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    this.search();
  }

  // A region finds the links with an end in it. A name finds its gene, or else the genes that start with it.
  search() {
    const text = byId("link-search").value.trim();
    const region = parseRegion(this.map, text);
    if (!text) this.found = this.rows;
    else if (region) {
      this.found = this.rows.filter(({ element: { contig, start, end }, tss }) =>
        overlaps(region, contig, start, end) || overlaps(region, contig, tss, tss + 1));
    } else {
      const names = genesNamed(this.map, text).length ? [text] : text.split(/[\s,;]+/).filter(Boolean);
      const genes = new Set(names.flatMap((name) => {
        const named = genesNamed(this.map, name);
        return named.length ? named : genesStartingWith(this.map, name);
      }));
      this.found = this.rows.filter((link) => genes.has(link.gene));
    }
    this.turnTo(0);
  }

  turnTo(page) {
    const [first, body] = [(this.page = page) * PAGE_ROWS, this.table.tBodies[0]];
    const shown = this.found.slice(first, first + PAGE_ROWS);
    body.replaceChildren();
    for (const link of shown) {
      const row = body.insertRow();
      for (const column of this.columns) {
        const cell = row.insertCell();
        cell.classList.toggle("number", Boolean(column.number));
        cell.append(column === this.columns[0] ? this.button(column.text(link), () => this.showGene(link.gene)) : column.text(link));
      }
    }
    const range = `${withCommas(first + 1)} to ${withCommas(first + shown.length)} of ${counted(this.found.length, "link")}`;
    byId("link-count").textContent = shown.length ? range : "No link matches.";
    byId("previous-page").disabled = page === 0;
    byId("next-page").disabled = first + PAGE_ROWS >= this.found.length;
  }

  // All rows that the search found. Text that a spreadsheet would run as a formula gets an apostrophe in front.
  save() {
    const formula = new RegExp(`^${this.map.formula}`);
    function cell(text) {
      const plain = text.replace(/[\t\r\n]/g, " ");
      return formula.test(plain) ? `'${plain}` : plain.startsWith('"') ? `"${plain.replaceAll('"', '""')}"` : plain;
    }
    const more = (cellType, reasons) => [...(this.map.hasCellTypes ? [cellType] : []), ...(this.map.hasReasons ? [reasons] : [])].map(cell);
    const rows = this.found.map(({ element, gene, tss, distance, score, cellType, reasons }) => [
      cell(this.map.contigs[element.contig]), element.start, element.end, cell(gene.id), cell(gene.symbol), tss, distance, score,
      ...more(cellType.name, reasons),
    ]);
    const header = ["chrom", "start", "end", "gene_id", "symbol", "tss", "distance", "score", ...more("cell_type", "reasons")];
    saveFile("selected_links.tsv", "text/tab-separated-values", [header, ...rows].map((row) => `${row.join("\t")}\n`).join(""));
  }
}
