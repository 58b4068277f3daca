"""A student alone: a prediction, a mistake, practice, and going on after a restart."""

from tensorkit.course.student.launcher import prepare
from tensorkit.i18n import translations

from ..course.test_folder import answer
from .lab import Lab, server

SOLVED = 'def two_rows(x):\n    return torch.reshape(x, (2, -1))\n\n\ncheck("views-rows", two_rows)'


def run(lab, containing):
    cell = lab.cell(containing)
    cell.locator(".cm-content").click()
    lab.page.keyboard.press("Control+Enter")
    return cell


def test_going_on_in_the_middle_of_a_lesson(browser, expect, tmp_path):
    said, folder = translations("ja"), prepare(tmp_path / "내 수업", "ja")
    answer(folder / "05_views.ipynb", "exercise-rows", SOLVED)
    with server(tmp_path, "ja") as address:
        lab = Lab(browser, address, folder)
        lab.open("05_views.ipynb")
        prediction = lab.cell("v[1, 0] = 99")
        explanation = lab.notebook.locator("details").first
        expect(prediction.locator(".jp-OutputArea-output")).to_have_count(0)
        expect(explanation.locator("p")).to_be_hidden()
        explanation.locator("summary").click()
        expect(explanation.locator("p")).to_be_visible()

        expect(run(lab, "v[1, 0] = 99")).to_contain_text("上のセル")  # it says what to run
        expect(run(lab, "views-rows")).to_contain_text("✓ " + said["Correct"])
        lab.command("docmanager:save")

        lab.open("00_start.ipynb")
        table = run(lab, "progress()")
        expect(table).to_contain_text("1 / 6")
        table.locator("strong a").click()
        lab.page.wait_for_function("window.jupyterapp.shell.currentWidget.context.path === '05_views.ipynb'")
        expect(lab.notebook.locator(".jp-MarkdownCell", has_text="演習 2")).to_be_in_viewport()

        lab.run_new("mine.ipynb", 'import tensorkit\ntensorkit.practice("strides", seed=3)')
        quiz = lab.cell("practice")
        quiz.locator("input").fill("９９")
        quiz.locator("input").press("Enter")
        expect(quiz).to_contain_text("✗")
        expect(quiz.locator("[data-spot]").first).to_be_visible()
        quiz.get_by_role("button", name=said["Next question"]).click()
        expect(quiz.locator("input")).to_have_value("")
        lab.page.close()
