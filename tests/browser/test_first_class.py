"""A student's first class, from the launcher to a saved notebook."""

import urllib.error
import urllib.request

import pytest

from tensorkit.i18n import translations
from tensorkit.stored import WIDGET_VIEW

from .lab import Lab, server

COUNT_NOTE = "A new shape must keep the number of elements. Multiplying its sizes must give {count}."


@pytest.mark.parametrize(("language", "file_menu"), [("ko", "파일"), ("fr", "Fichier")])
def test_the_views_lesson(browser, expect, tmp_path, language, file_menu):
    translated = translations(language)
    with server(tmp_path, language) as address:
        lab = Lab(browser, address, tmp_path / "내 수업" / language)
        expect(lab.page.locator(".lm-MenuBar-itemLabel").first).to_have_text(file_menu)
        expect(lab.notebook.locator("a[href*='05_views']")).to_be_visible()

        lab.open("05_views.ipynb")
        first = lab.cell("v = x.view(2, 3)")
        expect(first.locator(".jp-OutputArea img")).to_be_visible()
        assert first.locator(".jp-OutputArea img").evaluate("image => image.naturalWidth") > 300

        lab.command("notebook:run-all-cells")
        expect(lab.cell("views-numpy")).to_contain_text(translated["Not answered yet"])
        expect(lab.cell("x.view(4, -1)")).to_contain_text(translated[COUNT_NOTE].format(count=6))

        first.locator("[data-spot]").nth(10).hover()
        expect(first.locator(".tk-readout")).to_have_text(
            "v[1, 1] → offset + i*stride0 + j*stride1 = 0 + 1*3 + 1*1 = 4"
        )
        expect(first.locator(".lit .mid")).to_have_text(["4", "4", "4"])

        first.locator("[data-spot]").nth(10).dblclick()
        lab.page.keyboard.type("-77\n")
        expect(first.locator(".mid", has_text="-77")).to_have_count(3)

        lab.command("docmanager:save")
        saved = (lab.folder / "05_views.ipynb").read_text(encoding="utf-8")
        assert "tensorkit-picture" in saved and WIDGET_VIEW not in saved
        assert all(url.startswith(("http://127.0.0.1", "data:", "blob:")) for url in lab.requests)
        lab.page.close()
    assert [
        path.name for path in (tmp_path / "config").rglob("*") if path.is_file() and path.name != "migrated"
    ] == ["jupyter_server_config.json"]


def test_the_token_is_needed_even_if_the_users_settings_switch_it_off(tmp_path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with server(
        tmp_path, "en", {"IdentityProvider": {"token": ""}, "ServerApp": {"ip": "localhost"}}
    ) as address:
        contents = address.partition("/lab")[0] + "/api/contents"
        assert direct.open(f"{contents}?{address.partition('?')[2]}", timeout=60).status == 200
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(contents, timeout=60)
