"""`hazards binder`: the links and badge for a public copy of the repository."""

import re
from urllib.parse import quote

from hazards_core.errors import InputError

BINDER = "https://mybinder.org"
PROVIDERS = {"github.com": "gh", "gitlab.com": "gl"}
PAGES = {"workbook": "voila/render/notebooks/index.ipynb", "JupyterLab": "lab/tree/notebooks/designer.ipynb"}


def links(repository: str, ref: str) -> str:
    found = re.fullmatch(
        r"(?:https?://|git@)?(?:www\.)?([\w.-]+\.\w+(?::\d+)?)[/:]([\w.~-]+(?:/[\w.~-]+)*)/?", repository.strip()
    )
    if not found or (found[1].lower() == "github.com" and found[2].count("/") != 1):
        raise InputError(
            "Give the repository's public address, such as https://github.com/OWNER/NAME, and any branch with --ref."
        )
    host, path = found[1].lower(), found[2].removesuffix(".git")
    provider = PROVIDERS.get(host, "git")
    spec = path if provider == "gh" else quote(path if provider == "gl" else f"https://{host}/{path}.git", safe="")
    urls = {
        name: f"{BINDER}/v2/{provider}/{spec}/{quote(ref, safe='')}?urlpath={quote(page, safe='')}"
        for name, page in PAGES.items()
    }
    lines = [
        f"Open the {name}: {url}" if name == "workbook" else f"Edit in {name}: {url}" for name, url in urls.items()
    ]
    return "\n".join([*lines, f"Badge for the README: [![Binder]({BINDER}/badge_logo.svg)]({urls['workbook']})"])
