"""The `hazards` command."""

import argparse
import codecs
import io
import json
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hazards_core import InputError, Variant, load
from hazards_core.errors import GameError
from hazards_core.games import GAMES, missing_game
from hazards_core.schema.documents import read_file
from hazards_core.schema.fields import Whole

PLAIN_SIGNS = {"−": "-", "–": "-", "—": "-", "×": "x", "≤": "<=", "≥": ">=", "→": "->", "’": "'"}


def _plain(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for what the output cannot encode. A minus sign must not become a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    return "".join(PLAIN_SIGNS.get(sign) or ascii(sign)[1:-1] for sign in signs), error.end


codecs.register_error("hazards-plain", _plain)


def _in_file(path: Path, error: InputError) -> InputError:
    with suppress(InputError):
        if missing_game(read_file(path)):
            how = "Install the game's package, or open the file in a notebook that registers the game."
            return InputError(f"{path}: {error} {how}")
    return InputError(f"{path}: {error}")


def _odds(arguments: argparse.Namespace) -> None:
    try:
        scenario = load(arguments.file)
        answer = scenario.exact_odds() if arguments.exact else scenario.odds()
    except InputError as error:
        raise _in_file(arguments.file, error) from None
    if arguments.json:
        print(json.dumps({"kind": scenario.kind, **answer.as_json()}, indent=2))
    else:
        print(*filter(None, [scenario.title, repr(answer)]), sep="\n")


def _check(arguments: argparse.Namespace) -> int:
    try:
        variant = Variant.load(arguments.variant)
    except InputError as error:
        raise _in_file(arguments.variant, error) from None
    verdicts = variant.check()
    print(f"{variant.name}: {verdicts!r}")
    return 0 if verdicts.met else 1


def _serve(arguments: argparse.Namespace) -> None:
    from .hosting.paths import NOTEBOOKS
    from .hosting.server import Options, serve

    options = Options(
        host=arguments.host,
        port=arguments.port,
        open_browser=not arguments.no_browser,
        most_readers=arguments.max_readers,
        idle_minutes=arguments.idle_minutes,
        folder=arguments.folder or NOTEBOOKS,
        base_url=arguments.base_url,
        public_hosts=tuple(arguments.public_host),
    )
    serve(options)


def _lab(arguments: argparse.Namespace) -> None:
    from .hosting.lab import open_lab

    open_lab(arguments.folder, arguments.port, not arguments.no_browser)


def _site(arguments: argparse.Namespace) -> None:
    for title in GAMES.without_packages():
        print(f"{title} is left out: the site has only the workbook's own games. `hazards serve` publishes it.")
    from .hosting.site.build import build_site

    files = build_site(arguments.folder)
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB, to {arguments.folder}.")
    print("Put them on any static host. To try them here, run this and open http://127.0.0.1:8000/")
    print(f"    python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(arguments.folder))}")


def _binder(arguments: argparse.Namespace) -> None:
    from .hosting.binder import links

    print(links(arguments.repository, arguments.ref))


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        try:
            return Whole("", low, high).read(typed)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _base_url(typed: str) -> str:
    steps = [step for step in typed.split("/") if step]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", step, re.ASCII) for step in steps):
        raise argparse.ArgumentTypeError("Give a path such as /hazards/, made of letters, digits and - _ . ~")
    return "/".join(["", *steps, ""])


def _host_name(typed: str) -> str:
    match = re.fullmatch(r"([a-z0-9_.-]+)(:\d+)?", typed.lower())
    if not match:
        raise argparse.ArgumentTypeError("Give a name such as games.example.org, with no https:// and no path.")
    return match[1]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="hazards", description="The hazard rules of Immortal Legacy and Incarna.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="publish the workbook, read-only")
    serve.add_argument(
        "folder", nargs="?", type=Path, help="notebooks of your own to publish with it; their code will be run"
    )
    serve.add_argument("--port", type=_between(1, 65535), default=8866, help="default: %(default)s")
    serve.add_argument("--host", default="127.0.0.1", help="default: this machine only; 0.0.0.0 lets your network in")
    serve.add_argument(
        "--max-readers", type=_between(1, 1000), default=36, help="open pages at once; default: %(default)s"
    )
    serve.add_argument(
        "--idle-minutes", type=_between(1, 1440), default=30, help="before an idle page is closed; default: %(default)s"
    )
    serve.add_argument("--base-url", type=_base_url, default="/", metavar="PATH", help="serve under this path")
    serve.add_argument(
        "--public-host",
        type=_host_name,
        action="append",
        default=[],
        metavar="NAME",
        help="a host name that a proxy will pass on; may be repeated",
    )
    serve.set_defaults(run=_serve)

    lab = commands.add_parser("lab", help="open an editable copy of the notebooks in JupyterLab")
    lab.add_argument("folder", nargs="?", type=Path, default=Path("hazards-notebooks"), help="default: %(default)s")
    lab.add_argument("--port", type=_between(1, 65535), help="default: the first free one from 8888")
    lab.set_defaults(run=_lab)

    for server in (serve, lab):
        server.add_argument("--no-browser", action="store_true", help="do not open a browser")

    site = commands.add_parser("site", help="write the workbook as static files, which need no server and work offline")
    site.add_argument("folder", type=Path, help="where to write them; no file of yours there is touched")
    site.set_defaults(run=_site)

    odds = commands.add_parser("odds", help="answer a scenario file")
    odds.add_argument("file", type=Path)
    odds.add_argument("--json", action="store_true", help="print one JSON object")
    odds.add_argument("--exact", action="store_true", help="take as long as an exact answer needs")
    odds.set_defaults(run=_odds)

    check = commands.add_parser("check", help="say which of a variant's goals are met, and exit with 1 if any is not")
    check.add_argument("variant", type=Path, help="its file")
    check.set_defaults(run=_check)

    binder = commands.add_parser("binder", help="print the Binder links and badge for a public repository")
    binder.add_argument("repository", help="its https address")
    binder.add_argument("--ref", default="HEAD", help="a branch, tag or commit; default: %(default)s")
    binder.set_defaults(run=_binder)
    return top


def main(argv: list[str] | None = None) -> int:
    # On Windows, redirected output has a code page that lacks some of our signs, and many a title's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="hazards-plain")
    arguments = parser().parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except (InputError, GameError) as error:
        print(error, file=sys.stderr)
        return 2
