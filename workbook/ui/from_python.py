"""Changes that a program makes to a page. Unlike a reader's, one that has no answer raises, and leaves no trace."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from hazards_core.errors import InputError, quoted
from hazards_core.games import EDITORS
from hazards_core.schema.scenario import Scenario

from ..chapters import CHAPTERS
from .session import Session


def set_inputs(session: Session, values: dict[str, Any]) -> None:
    """The values are by path, and go the way that a control's would."""
    with _all_or_nothing(session):
        for path, value in values.items():
            session.sync.given.add(path)
            session.handle_set(path, session.page.entered.as_typed(path, value))


def load_scenario(session: Session, scenario: Scenario) -> None:
    """Show it whole: with its own character and house rules."""
    if not isinstance(scenario, Scenario):
        raise InputError(f"Give a scenario, or name the input that {quoted(scenario)} is for.")
    page = session.page
    entered = page.entered_from(scenario, None)
    if entered is None:
        editor = CHAPTERS[EDITORS[scenario.kind]].page.partition(":")[2]
        raise InputError(f"This page cannot show that scenario. {editor} can.")
    with _all_or_nothing(session):
        page.show(entered)
        page.feedback.undo = None
        session.sync.given |= {*page.shared().values()}


@contextmanager
def _all_or_nothing(session: Session) -> Iterator[None]:
    page, sync = session.page, session.sync
    draft, notice, given = deepcopy(page.draft()), page.feedback.notice, set(sync.given)
    try:
        if page.error:  # a box that the reader has yet to mend goes back to its last good value
            page.show(page.inputs.write())
        yield
        while page.waiting:
            page.act("continue")
        if page.error:
            raise page.error
    except Exception:
        page.resume(draft)
        page.feedback.notice, sync.given = notice, given
        raise
    finally:
        sync.in_step = sync.carried()
    session.screen += 1
    session.last_action = session.screen
