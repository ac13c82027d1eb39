"""A JupyterHub user's server, opened on the notebooks wherever this machine has them. See docs/hubs.md."""

import os
import sys

from jupyterhub.singleuser import main

from .paths import EXTENSIONS, NOTEBOOKS, use_our_template

if __name__ == "__main__":
    os.environ.setdefault("JUPYTERHUB_ROOT_DIR", str(NOTEBOOKS))  # the hub sets it only if given a `notebook_dir`
    use_our_template()
    # Voila would otherwise send every lab extension on the machine to every page.
    sys.argv += [f"--VoilaConfiguration.extension_allowlist={name}" for name in EXTENSIONS]
    main()
