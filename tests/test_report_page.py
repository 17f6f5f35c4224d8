"""The report in real Chromium."""

import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pypdf
import pytest

from distal.formats.tables import read_table
from report_in_browser import check_page, chromium, column, opened, show_locus

MARKUP = "</script><img src=x onerror=alert(1)><b>&amp;"
FORMULA = "=1+1"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def links(worked_example):
    return pd.read_table(worked_example / "links.tsv")


@pytest.fixture
def page(browser, worked_example):
    with opened(browser, (worked_example / "report.html").as_uri()) as loaded:
        yield loaded


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path())


def region(page):
    return [
        int(each)
        for each in page.get_attribute("#locus-view svg", "aria-label").split(":")[1].replace(",", "").split("-")
    ]


@pytest.mark.parametrize("name", ["report.html", "training.html", "comparison.html"])
def test_each_kind_of_report_loads_cleanly_and_works(browser, worked_example, name):
    with opened(browser, (worked_example / name).as_uri()) as page:
        check_page(page)


def test_the_checks_notice_a_fault(browser, worked_example, tmp_path):
    text = (worked_example / "training.html").read_text()
    (tmp_path / "faulty.html").write_text(text.replace("</main>", '<img src="missing.png"></main>'))
    with pytest.raises(AssertionError, match="missing"), opened(browser, (tmp_path / "faulty.html").as_uri()):
        pass


def test_the_table_sorts_searches_and_saves(page, links):
    assert [float(text) for text in column(page, "Score")] == pytest.approx(list(links["score"].nlargest(10)), rel=1e-3)
    page.click("#next-page")
    assert page.text_content("#link-count") == f"11 to 20 of {len(links):,} links"

    columns = ["chrom", "start", "end", "gene_id", "symbol", "tss", "distance"]
    table = pd.read_table(saved(page, "#save-links"))
    assert sorted(table[columns].to_numpy().tolist()) == sorted(links[columns].to_numpy().tolist())

    first = links.iloc[0]
    page.fill("#link-search", f"{first['chrom'][3:]}:{first['start'] + 1:,}")
    here = links[(links["chrom"] == first["chrom"]) & (links["start"] == first["start"])]
    assert sorted(pd.read_table(saved(page, "#save-links"))["gene_id"]) == sorted(here["gene_id"])
    page.fill("#link-search", f"{first['chrom']}:{first['start']}")
    assert page.text_content("#link-count") == "No link matches."

    two = links["symbol"].unique()[:2]
    page.fill("#link-search", ", ".join(two).lower())
    assert set(pd.read_table(saved(page, "#save-links"))["symbol"]) == set(two)
    symbol = column(page, "Gene")[0]
    page.click("#link-table td button")
    assert page.input_value("#locus-search") == symbol


def test_arcs_run_from_the_elements_to_the_gene(page, links, worked_example):
    screen = pd.read_table(worked_example / "crispr.tsv")
    hits = screen[screen["Regulated"] & screen["measuredGeneSymbol"].isin(links["symbol"])]["measuredGeneSymbol"]
    symbol = hits.value_counts().index[0]
    own = links[links["symbol"] == symbol]
    show_locus(page, symbol.lower())
    assert page.locator("#locus-view .measured").count() == (hits == symbol).sum()
    boxes = pd.DataFrame(
        page.eval_on_selector_all(
            "#locus-view .link", "(arcs) => arcs.map((arc) => (({x, width}) => ({x, width}))(arc.getBBox()))"
        )
    )
    ticks = page.eval_on_selector_all(
        "#locus-view text[y='46']",
        "(ticks) => ticks.map((tick) => [tick.x.baseVal[0].value, +tick.textContent.replaceAll(',', '')])",
    )
    (left, low), (right, high) = ticks[0], ticks[-1]
    per_unit = (high - low) / (right - left)
    ends = pd.concat([(own["start"] + own["end"]) // 2, own["tss"]], axis=1)
    for drawn, expected in ((boxes["x"], ends.min(axis=1)), (boxes["x"] + boxes["width"], ends.max(axis=1))):
        assert sorted(low + (drawn - left) * per_unit) == pytest.approx(sorted(expected), abs=per_unit / 2)


def test_the_locus_view_moves_and_explains_a_miss(page, links):
    show_locus(page, "chr1:500,001-700,000")
    assert region(page) == [500_001, 700_000]
    page.click("[aria-label='Zoom in']")
    assert region(page) == [550_001, 650_000]
    page.click("[aria-label='Move right']")
    assert region(page) == [580_001, 680_000]
    page.drag_and_drop(
        "#locus-view", "#locus-view", source_position={"x": 300, "y": 80}, target_position={"x": 600, "y": 80}
    )
    assert region(page)[0] < 560_000

    show_locus(page, "chr1:1-2,000,000")
    label = page.locator("#locus-view [data-gene] text").first
    symbol = label.text_content()
    label.click()
    assert page.input_value("#locus-search") == symbol
    show_locus(page, "GEN")
    assert "No gene or region here is called “GEN”. Similar names: GENE" in page.text_content("#locus-status")


def test_drawings_are_saved_as_svg_and_pdf(page, links):
    symbol = links["symbol"].iloc[0]
    show_locus(page, symbol)
    assert {symbol, "DNase"} <= set(ElementTree.parse(saved(page, "#save-svg")).getroot().itertext())
    assert "All pairs" in ElementTree.parse(saved(page, "[data-save-figure] >> nth=0")).getroot().itertext()

    page.evaluate("() => { window.print = () => (window.printed = true); }")
    page.click("#save-pdf")
    assert page.evaluate("window.printed")
    (printed,) = pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert symbol in printed.extract_text()
    assert "Methods" not in printed.extract_text()
    assert printed.mediabox.width > printed.mediabox.height


def test_unlinked_genes_are_explained_and_tracks_unfold(browser, distal):
    genes = pd.DataFrame({"chrom": "chr1", "gene_id": ["LINKED", "WEAK", "SILENT", "UNSCORED"], "tss": 9000})
    scores = genes.iloc[[0, 1, 1, 2]].assign(start=[100, 100, 8900, 100], end=[200, 200, 9100, 200])
    scores = scores.assign(score=[0.9, 0.25, 0.9, 0.9], at_promoter=[0, 0, 1, 0], silent_gene=[0, 0, 0, 1])
    elements = scores[["chrom", "start", "end"]][:1].assign(**{f"factor{k}": 1 for k in range(6)}, DNase=1)
    for name, table in {"genes": genes, "scores": scores, "links": scores[:1], "elements": elements}.items():
        table.to_csv(f"{name}.tsv", sep="\t", index=False)
    distal("report --links links.tsv --scores scores.tsv --genes genes.tsv --elements elements.tsv --out report.html")
    with opened(browser, Path("report.html").resolve().as_uri() + "?locus=weak") as page:
        assert page.text_content("#locus-status") == "WEAK has no link. Its best candidate scores 0.25."
        for gene, reason in {"SILENT": "counts as silent", "UNSCORED": "None of its pairs was scored"}.items():
            show_locus(page, gene)
            assert reason in page.text_content("#locus-status")
        assert "DNase" in page.text_content("#locus-view")
        assert "factor5" not in page.text_content("#locus-view")
        page.check("#all-tracks")
        assert "factor5" in page.text_content("#locus-view")


def test_names_stay_text(browser, distal, worked_example):
    pairs = {"chrom": "chr1", "start": [100, 900], "end": [200, 1000], "gene_id": [MARKUP, FORMULA], "tss": 5000}
    links = pd.DataFrame(pairs).assign(score=0.5, reasons=[FORMULA, MARKUP])
    links.to_csv("<i>links.tsv", sep="\t", index=False)
    links[["chrom", "start", "end"]].assign(**{MARKUP: [1, 2]}).to_csv("elements.tsv", sep="\t", index=False)
    model = json.loads((worked_example / "model.json").read_text()) | {"name": MARKUP, "description": MARKUP}
    model["training"]["importances"] = {MARKUP: 1.0}
    Path("model.json").write_text(json.dumps(model | {"plan": None}))
    distal(
        "report --links '<i>links.tsv' --elements elements.tsv --model model.json --out page.html --out-pdf page.pdf",
        *("--title", MARKUP, "--locus", MARKUP),
    )
    assert MARKUP in pypdf.PdfReader("page.pdf").pages[0].extract_text().replace("\n", " ")
    with opened(browser, Path("page.html").resolve().as_uri()) as page:
        assert page.text_content("h1") == MARKUP
        assert "<i>links.tsv" in page.text_content("#summary").lower()
        assert sorted(column(page, "Gene")) == sorted(column(page, "Reasons")) == sorted([MARKUP, FORMULA])
        assert page.text_content("#locus-status").startswith(MARKUP)
        assert MARKUP in ElementTree.parse(saved(page, "#save-svg")).getroot().itertext()
        assert page.locator("img, i, main b:not(.headline b, .warnings b)").count() == 0
        table = saved(page, "#save-links")
        assert table.read_text().count(f"\t'{FORMULA}") == table.read_text().count(FORMULA) == 3
        assert set(read_table(table)["gene_id"]) == {MARKUP, FORMULA}
