from diagator_ui.shell.progress_page import ProgressPage


def test_progress_is_said_only_when_it_has_moved(qapp):
    page, said = ProgressPage(), []
    page.said.connect(said.append)
    page.begin("chapter.pdf")
    for done in (0, 0, 0.4, 0.4, 0.85):
        page.show_progress(done)
        page.report()
    assert said == ["40 percent", "85 percent"]
