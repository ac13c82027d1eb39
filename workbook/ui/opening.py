"""Opening a link or a file: on this page if it can show it, or else on one that can."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from hazards_core.engine.effort import BRIEFLY
from hazards_core.errors import InputError
from hazards_core.files import read
from hazards_core.games import EDITORS, missing_game, needs
from hazards_core.schema.documents import parse_toml, versioned
from hazards_core.schema.records import keyed

from .. import migrations
from ..chapters import CHAPTERS, KEPT_IN
from . import links
from .backup import is_a_backup, read_backup
from .changes import Undo
from .effects import Focus, Go, Say
from .store_sync import StoreSync

NOT_OPENED = "That {} was not opened, and nothing has changed. {}"


def open_link(sync: StoreSync, link: str) -> bool:
    """Says whether it is now shown."""
    is_shown = _try_opening(sync, "link", lambda: links.decode(link))
    sync.page.feedback.link_notice = sync.page.feedback.notice
    return is_shown


def open_file(sync: StoreSync, content: bytes) -> bool:
    """Says whether it is now shown. A backup is restored instead."""
    page, persistence = sync.page, sync.page.persistence
    if is_a_backup(content):
        try:
            page.backups.offered = read_backup(content)
            page.act("restore")
        except InputError as error:
            page.feedback.apply([Say(NOT_OPENED.format("file", error))])
        return False
    is_shown = _try_opening(sync, "file", lambda: parse_toml(content))
    if sync.persists and persistence.beside and not persistence.works.get():  # it has nothing to displace
        persistence.save()
    return is_shown


def _try_opening(sync: StoreSync, what: str, load: Callable[[], Any]) -> bool:
    page, feedback, before = sync.page, sync.page.feedback, sync.carried()
    try:
        if not open_document(sync, load()):
            return False
    except InputError as error:
        feedback.apply([Say(NOT_OPENED.format(what, error))])
        return False
    before = {name: page.stored.get(name) or {} for name in sync.in_step} | before
    borrowed = {name: value for name, value in sync.in_step.items() if value != before[name]}
    for name, value in borrowed.items():
        page.stored.borrow(name, value)
    things = " and ".join(dict.fromkeys("character" if name.startswith("character") else "rules" for name in borrowed))
    said = f"In this tab, every chapter now uses that {what}'s {things}." if things else page.opened(what)
    feedback.apply([Say(said)])
    if what == "file" and not feedback.outbox.get("focus"):
        feedback.apply([Focus("answer")])
    page.notify("after_open", what)
    feedback.undo = feedback.undo._replace(notice=feedback.notice) if feedback.undo and feedback.notice else None
    return True


def open_document(sync: StoreSync, document: Any) -> bool:
    """Says whether this page shows it. If not, the reader is sent to one that can."""
    page, raw = sync.page, versioned(document)
    if missing := missing_game(raw):
        raise needs(missing)
    own = keyed(raw.pop("page", {}))
    name = own.pop("name", None)
    if is_kept := isinstance(kind := raw.get("kind"), str) and kind in KEPT_IN:
        del raw["kind"]
        name, own, raw = KEPT_IN[kind], {kind: raw}, {}
    name = name if isinstance(name, str) and name in CHAPTERS else None
    if name == page.slug and not raw and own.keys() == {"game"} and page.persistence.return_to_game(own["game"]):
        sync.in_step = sync.carried()
        return True
    scenario = read(document) if raw or not name else None
    entered = migrations.entered_from(page, scenario, own if name == page.slug else None)
    if entered is not None:
        before, shown = page.entered.raw, page.shown_scenario() if is_kept else None
        page.show(entered)
        if not shown or shown.book is not page.book:  # a shelf's file leaves its own game's work as it is
            page.persistence.stand_aside()
        page.feedback.undo = Undo("", before, deepcopy(page.entered.raw), "", opened=True)
        sync.in_step = sync.carried()
        return True
    if scenario:
        with BRIEFLY.in_force():
            scenario.odds()  # if it has no answer, say so here and not on another page
    if name and name != page.slug:
        try:
            page.feedback.apply([Go(links.address(name, document))])
        except TypeError:
            raise InputError("This holds a value that no page takes.", "page") from None
    elif scenario:
        page.feedback.apply([Go(links.link(EDITORS[scenario.kind], scenario))])
    return False
