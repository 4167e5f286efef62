"""The report as a new reader meets it, in Chromium and Firefox, at desktop and phone width.

The page is made from the committed results, so no claim is run.
"""

import json
import shutil
from pathlib import Path

import pytest

from verify.report.overview import Overview
from verify.report.pages import render

pytestmark = pytest.mark.browser

RESULTS = Path(__file__).parents[2] / "reports" / "results.json"
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
both_widths = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture(scope="module")
def ledger():
    results = json.loads(RESULTS.read_bytes())
    for record in results["claims"]:  # these are slow to draw; the small ledger has a chart
        record["exhibits"] = [exhibit for exhibit in record["exhibits"] if exhibit["kind"] == "table"]
        record["derivation"] = record["derivation"][: None if record["id"] == "1.13" else 1]
    return Overview(results)


@pytest.fixture(scope="module")
def addresses(ledger, files, tmp_path_factory):
    """The whole ledger's page and a small one's, each alone in its folder."""
    paths = {name: tmp_path_factory.mktemp(name) / "index.html" for name in ("whole", "small")}
    paths["whole"].write_bytes(render(ledger)["index.html"].encode())
    paths["small"].write_bytes(files["index.html"].encode())
    return {name: path.as_uri() for name, path in paths.items()}


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request):
    """One tab serves every test, since to open one takes longer than a test."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if request.param == "chromium":  # the one on PATH or, failing that, Playwright's own
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        elif firefox := shutil.which("firefox-esr") or shutil.which("firefox"):
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            pytest.skip("Firefox is not installed")
        page = browser.new_page()
        page.set_default_timeout(20_000)
        yield page
        browser.close()


@pytest.fixture
def visit(tab, addresses):
    """Opens a page afresh. It must log no error, open no dialog and fetch nothing."""
    faults = []

    def fault(event):
        faults.append(event)

    def logged(message):
        if message.type == "error":
            faults.append(message)

    def fetched(sent):
        if not sent.url.startswith((*addresses.values(), "data:", "about:")):
            faults.append(sent)

    def opened(size=DESKTOP, fragment="", page="whole"):
        tab.goto("about:blank")
        tab.set_viewport_size(size)
        tab.goto(addresses[page] + fragment)
        return tab

    listeners = {"console": logged, "pageerror": fault, "dialog": fault, "request": fetched}
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def claim(page, id):
    return page.locator(f'[id="claim-{id}"]')


def results(page):
    return page.locator("#results .claim h4 .id").all_text_contents()


def top(locator):
    return locator.evaluate("node => node.getBoundingClientRect().top")


def in_view(locator):
    """Whether all of it is on the screen, and clear of the search bar."""
    return locator.evaluate(
        """node => {
            const box = node.getBoundingClientRect(), bar = document.forms.filter.getBoundingClientRect();
            return box.height > 0 && box.top >= bar.bottom && box.bottom <= innerHeight
                && box.left >= 0 && box.right <= innerWidth;
        }"""
    )


def back(page, fragment=""):
    page.evaluate("history.back()")
    page.wait_for_function("fragment => location.hash === fragment", arg=fragment)


@both_widths
def test_the_first_screen_says_whether_the_main_results_stand_and_lists_the_errors(visit, ledger, size):
    page = visit(size)
    verdict, errors = page.locator("#verdict"), page.locator("#findings li").all()
    assert "only when repaired (Theorem 2.4" in verdict.inner_text()
    assert len(errors) == len(ledger.findings.errors) > 0
    assert all(map(in_view, [verdict, *errors]))
    assert all("Harms" in error.inner_text() for error in errors)
    badges = {
        name: page.locator("#main-results li", has_text=name).locator(".badge") for name in ("2.3", "2.4")
    }
    assert ["repaired" in badge.inner_text() for badge in badges.values()] == [False, True]
    assert size == PHONE or in_view(page.locator("#main-results"))


@both_widths
def test_back_returns_to_the_same_place_filter_and_search(visit, size):
    page = visit(size)
    page.select_option("#status", "refuted")
    page.fill("#search", "table")
    found = results(page)
    link = claim(page, found[2]).locator(".alert .id")
    link.scroll_into_view_if_needed()
    place, repair = top(link), link.inner_text()
    assert page.evaluate("scrollY") > 0
    link.click()
    assert in_view(claim(page, repair).locator("h4"))
    back(page)
    assert (page.input_value("#status"), page.input_value("#search"), results(page)) == (
        "refuted",
        "table",
        found,
    )
    assert top(link) == pytest.approx(place, abs=2)


def test_back_and_reload_keep_the_place_in_the_report_itself(visit):
    page = visit(fragment="#supports-theorem-1.1")
    link = claim(page, "theorem-1.1").locator(".supports .id").last
    link.scroll_into_view_if_needed()
    place = top(link)
    link.click()
    assert not in_view(link)
    back(page, "#supports-theorem-1.1")
    assert top(link) == pytest.approx(place, abs=2)
    page.reload()
    assert top(link) == pytest.approx(place, abs=2)


def test_a_search_puts_the_claim_itself_first_and_marks_what_matched(visit):
    page = visit(fragment="#claims")
    page.keyboard.press("/")
    page.keyboard.type("(1.21)")
    assert (page.input_value("#search"), results(page)[:2]) == ("(1.21)", ["1.21", "1.21/small-n"])
    for query, first, marked in [
        ("KL", "2.18", "Kullback-Leibler"),
        ("Maritz", "1.50", "Maritz"),
        ("James–Stein", "1.7", "James"),
        ("Theorem 1.1", "theorem-1.1", "theorem"),
    ]:
        page.fill("#search", query)
        assert results(page)[0] == first
        assert marked in claim(page, first).locator("mark").all_inner_texts()
        assert page.evaluate(
            """() => [...document.querySelectorAll("#results .claim")].every(
                claim => [...claim.querySelectorAll("mark")].some(mark => mark.checkVisibility()))"""
        )
    page.fill("#search", "Maritz")
    assert "1.52" in results(page)  # by the title of its section
    page.fill("#search", "<b>zebra(")
    assert not results(page)
    assert page.inner_text("#shown").startswith("No claim matches “<b>zebra(”")
    page.keyboard.press("Escape")
    assert in_view(page.locator("#claims > h2"))
    assert page.locator("mark").count() == 0


def test_on_a_phone_the_results_are_in_view_and_evidence_keeps_the_place(visit):
    page = visit(PHONE, "#claim-1.44")
    heading = claim(page, "1.44").locator("h4")
    place = top(heading)
    box = page.locator("#expand").bounding_box()
    for opened in (True, False):
        page.mouse.click(box["x"] + 5, box["y"] + 5)  # Firefox's driver would scroll before it clicked
        assert claim(page, "1.45").locator(".evidence[open]").count() == opened
        assert top(heading) == pytest.approx(place, abs=2)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.select_option("#status", "certified")
    assert in_view(page.locator("#results h4").first)
    page.evaluate("scrollTo(0, 2000)")
    page.fill("#search", "Leonard")
    assert in_view(page.locator("#results h4").first)


def test_all_that_theorem_1_1_rests_on_is_in_one_list(visit, ledger):
    needed = set(ledger.claims["theorem-1.1"]["rests_on"])
    for _ in ledger.claims:
        needed |= {other for id in needed for other in ledger.claims[id]["rests_on"]}
    page = visit()
    page.click('#graph a[href="#supports-theorem-1.1"]')
    supports = claim(page, "theorem-1.1").locator(".supports")
    assert in_view(supports.locator("summary"))
    assert set(supports.locator("li > .id").all_inner_texts()) == needed > {"1.13", "lemma-1.1"}
    assert "Z3" in supports.inner_text()
    assert supports.locator("> p > b").count() == len(ledger.claims["theorem-1.1"]["trusts"])
    supports.locator("li p").last.wait_for()
    assert supports.locator("li p").count() == len(needed)


def test_a_counterexample_says_which_quantities_differ_and_by_how_much(visit):
    example = visit(fragment="#erratum-table-1.1/maritz").locator(".erratum.current .counterexample")
    assert example.locator("th [data-defined]").count() >= 2
    said = " ".join(example.inner_text().split())
    for part in (
        "At n = 11, w = 10/11",
        "Maritz",
        "is about 0.0812",
        "the other side is 1/40",
        "differ by about 0.0562",
    ):
        assert part in said


def test_the_derivation_of_1_13_is_a_chain_with_reasons_and_folded_certificates(visit):
    derivation = claim(visit(fragment="#claim-1.13"), "1.13").locator(".derivation")
    links = derivation.locator(".link")
    sides = [" ".join(text.split()) for text in links.locator(".formula").all_text_contents()]
    assert len(set(sides)) == len(sides) > 2
    assert all(side.startswith("=") for side in sides)
    assert "θ" in sides[0] and "θ" not in sides[-1]  # it starts from the loss
    assert all(len(reason) > len("certificate") + 5 for reason in links.locator(".reason").all_inner_texts())
    certificate = links.first.locator(".certificates")
    assert not certificate.locator("p").first.is_visible()
    certificate.locator("summary").click()
    assert certificate.locator("p").first.is_visible()


def test_a_symbol_leads_to_its_definition(visit):
    page = visit(fragment="#claim-1.13")
    claim(page, "1.13").locator(".formulas [data-defined]", has_text="Ex").first.click()
    definition = page.locator(".defined.current")
    assert in_view(definition) and "The excess risk" in definition.inner_text()
    back(page, "#claim-1.13")
    assert in_view(claim(page, "1.13").locator("h4"))


def test_a_wide_table_keeps_its_row_labels(visit, ledger):
    (number,) = [exhibit["number"] for exhibit in ledger.exhibits if exhibit["claim"] == "leonard"]
    figure = visit(PHONE, f"#exhibit-{number}").locator(f"#exhibit-{number}")
    row = figure.locator("tbody tr").first
    row.scroll_into_view_if_needed()
    assert not in_view(row.locator("td").last)
    figure.locator(".wide").evaluate("node => node.scrollTo(node.scrollWidth, 0)")
    assert in_view(row.locator("th")) and in_view(row.locator("td").last)


def test_a_link_opens_a_claim_that_the_filter_hid(visit):
    page = visit(page="small")
    page.click(".counts >> text=refuted")
    assert (results(page), page.inner_text("#shown")) == (["growth"], "1 of 6 claims")
    page.click("#results >> text=growth/repaired")
    assert page.url.endswith("#claim-growth/repaired")
    assert in_view(claim(page, "growth/repaired").locator(".evidence[open] > summary"))


def test_mathematics_and_charts_are_drawn(visit):
    page = visit(page="small")
    base, power = map(top, page.locator("#errors msup").first.locator("*").all())
    assert power < base
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]


def test_print_shows_the_evidence(visit):
    page = visit(page="small")
    for event, opened in (("beforeprint", 4), ("afterprint", 0)):
        page.evaluate("event => dispatchEvent(new Event(event))", event)
        assert page.locator(".evidence[open]").count() == opened
