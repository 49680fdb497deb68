"""Using a workshop's panel as a learner does, with JupyterLab's editor beside it."""

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS

EDITOR = "[...jupyterapp.shell.widgets('main')].find(each => each.context?.path.endsWith(name))"


class Panel:
    """One of the panels on the page."""

    def __init__(self, lab, index=0):
        self.page = lab.page
        self.root = self.page.locator(".gw-workshop").nth(index)
        self.editor = self.page.locator(".jp-FileEditor .cm-content:visible")

    def expect(self, text):
        expect(self.root).to_contain_text(text, timeout=PATIENCE_MS)

    def click(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()

    def unfold(self, label):
        self.root.locator("summary", has_text=label).click()

    def open(self):
        self.click("Open")
        self.editor.wait_for()

    def type(self, text):
        """Replace what the editor holds, without saving."""
        self.editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def save(self, text):
        self.type(text)
        self.page.keyboard.press("ControlOrMeta+s")

    def expect_in_editor(self, text, name="main.py"):
        """The editor draws only the lines in view, so this asks its model."""
        holds = f"([name, text]) => {EDITOR}?.context.model.toString() === text"
        self.page.wait_for_function(holds, arg=[name, text])
