"""A variant and a shelf, written out as the whole chapter that a player would read."""

from hazards_core.analysis.variant import Variant
from hazards_core.engine.tasks import Work, finish
from hazards_core.errors import InputError
from hazards_core.schema.fields import count
from hazards_core.schema.rulebook import HOUSE_RULE
from hazards_core.timeline.shelf import BaseShelf

from ..ui.handout import Handout
from ..ui.markdown import escaped
from .composing import composing
from .document import Document, Entry, Example, Table
from .html import html
from .markdown import block, markdown


class Edition(Handout):
    """Each rule with its numbers in force, worked examples, lookup tables, and what is on the shelf.

    With `marked`, the game's own words and figures stand struck out beside the new, and the changes are listed.
    In a notebook it shows its contents and its house rules.
    """

    document: Document

    def __init__(self, variant: Variant, shelf: BaseShelf | None = None, marked: bool = False) -> None:
        self.document = finish(writing(variant, shelf, marked)).document

    def markdown(self) -> str:
        return markdown(self.document)

    def html(self) -> str:
        """One file, with its fonts and no scripts, to read or to print."""
        return html(self.document)

    def __repr__(self) -> str:
        title, subtitle, _, _, sections = self.document
        kinds = [type(each) for section in sections for each in section.blocks]
        examples, tables = count(kinds.count(Example), "example"), count(kinds.count(Table), "table")
        return f"{title}. {subtitle}: {count(len(sections), 'section')}, {examples} and {tables}."

    def _repr_markdown_(self) -> str:
        sections = self.document.sections
        contents = f"**Contents.** {escaped('; '.join(section.title for section in sections))}."
        own = (it for each in sections for it in each.blocks if isinstance(it, Entry) and it.label == HOUSE_RULE)
        return "\n\n".join([escaped(repr(self)), contents, *map(block, own)])


def writing(variant: Variant, shelf: BaseShelf | None = None, marked: bool = False) -> Work[Edition]:
    """An `Edition`, as work that a page can show the progress of, and stop."""
    if not isinstance(variant, Variant):
        raise InputError('Give a variant, as in Edition(Variant("Second edition", {...})).', "variant")
    if not isinstance(shelf, BaseShelf | None):
        raise InputError("Give a shelf, or none.", "shelf")
    if shelf and shelf.things and shelf.book.game != variant.game:
        raise InputError(f"This shelf is for {shelf.book.title}, and the variant is for {variant.book.title}.", "shelf")
    edition = Edition.__new__(Edition)
    edition.document = yield from composing(variant, shelf, bool(marked))
    return edition
