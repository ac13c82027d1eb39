"""A reader on a phone with a slow line. A mouse on loopback hides most ways of losing work."""

from ..serving import Tab

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# Adds 150 ms to each round trip. While `line.held` is a list, replies wait in it, so a test need not race them.
SLOW_LINE = """
window.line = { held: null, heard: 0 };
window.WebSocket = class extends WebSocket {
  send(data) {
    setTimeout(() => super.send(data), 75);
  }
  set onmessage(hear) {
    this.hear = hear;
    const deliver = (event) => {
      this.hear(event);
      const text = typeof event.data === "string" ? event.data : new TextDecoder().decode(event.data);
      if (text.includes('"parts"')) line.heard += 1;
    };
    const arrive = (event) => (line.held ? line.held.push(() => deliver(event)) : deliver(event));
    super.onmessage = (event) => setTimeout(arrive, 75, event);
  }
};
"""


class Phone(Tab):
    def __init__(self, context):
        super().__init__(context)
        self.page.add_init_script(SLOW_LINE)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def box(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True).first

    def half_type(self, label, text):
        """With no Enter, and the box still in use."""
        self.box(label).fill(text)
        return self

    def tap(self, name):
        self.button(name).tap()
        return self

    def press(self, name):
        return self.tap(name).settle()

    def unfold(self, words):
        self.page.locator("main summary", has_text=words).first.tap()
        return self.settle()

    def middle(self, name):
        self.button(name).evaluate("(button) => button.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = self.button(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def hold_replies(self):
        self.page.evaluate("line.held = []")
        return self

    def release_replies(self):
        self.page.evaluate("() => { const { held } = line; line.held = null; held.forEach((each) => each()); }")
        return self

    def reload(self):
        self.page.reload()
        return self.settle()

    @property
    def body(self):
        return self.page.inner_text("[data-part=body]")

    def copied(self):
        self.page.get_by_text("Link copied").wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def until(self, words):
        self.page.locator("main", has_text=words).wait_for()
        return self.settle()
