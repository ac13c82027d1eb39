"""`hazards lab`: an editable copy of the notebooks, in JupyterLab."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from hazards_core.errors import InputError

from .client import CLIENT
from .paths import GAME_STARTER, NOTEBOOKS, STARTER, TEMPLATE, claim, use_our_template

LAB_EXTRA = ("pandas", "matplotlib")


def copy_notebooks(folder: Path) -> list[str]:
    """Add the notebooks that a folder lacks, and return their names. One that is there is never touched."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        missing = [notebook for notebook in sorted(NOTEBOOKS.glob("*.ipynb")) if not (folder / notebook.name).exists()]
        for notebook in missing:
            shutil.copyfile(notebook, folder / notebook.name)
    except OSError as error:
        raise InputError(f"Cannot put the notebooks in {folder}: {error.strerror}.") from None
    return [notebook.name for notebook in missing]


def missing_packages_hint() -> str:
    missing = " and ".join(name for name in LAB_EXTRA if not find_spec(name))
    return missing and f"Some cells need {missing}. In the workbook's source folder, run: pip install '.[lab]'"


def open_lab(folder: Path, port: int | None, open_browser: bool) -> None:
    from jupyterlab.labapp import main  # a second to import, and not needed for a refusal

    for listening in claim("127.0.0.1", port) if port else ():
        listening.close()
    copied = copy_notebooks(folder)
    print(
        f"Your notebooks are in {folder.resolve()} ({len(copied)} copied; any already there are left as they are).",
        flush=True,
    )
    print(f"To write a chapter of your own, begin with {STARTER}. For a whole game, open {GAME_STARTER}.", flush=True)
    if hint := missing_packages_hint():
        print(hint, flush=True)
    use_our_template()
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.allow_root=True",
        "--ServerApp.answer_yes=True",
        f"--ServerApp.open_browser={open_browser}",
        f"--LabApp.open_browser={open_browser}",
        f"--LabApp.default_url=/lab/tree/{STARTER}",
        f"--VoilaConfiguration.template={TEMPLATE}",  # for the preview of a new notebook
        f"--KernelManager.client_class={CLIENT}",
        *([f"--ServerApp.port={port}", "--ServerApp.port_retries=0"] if port else []),
    ]
    main(argv=options)
