"""A page as HTML. Drawing only reads the page."""

from typing import Any, NamedTuple

from markupsafe import Markup

from .forms import Form
from .page import Page
from .render import macros, render


class Drawing(NamedTuple):
    html: dict[str, Markup]  # in pieces that can be sent apart
    form: Form  # with the buttons, charts and boxes that were drawn


def draw(page: Page[Any], printed: bool = False) -> Drawing:
    """With `printed`, for a report."""
    form, frame = Form(page, printed), macros("frame.html")
    template = f"pages/{page.slug.replace('-', '_')}.html"
    with page.asking("report" if printed else "template"):
        html = {"body": render(template, page=page, form=form, inputs=page.inputs, **page.context)}
        for piece in ("rules", "keep", "banner", "notice"):  # the notice last, to know if a control shows the error
            html[piece] = getattr(frame, piece)(page, form)
    page.tasks.forget("report")  # it is drawn once, and must not take the place of what the screen asks for
    return Drawing({"banner": html.pop("banner"), **html}, form)
