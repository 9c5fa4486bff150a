import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from docs_build import ROOT


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site():
    """The address of the built site, on a loopback server."""
    assert (ROOT / "site" / "index.html").exists(), "run `mkdocs build` first"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=ROOT / "site")) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def visit(browser, site):
    """Opens a page. The test fails on any console error, failed request or request to another host."""
    context = browser.new_context()
    context.set_default_timeout(120_000)
    problems = []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    context.route(re.compile(f"^(?!{re.escape(site)})"), refuse)
    context.on("console", lambda message: message.type == "error" and problems.append(message.text))
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("response", lambda response: response.status >= 400 and problems.append(response.url))
    page = context.new_page()

    def open_page(path):
        page.goto(site + path)
        return page

    yield open_page
    context.close()
    assert problems == []
