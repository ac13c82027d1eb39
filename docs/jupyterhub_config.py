"""A JupyterHub on which every reader lands on the workbook's front page. See hubs.md."""

import os

c = get_config()  # noqa: F821  (JupyterHub provides it)

# This runs on the user's machine, and finds the notebooks there. The hub's machine does not need the workbook.
c.Spawner.cmd = ["python3", "-P", "-m", "workbook.hosting.hub"]
c.Spawner.default_url = "/voila/render/index.ipynb"
c.Spawner.args = ["--MappingKernelManager.cull_idle_timeout=1800", "--MappingKernelManager.cull_connected=True"]

# A trial on this machine alone. Anyone who knows the password can run code as you, so for real readers
# replace these lines with your own authenticator and a spawner that keeps users apart.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = os.environ["HUB_PASSWORD"]
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.Spawner.args.append("--allow-root")
