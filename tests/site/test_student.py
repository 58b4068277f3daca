"""A student on the site, in Chromium, with every other host blocked."""

import json
import shutil
import threading
import zipfile
from urllib.parse import quote

import nbformat
import pytest

from tensorkit.cli import main
from tensorkit.course import NOTEBOOKS
from tensorkit.course.exercises import EXERCISES
from tensorkit.course.site.words import LESSON
from tensorkit.i18n import translations
from tensorkit.stored import WIDGET_VIEW

from .web import TABLET, Student, hosting

ANSWER = f'{EXERCISES["views-rows"].solution_text()}  # 내 답\ncheck("views-rows", two_rows)'
SETUP = "import tensorkit as torch"
PICTURE = "v = x.view(2, 3)"


@pytest.fixture
def host(site):
    with hosting(site.parents[1]) as host:
        host.site = host.address + quote("수업 1/tensors/")
        yield host


@pytest.fixture
def student(chromium, tmp_path):
    with Student(chromium, tmp_path / "profile") as student:
        yield student


def solve(student, expect):
    student.run(SETUP)
    student.rewrite("views-rows", ANSWER)
    expect(student.run("views-rows").locator("b")).to_contain_text("✓")


def test_from_the_front_page_to_a_solved_exercise_and_back_offline(chromium, expect, host, tmp_path):
    said = translations("ko")
    with Student(chromium, tmp_path, locale="ko-KR", **TABLET) as student:
        page = student.page
        page.goto(host.site)
        expect(page.locator("h1")).to_have_text(said["See what a tensor is."])
        page.locator("[data-spot]").nth(7).tap()
        expect(page.locator(".lit .mid")).to_have_text(["3", "3", "3"])

        page.locator(".lessons a").nth(4).tap()
        expect(page.locator("#status")).to_have_text(said[LESSON["loading"]])
        for number in (0, 1):
            page.locator("#preview .run").nth(number).tap()
        student.wait_for_python()
        student.cell(PICTURE).locator("[data-spot]").nth(10).tap()
        expect(page.locator(".lit .mid")).to_have_text(["4", "4", "4"])
        expect(page.locator(".lm-MenuBar-itemLabel")).to_have_text(["편집", "실행", "커널"])
        assert page.url == f"{host.site}ko/05_views/"

        solve(student, expect)
        page.locator(".lm-MenuBar-item").first.tap()
        page.locator(".lm-Menu-item[data-command='notebook:delete-cell']").tap()
        expect(page.locator("#main")).not_to_contain_text("# 내 답")
        page.locator(".lm-MenuBar-item").first.tap()
        page.locator(".lm-Menu-item[data-command='notebook:undo-cell-action']").tap()
        student.wait_until_saved()
        page.reload()
        expect(page.locator("#top")).to_contain_text(said[LESSON["runAgain"]])
        expect(student.cell("# 내 답").locator(".jp-OutputArea b")).to_contain_text("✓")
        expect(student.cell(PICTURE).locator("img.tensorkit-picture")).to_be_visible()
        student.wait_until_kept_for_offline()
        assert all(url.startswith((host.address, "data:", "blob:")) for url in student.requests)
        assert not student.errors

    host.refuses = lambda path: True
    with Student(chromium, tmp_path, locale="ko-KR", offline=True) as student:
        student.page.goto(host.site)
        student.page.locator("#start[href*='05_views']").click()
        expect(student.cell("# 내 답")).to_be_visible()
        student.page.locator("#main a[href*='06_reshaping']").click()
        student.page.wait_for_url("**/06_reshaping/")
        student.wait_for_python()
        student.choose("실행", "runmenu:run-all")  # through the cells that fail on purpose
        expect(student.page.locator("#main .jp-CodeCell.ran:not(.waiting)")).to_have_count(
            student.page.locator("#main .jp-CodeCell").count()
        )
        expect(student.page.locator(".tk-canvas").first).to_be_attached()


def test_cells_that_are_run_early_wait_and_an_error_drops_none(student, expect, host):
    arrived = threading.Event()
    host.refuses = lambda path: path.endswith(".wasm") and not arrived.wait(60)
    student.page.goto(f"{host.site}en/05_views/")
    student.page.locator("body.live").wait_for()
    student.rewrite(SETUP, "print(undefined)")
    student.page.keyboard.press("Shift+Enter")
    student.rewrite(PICTURE, "print(6 * 7)")
    student.page.keyboard.press("Shift+Enter")
    expect(student.page.locator("#status")).to_have_text(LESSON["waiting"])
    arrived.set()
    student.wait_for_python()
    expect(student.cell("undefined")).to_contain_text("NameError")
    expect(student.cell("6 * 7").locator(".jp-OutputArea-output")).to_have_text("42")


@pytest.mark.parametrize("body", ["pass", "print('again')", "display(show(torch.ones(2)))"])
def test_an_endless_loop_is_stopped_and_nothing_typed_is_lost(student, expect, host, body):
    student.open(f"{host.site}en/05_views/")
    student.run(SETUP)
    student.rewrite(PICTURE, f"while True: {body}")
    student.run("while True")
    student.rewrite("views-rows", "print(6 * 7)")
    student.page.locator("#stop").click()
    expect(student.page.locator("#top")).to_contain_text(LESSON["stopped"])
    output = student.run("6 * 7")
    student.wait_for_python()
    expect(output.locator(".jp-OutputArea-output")).to_have_text("42")
    expect(student.cell("while True")).to_be_visible()


def test_work_goes_to_another_browser_and_to_the_report(chromium, student, expect, host, tmp_path, capsys):
    student.open(f"{host.site}en/05_views/")
    solve(student, expect)
    student.rewrite(PICTURE, "picture = show(torch.ones(2)); picture.save('mine.svg'); picture")
    expect(student.run("mine.svg").locator(".tk-canvas")).to_be_visible()
    student.page.locator("#open-work").click()
    student.page.locator("#student").fill("김/민수")
    student.page.keyboard.press("Escape")
    (tmp_path / "class").mkdir()
    file = student.download(tmp_path / "class")
    with zipfile.ZipFile(file) as archive:
        text = archive.read("en/05_views.ipynb").decode()
        assert archive.read("en/mine.svg").startswith(b"<svg")
    nbformat.validate(nbformat.reads(text, 4))
    assert WIDGET_VIEW not in text and json.loads(text)["metadata"]["kernelspec"]["name"] == "python3"
    main(["report", str(tmp_path / "class")])
    assert "1/6  김 민수_" in capsys.readouterr().out

    with Student(chromium, tmp_path / "other") as other:
        other.open(f"{host.site}en/05_views/")
        other.rewrite("views-numpy", "'written here'")
        other.page.locator("#open-work").click()
        (tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-40])
        other.page.locator("#file").set_input_files(tmp_path / "cut.zip")
        expect(other.page.locator("#outcome")).to_have_text(LESSON["notWork"])
        for _twice in range(2):
            other.page.locator("#file").set_input_files(file)
            expect(other.page.locator("#outcome")).to_have_text(LESSON["working"])
            expect(other.page.locator("#outcome")).to_have_text(LESSON["restored"].format(count=1))
        other.page.keyboard.press("Escape")
        expect(other.page.locator("#main .jp-CodeCell", has_text="# 내 답")).to_have_count(1)
        expect(other.cell("written here")).to_be_visible()
        assert other.download(tmp_path).name == file.name


def test_two_students_share_one_browser(student, expect, host, tmp_path):
    page, questions = student.page, []

    def leave_work(name):
        page.goto(f"{host.site}en/05_views/")
        student.rewrite("views-rows", f"'by {name}'")
        page.locator(".brand").click()
        page.wait_for_url("**/en/")
        expect(page.locator("#leave")).to_be_hidden()
        page.locator("#student").fill(name)
        return student.download(tmp_path)

    kims = leave_work("Kim")
    page.once("dialog", lambda question: question.accept())
    with page.expect_event("load"):
        page.locator("#leave").click()
    expect(page.locator("#student")).to_have_value("")
    lees = leave_work("Lee")
    page.once("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    with page.expect_event("dialog"):
        page.locator("#file").set_input_files(kims)
    assert questions == [LESSON["anotherName"].format(theirs="Kim", ours="Lee")]
    with zipfile.ZipFile(student.download(tmp_path)) as archive:
        assert not [name for name in archive.namelist() if b"Kim" in archive.read(name)]
    assert lees.name.split("_")[1] != kims.name.split("_")[1]


def test_starting_afresh_can_be_undone(student, expect, host):
    student.open(f"{host.site}en/05_views/")
    student.rewrite("views-rows", ANSWER)
    student.page.locator("#open-work").click()
    student.page.locator("#afresh").click()
    expect(student.page.locator("#main")).not_to_contain_text("# 내 답")
    student.page.locator("#open-work").click()
    student.page.locator("#earlier button").click()
    expect(student.cell("# 내 답")).to_be_visible()


def test_a_second_tab_loses_nothing(student, expect, host):
    first = student.page
    student.open(f"{host.site}en/05_views/")
    student.page = student.browser.new_page()
    student.page.goto(first.url)
    student.rewrite("views-rows", "'second tab'")
    student.wait_until_saved()
    first.evaluate("dispatchEvent(new Event('focus'))")  # a headless browser's tabs all have the focus
    expect(first.locator("#main")).to_contain_text("second tab")


REFUSALS = {
    "no storage": "for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, {get() { throw new Error('denied') }})",
    "full disk": "IDBObjectStore.prototype.put = function () { this.transaction.abort() }",
}


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_browser_that_cannot_save_says_so_at_once_and_still_downloads(
    student, expect, host, tmp_path, refusal
):
    student.browser.add_init_script(REFUSALS[refusal])
    student.page.goto(f"{host.site}en/05_views/")
    expect(student.page.get_by_role("alert")).to_contain_text(LESSON["notSaved"])
    student.rewrite("views-rows", ANSWER)
    assert "# 내 답" in zipfile.ZipFile(student.download(tmp_path)).read("en/05_views.ipynb").decode()


def test_plain_http_has_no_service_worker_and_still_runs(student, expect, host):
    student.open(f"{host.site.replace('127.0.0.1', 'classroom.test')}en/05_views/")
    assert not student.page.evaluate("isSecureContext")
    solve(student, expect)


@pytest.mark.parametrize("missing", ["bundle.js", "pyodide.asm.wasm", "numpy-"])
def test_a_broken_download_is_said(student, expect, host, missing):
    host.refuses = lambda path: missing in path
    student.page.goto(f"{host.site}en/05_views/")
    expect(student.page.get_by_role("alert")).to_contain_text(LESSON["loadFailed"], timeout=60_000)


def test_a_republished_site_keeps_answers_and_two_courses_stay_apart(build, student, expect, tmp_path):
    course = tmp_path / "course"
    (course / "en").mkdir(parents=True)
    lesson = shutil.copy(NOTEBOOKS / "en" / "05_views.ipynb", course / "en" / "05 <i>뷰 & #1: 100%.ipynb")
    build(tmp_path / "host", "--notebooks", course)
    shutil.copytree(tmp_path / "host", tmp_path / "other").rename(tmp_path / "host" / "other")
    with hosting(tmp_path / "host") as host:
        student.page.goto(host.address)
        student.page.locator("#start").click()
        student.wait_for_python()
        address = student.page.url
        solve(student, expect)
        student.wait_until_saved()
        student.wait_until_kept_for_offline()

        student.open(address.replace(host.address, f"{host.address}other/"))
        expect(student.page.locator("#main")).not_to_contain_text("# 내 답")
        assert (
            student.page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 2
        )

        notebook = json.loads(lesson.read_bytes())
        notebook["cells"][0]["source"] = "# A better title"
        lesson.write_text(json.dumps(notebook), encoding="utf-8")
        build(tmp_path / "host", "--notebooks", course)
        host.sent.clear()
        student.open(address)
        expect(student.page.locator("#main h1")).to_contain_text("A better title")
        expect(student.cell("# 내 답").locator(".jp-OutputArea b")).to_contain_text("✓")
        expect(student.page.locator("#top")).to_contain_text(LESSON["updated"])
        assert not [path for path, _size in host.sent if "/python-" in path]

        student.wait_until_saved()
        exercise = next(each for each in notebook["cells"] if "views-rows" in "".join(each["source"]))
        exercise["source"] = "# a new exercise"
        lesson.unlink()
        (course / "en" / "renamed.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        build(tmp_path / "host", "--notebooks", course)
        student.open(f"{host.address}en/renamed/")
        label = student.cell("# 내 답").evaluate("(cell) => getComputedStyle(cell, '::after').content")
        assert LESSON["kept"] in label
        names = zipfile.ZipFile(student.download(tmp_path)).namelist()
        assert [name for name in names if name.startswith("en/")] == ["en/renamed.ipynb"]
