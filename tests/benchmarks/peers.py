"""Runs ../shared/eval/peers.py in Pythons of its own: it needs other versions than we do."""

import os
import sys

from tests.benchmarks.costs import run
from tests.support import SHARED

_STOCK = ("numpy", "scipy", "scikit-learn", "onnxruntime", "tokenizers<1", "huggingface_hub")
# BERTopic's light installation, without PyTorch: it is handed its vectors, and only starts faster for it.
_FOR_BERTOPIC = ("hdbscan", "umap-learn", "pandas", "plotly", "pyyaml", "tqdm")
_INSTALLS = {"stock": [_STOCK], "bertopic": [_STOCK + _FOR_BERTOPIC, ("--no-deps", "bertopic")]}


class Peers:
    def __init__(self, folder):
        self._folder = folder
        self._env = os.environ | {"HF_HOME": str(folder / "models"), "ORT_DISABLE_TELEMETRY": "1"}
        self._env.pop("PYTHONDONTWRITEBYTECODE", None)  # or each run would compile their libraries

    def suggest(self, peer, source, trial):
        """The first time, a run on the small `trial` gets the model and fills the peer's own caches."""
        python = self._python("bertopic" if peer == "bertopic" else "stock")
        command = (python, SHARED / "eval" / "peers.py", peer, "suggest", "--unsorted", "Unsorted", "--json")
        if not (tried := self._folder / f"{peer}.tried").exists():
            run(*command, trial, env=self._env)
            tried.touch()
        return run(*command, source, env=self._env | {"HF_HUB_OFFLINE": "1"})

    def _python(self, name):
        python, installed = self._folder / name / "bin" / "python", self._folder / f"{name}.installed"
        if not installed.exists():
            print(f"Installing the peers' libraries in {self._folder / name}", file=sys.stderr)
            run(sys.executable, "-m", "venv", "--clear", self._folder / name, env=self._env)
            for packages in _INSTALLS[name]:
                run(python, "-m", "pip", "install", *packages, env=self._env)
            installed.touch()
        return python
