// The packed columns of browser_data.py as genes, elements and links, and searches among them.

const withCommas = (number) => Math.round(number).toLocaleString("en-US");
const counted = (number, noun) => `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;

function bases(length) {
  const [unit, size] = length >= 1e6 ? ["Mb", 1e6] : length >= 1e3 ? ["kb", 1e3] : ["bp", 1];
  return `${Number((length / size).toPrecision(3))} ${unit}`;
}

function summed(steps) {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

async function loadMap(holder) {
  const text = atob(holder.textContent);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const data = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();

  const elements = summed(data.elements.start).map((start, row) => {
    const end = start + data.elements.length[row];
    return { row, contig: data.elements.contig[row], start, end, middle: Math.floor((start + end) / 2) };
  });
  const genes = data.genes.gene_id.map((id, row) => {
    const { contig, symbol, tss, start, end, strand, coding } = data.genes;
    return {
      row, id, contig: contig[row], symbol: symbol[row], tss: tss[row], start: start[row], end: end[row],
      strand: strand[row], coding: coding[row], best: data.scored?.best[row], silent: data.scored?.silent[row],
      keys: [geneKey(symbol[row]), geneKey(id)], links: [], measured: [],
    };
  });
  // A single map is one cell type without a name.
  const cellTypes = data.maps.map((name) => ({ name, lowScore: Infinity, highScore: -Infinity }));
  function pairs(kind) {
    const columns = data[kind];
    const elementRows = summed(columns.element);
    return summed(columns.gene).map((geneRow, row) => {
      const [gene, element] = [genes[geneRow], elements[elementRows[row]]];
      const tss = gene.tss + columns.shift[row];
      const pair = {
        gene, element, tss, distance: Math.abs(element.middle - tss),
        cellType: cellTypes[columns.map?.[row]], score: columns.score?.[row], reasons: columns.reasons?.[row], label: columns.label?.[row],
      };
      gene[kind].push(pair);
      return pair;
    });
  }
  const links = pairs("links");
  for (const { cellType, score } of links) {
    cellType.lowScore = Math.min(cellType.lowScore, score);
    cellType.highScore = Math.max(cellType.highScore, score);
  }
  return {
    ...holder.dataset, partial: data.partial, contigs: data.contigs, tracks: data.tracks, cellTypes, elements, genes, links,
    measured: pairs("measured"), hasReasons: "reasons" in data.links, hasCellTypes: Boolean(cellTypes[0].name),
  };
}

const geneKey = (name) => name.trim().toUpperCase().replace(/^(ENS[A-Z]*\d+)\..*$/, "$1");
const contigKey = (name) => name.toUpperCase().replace(/^CHR/, "").replace(/^M$/, "MT");
const elementName = (map, element) => `${map.contigs[element.contig]}:${element.start}-${element.end}`;

function genesNamed(map, name) {
  const key = geneKey(name);
  return map.genes.filter((gene) => gene.keys.includes(key));
}

function genesStartingWith(map, text) {
  const start = geneKey(text);
  return map.genes.filter((gene) => gene.keys.some((key) => key.startsWith(start)));
}

// `chr1:1,000-2,000` or `chr1:1500`, counted from 1 as in genome browsers.
function parseRegion(map, text) {
  const parts = text.trim().match(/^(.+):\s*(\d[\d,]*)(?:\s*[-–]\s*(\d[\d,]*))?$/);
  const contig = parts ? map.contigs.findIndex((name) => contigKey(name) === contigKey(parts[1])) : -1;
  if (contig < 0) return null;
  const ends = [parts[2], parts[3] ?? parts[2]].map((digits) => Math.min(digits.replaceAll(",", ""), 2 ** 36));
  return { contig, start: Math.min(...ends) - 1, end: Math.max(...ends) };
}

const overlaps = (region, contig, start, end) => region.contig === contig && start < region.end && end > region.start;
