"""The table's pages in a real browser, used by the words on them."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP, TABLET, PHONE = (1366, 768), (820, 1100), (360, 740)

# For a test that never looks at the odds, which cost more than all the rest of it.
NO_ODDS = """const real = fetch;
window.fetch = (url, how) => (url.includes("/odds") ? new Promise(() => {}) : real(url, how));"""


class Pages:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.errors = []
        self.excused = []  # the browser's own report of a refusal or an outage that we caused
        self._contexts = []

    def open(self, path, size=LAPTOP, motion="reduce", odds=True):
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=size != LAPTOP,
            reduced_motion=motion,
        )
        self._contexts.append(context)
        if not odds:
            context.add_init_script(NO_ODDS)
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and self._logged(said))
        page.on("pageerror", lambda error: self._note(str(error)))
        page.on("request", lambda sent: "//127.0.0." in sent.url or self._note(sent.url))
        page.goto(self.host.url + path)
        return page

    def _logged(self, said):
        """A page asks for the odds by itself, and their scene may end before it is answered."""
        text = f"{said.text} {urlsplit(said.location['url']).path}"
        if not text.endswith("400 (Bad Request) /api/referee/odds"):
            self._note(text)

    def _note(self, text):
        if not any(excuse in text for excuse in self.excused):
            self.errors.append(text)

    def referee(self, size=LAPTOP, **more):
        return self.open(f"/referee#{self.host.keys.referee}", size, **more)

    def screen(self, size=LAPTOP, **more):
        return self.open(f"/screen#{self.host.keys.screen}", size, **more)

    def phone(self, *fighters, size=PHONE):
        page = self.open(f"/play#{self.host.keys.invitation}", size)
        for name in fighters:
            page.get_by_label(name, exact=True).tap()
        tap(page, "Sit down")
        expect(page.get_by_role("button", name="Leave this seat")).to_be_visible()
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, name, **more):
    press(page, page.get_by_role("button", name=name, **more))


def press(page, target):
    target.click() if page.viewport_size["width"] == LAPTOP[0] else target.tap()


def pick(page, group, name):
    page.get_by_role("group", name=group).get_by_role("radio", name=name).tap()


def roll(page, asked, faces):
    page.get_by_label(asked).fill(faces)
    page.get_by_label(asked).press("Enter")


def story(page):
    return page.get_by_role("log")


def card(page, name):
    return page.locator(f'.card[data-fighter="{name}"]').first


def select(page, name):
    press(page, page.get_by_role("checkbox", name=f"Select {name}", exact=True))


def status(page):
    return page.locator(".moment")


def place(host, name):
    return next((each for each in host.view()["scene"]["places"] if each["name"] == name), {})


def title(page, name):
    return page.locator(f'[data-place="{name}"] .title')


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def look_over(page):
    """Nothing scrolls sideways, and axe finds nothing serious."""
    too_wide = """() => [...document.querySelectorAll("body, dialog, main, .story, .people")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.tagName)"""
    assert page.evaluate(too_wide) == []
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def cut_off(page, selector):
    """The text of each of these that is not wholly in sight, unscrolled and uncovered."""
    return page.locator(selector).evaluate_all("""(all) => all.filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const corners = [[left + 6, top + 4], [right - 6, bottom - 4]];
        return !corners.every((at) => each.contains(document.elementFromPoint(...at)));
    }).map((each) => each.textContent)""")


def broken_words(page):
    return page.evaluate("""() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const [range, broken] = [document.createRange(), []];
        while (texts.nextNode()) {
            if (texts.currentNode.parentElement.closest(".unseen")) continue;
            for (const word of texts.currentNode.data.matchAll(/[\\p{L}\\d]+/gu)) {
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                const tops = [...range.getClientRects()].map(({ top }) => Math.round(top));
                if (new Set(tops).size > 1) broken.push(word[0]);
            }
        }
        return broken;
    }""")


def overlapping(page, selector):
    return page.locator(selector).evaluate_all("""(all) => all.flatMap((one, n) =>
        all.slice(0, n).filter((other) => {
            const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
            const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            return wide > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
        }).map((other) => [one.textContent, other.textContent]))""")
