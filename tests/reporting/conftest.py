import pytest
from report_samples import HOSTILE, run
from tests.support import find_program, import_tool

from msconform import cli
from msconform.files.writing import write_atomically
from msconform.reporting import html, store

OFF_BY_ONE = {"instead": ['get_context("max_call_depth") returns 6'], "reason": "counts the top frame"}


@pytest.fixture(scope="session")
def make_report(tmp_path_factory):
    return lambda *faults, **options: run(tmp_path_factory.mktemp("toy"), *faults, **options)


@pytest.fixture(scope="session")
def good(make_report):
    """Five cases pass, one of them on a simulated GPU."""
    return make_report()


@pytest.fixture(scope="session")
def bad(make_report):
    """One case each passes, fails, crashes, is known and is not applicable. One known deviation is stale."""
    known = {"toy.depth-is-kept/five": OFF_BY_ONE, "toy.gone/case": OFF_BY_ONE}
    return make_report("off-by-one", "wrong-error", "crash", version="2", gpu=False, known=known)


@pytest.fixture(scope="session")
def partial(make_report):
    """Three of four cases ran, at another profile and level, and pass though one is a known deviation."""
    known = {"toy.depth-is-kept/five": OFF_BY_ONE}
    return make_report(version="3", only="depth", level="core", profile="2.6", known=known)


@pytest.fixture(scope="session")
def telling(make_report):
    """A run with a scope. It has each kind of step, three causes, a blocked case and one that needs a GPU."""
    return make_report("off-by-one", version="4", gpu=False, level="core", telling=True, skip=("offload",))


@pytest.fixture(scope="session")
def hostile(make_report):
    """Every hostile text as an error's message, and in each other place where a report can hold text."""
    text = " ".join(HOSTILE.values())
    report = make_report("wrong-error", text=text)
    report["implementation"].update(name=text, runtime=text)
    report.update(notices=list(HOSTILE.values()), stale=list(HOSTILE.values()), profile=text)
    source = {"url": f"javascript:{text}"}
    report["rules"]["toy.depth-is-positive"].update(topic=text, statement=text, source=source)
    return report


@pytest.fixture
def saved(tmp_path):
    def save(report):
        path = tmp_path / f"run{len(list(tmp_path.iterdir()))}" / store.FILE_NAME
        write_atomically(path, store.dumps(report))
        return path

    return save


@pytest.fixture
def command(capsys):
    """Runs the command line, and gives its exit code, output and errors."""
    return lambda *arguments: (cli.main(list(map(str, arguments))), *capsys.readouterr())


@pytest.fixture(scope="module")
def browser():
    sync_api = import_tool("playwright.sync_api")
    chromium = find_program("chromium", "chromium-browser")
    sync_api.expect.set_options(timeout=30_000)
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. Afterwards, it must have logged no error and asked for nothing but itself."""
    path, requests, errors, pages = tmp_path / "report.html", [], [], []

    def open_page(*reports, address="", text=None, **options):
        if reports or text:
            path.write_bytes((text or html.render(reports)).encode())
        page = browser.new_page(offline=True, **options)
        page.on("request", lambda request: requests.append(request.url.partition("#")[0]))
        page.on("pageerror", lambda event: errors.append(event))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(path.as_uri() + address)
        page.locator("#shown:not(:empty)").wait_for(state="attached")
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []
    assert set(requests) == {path.as_uri()}


@pytest.fixture
def page(visit, good, bad, partial):
    return visit(good, bad, partial)
