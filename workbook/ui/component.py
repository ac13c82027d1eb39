"""What a page is made of, besides its own inputs and view."""

from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .raw_inputs import RawInputs
from .store import Store

if TYPE_CHECKING:
    from .page import Page

Action = TypeVar("Action", bound=Callable[..., Any])


class Component:
    """A page lists one as a class attribute, and each page that is made gets its own copy.

    Its `on_x` is the page's action `x`, unless the page has its own. An action edits `entered` and `stored`, and
    yields its other effects. If it raises, none of that happens. A component or a page may also have these hooks,
    which can do the same:

        before_set(path, typed)    a control is about to be set
        after_set(path)            it has been, and the page has answered
        before_act(action, args)   a button's action is about to run
        after_act(action)          it has changed the inputs, and the page has answered
        before_answer()            what is entered is about to be read
        after_answer()             the view has been worked out, or has failed
        after_open(what)           a "link" or a "file" has been opened
        read_store()               the reader has arrived, or another tab has changed the store
        write_store()              a message from the browser has been handled

    These hooks only answer:

        amendments(raw)            any inputs to replace, in what is typed or opened, before it is read
        unsaved()                  the keys of any inputs that no link or file holds
        is_kept(path)              whether what is there is kept elsewhere too, and so needs no undo
        under_headline(form)       any HTML that follows the headline
        saved_lines()              any sentences that follow it in what a notebook saves
        file(what, which)          a download of its own, or None
    """

    page: "Page[Any]"

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, page: Any, owner: type) -> Self:
        if page is None:
            return self
        own = vars(page)[self._name] = deepcopy(self)
        own.page = page
        return own

    @property
    def entered(self) -> RawInputs:
        return self.page.entered

    @property
    def stored(self) -> Store:
        return self.page.stored


def once_per_screen(action: Action) -> Action:
    """Marks an action on "the one shown", such as the roll being asked for or an item by its place in a list.

    Once another action has changed the page, the same button means something else, so a tap from before is dropped.
    """
    vars(action)["once_per_screen"] = True
    return action


def is_once_per_screen(action: Callable[..., Any]) -> bool:
    return hasattr(action, "once_per_screen")
