"""A static web host, and a student who visits it in Chromium."""

import contextlib
import functools
import gzip
import io
import threading
from pathlib import Path

from tensorkit.course.site.serving import Handler, Server

from ..browser.lab import QUIET, find_chromium

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
# Any host but ours fails to resolve. `classroom.test` is ours too, but isn't a secure address as 127.0.0.1 is.
ONLY_OUR_HOST = "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@functools.cache
def compressed(content):
    return gzip.compress(content, 6)


class Host(Server):
    """Serves a folder with gzip, as GitHub Pages does, and counts what it sends."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Compressing, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent = []  # (path, bytes)
        self.refuses = lambda path: False

    def handle_error(self, request, client_address):
        pass  # a browser drops connections as it pleases


class Compressing(Handler):
    def send_head(self):
        if self.server.refuses(self.path):
            self.close_connection = True
            return None
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if self.path.partition("?")[0].endswith("/") else path
        if not path.is_file() or "gzip" not in self.headers.get("Accept-Encoding", ""):
            return super().send_head()
        body = compressed(path.read_bytes())
        tag = f'"{hash(body)}"'
        is_known = self.headers["If-None-Match"] == tag
        self.send_response(304 if is_known else 200)
        headers = {"Content-Type": self.guess_type(path), "Content-Encoding": "gzip", "ETag": tag}
        for name, value in (headers | {"Content-Length": len(body), "Cache-Control": "max-age=600"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.server.sent.append((self.path, 0 if is_known else len(body)))
        return None if is_known else io.BytesIO(body)


@contextlib.contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class Student:
    """A browser with a profile of its own, which can be closed and opened again."""

    def __init__(self, chromium, profile, **options):
        self.requests, self.errors = [], []
        arguments = [*QUIET, "--no-proxy-server", ONLY_OUR_HOST]
        self.browser = chromium.launch_persistent_context(
            profile, executable_path=find_chromium(), args=arguments, **options
        )
        self.browser.set_default_timeout(60_000)
        self.browser.on("request", lambda request: self.requests.append(request.url))
        self.browser.on("weberror", lambda each: self.errors.append(each.error.stack or each.error.message))
        self.page = self.browser.pages[0]

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.browser.close()

    def open(self, address):
        self.page.goto(address)
        self.wait_for_python()

    def wait_for_python(self):
        self.page.locator("body.live[data-python=ready]").wait_for(state="attached")

    def cell(self, containing):
        found = self.page.locator("#main .jp-CodeCell", has_text=containing).first
        found.scroll_into_view_if_needed()
        return found

    def run(self, containing):
        self.cell(containing).locator(".run").click()
        return self.cell(containing).locator(".jp-OutputArea")

    def rewrite(self, containing, code):
        self.cell(containing).locator(".cm-content").click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(code)

    def choose(self, menu, item):
        self.page.locator(".lm-MenuBar-item", has_text=menu).click()
        self.page.locator(f".lm-Menu-item[data-command='{item}']").click()

    def download(self, folder):
        with self.page.expect_download() as download:
            self.page.locator(".download").first.click()
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def wait_until_saved(self):
        """Until the page would let the student leave without a question."""
        self._poll("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    def wait_until_kept_for_offline(self):
        self._poll(
            """(async () => {
                const { scope } = await navigator.serviceWorker.ready;
                const kept = await (await caches.open(`tensorkit ${scope}`)).keys();
                return kept.some(({ url }) => url.endsWith("/finished"));
            })()"""
        )

    def _poll(self, condition):
        for _attempt in range(600):
            if self.page.evaluate(condition):
                return
            self.page.wait_for_timeout(100)
        raise TimeoutError(condition)
