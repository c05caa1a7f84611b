"""A learner at the course's page."""

from cardedge.course.lessons import lesson


class Learner:
    def __init__(self, tab, url):
        self.tab, self.url = tab, url

    def arrive(self, name, slug):
        self.tab.goto("about:blank")
        self.tab.goto(f"{self.url}learn#{slug}")
        self.tab.wait_for_selector(f"[data-lesson={slug}]")
        if self.tab.input_value("#player") != name:
            self.tab.fill("#player", name)
            self.tab.keyboard.press("Enter")
        # Until her work has come, "Saved" is said of the last player's.
        self.tab.wait_for_selector("#lesson:not([inert])")
        self.wait_until_saved()

    def open(self, slug):
        self.tab.click(f'.steps a[href="#{slug}"]')
        self.tab.wait_for_selector(f"[data-lesson={slug}]")

    def write(self, code):
        self.tab.click(".bench .cm-content")
        self.tab.keyboard.press("ControlOrMeta+a")
        self.tab.keyboard.insert_text(code)

    def solve(self, slug):
        self.open(slug)
        self.write(lesson(slug).solution)

    def start(self, label):
        self.tab.locator(".bench").get_by_role("button", name=label, exact=True).click()

    def press(self, label):
        """What her editor then shows below it, on one line."""
        self.start(label)
        self.tab.wait_for_selector(".bench .output[data-state=done]", state="attached")
        return self.reads(".bench .results")

    def reads(self, selector):
        return " ".join(self.tab.inner_text(selector).split())

    def wait_until_saved(self):
        self.tab.wait_for_selector(".saved:text-is('Saved')")

    def wait_for_python(self, state="ready"):
        self.tab.wait_for_selector(f"#runtime[data-state={state}]", state="attached")
