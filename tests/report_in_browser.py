"""A report in real Chromium. `check_report(url)` serves wherever the page is: in a file, or inside Galaxy."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    """The system's Chromium, so that nothing is downloaded."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "the report's tests need Chromium on the PATH"
    with sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield browser


@contextmanager
def opened(browser, url, headers=None):
    """The page at laptop width. It must log no error, raise no dialog and ask for nothing but itself."""
    faults = []

    def allow_only_the_page(route):
        if route.request.is_navigation_request():
            route.continue_()
        else:
            faults.append(f"request: {route.request.url}")
            route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 800}, extra_http_headers=headers) as context:
        page = context.new_page()
        page.route("**/*", allow_only_the_page)
        page.on("console", lambda said: said.type in ("error", "warning") and faults.append(f"console: {said.text}"))
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.goto(url)
        landed = page.url
        expect(page.locator("#summary h1")).to_be_visible()
        if page.locator("#links").count():
            expect(page.locator("#link-table tbody tr").first, f"no table of links; {faults}").to_be_visible()
        yield page
        assert page.url.partition("#")[0] == landed, f"the page went to {page.url}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page is wider than the window"
    assert not faults, faults


def column(page, heading):
    """The texts in a column of the table of links."""
    headings = page.locator("#link-table th").all_text_contents()
    place = next(place for place, text in enumerate(headings, 1) if text.startswith(heading))
    return page.locator(f"#link-table td:nth-child({place})").all_text_contents()


def show_locus(page, name):
    page.fill("#locus-search", name)
    page.press("#locus-search", "Enter")


def check_report(url, headers=None):
    """The page loads cleanly. If it has links, then sorting, search and the locus view work."""
    with chromium() as browser, opened(browser, url, headers) as page:
        check_page(page)


def check_page(page):
    assert page.locator("figure svg").count() > 0, "the page has no figure"
    if not page.locator("#links").count():
        return
    page.click("#link-table th:has-text('Distance') button")
    distances = [int(text.replace(",", "")) for text in column(page, "Distance")]
    assert distances == sorted(distances), f"not sorted: {distances}"

    gene = column(page, "Gene id")[-1]
    page.fill("#link-search", gene)
    assert set(column(page, "Gene id")) == {gene}, f"the search for {gene} finds others"
    links = int(page.text_content("#link-count").split()[-2].replace(",", ""))

    show_locus(page, gene)
    expect(page.locator("#locus-status")).to_contain_text(gene)
    expect(page.locator("#locus-view .link")).to_have_count(links)
