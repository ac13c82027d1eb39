"""The engine beside that of another commit, which is taken from git. Given names of questions, it times only those."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from . import questions

ROOT, ROUNDS = Path(__file__).parents[2], 3


def ask(tree, name):
    """The seconds and the answer, from a process of its own."""
    command = [sys.executable, "-P", questions.__file__, name]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tree)}))


def main(commit, *names):
    with tempfile.TemporaryDirectory() as other:
        archive = subprocess.check_output(["git", "archive", commit, "hazards_core"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=other, check=True)
        print(f"| Question | Now | At {commit} | Now, as a share of that |\n|---|---|---|---|")
        for name in names or questions.QUESTIONS:
            words, _ = questions.QUESTIONS[name]
            rounds = [(ask(ROOT, name), ask(other, name)) for _ in range(ROUNDS)]
            (now, answer), (then, old_answer) = map(min, zip(*rounds, strict=True))
            np.testing.assert_allclose(answer, old_answer, atol=1e-9, rtol=0)
            print(f"| {words} | {now * 1000:,.2f} ms | {then * 1000:,.2f} ms | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
