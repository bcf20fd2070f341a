"""The language model: where it comes from, and text in, vectors out."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np

from arbormark.cluster.arrays import Floats, unit_rows
from arbormark.errors import ArbormarkError
from arbormark.features.compounds import Compounds
from arbormark.progress import Progress

TOKENIZER_FILE = "tokenizer.json"
NETWORK_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS = 160
_SHORT_TEXT = 100  # characters; a longer text says enough without the words hidden in its names


class ModelError(ArbormarkError):
    """The model is missing or damaged."""


class Model:
    """An ONNX model of sentences in a folder. It is loaded only when a text has no cached vector."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        network = next((folder / name for name in NETWORK_FILES if (folder / name).is_file()), None)
        if network is None or not (folder / TOKENIZER_FILE).is_file():
            raise ModelError(f"{folder}: a model's folder must hold {TOKENIZER_FILE} and an ONNX model.")
        self._network = network
        self.digests = (_sha256(folder / TOKENIZER_FILE), _sha256(network))

    def embed(self, texts: Sequence[str], progress: Progress) -> Floats:
        """(n_texts, n_dimensions) unit vectors."""
        tokenizer, compounds, session = _load(self.folder, self._network, self.digests)
        inputs = [spec.name for spec in session.get_inputs()]

        # One text at a time: a quantized model scales by the whole batch, so a vector would depend on
        # its companions, and with that the plan on what happened to be cached.
        def embed_one(text: str) -> Floats:
            progress.check()
            text = compounds.spelled_out(text) if len(text) < _SHORT_TEXT else text
            ids = np.array([tokenizer.encode(text).ids], np.int64)
            feed = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            tokens: Floats = session.run(None, {name: feed[name] for name in inputs})[0][0]
            return np.asarray(tokens.mean(axis=0))

        with ThreadPoolExecutor(min(os.process_cpu_count() or 1, 8)) as pool:
            return unit_rows(np.stack(list(pool.map(embed_one, texts))))


@lru_cache(maxsize=1)
def _load(folder: Path, network: Path, digests: tuple[str, str]) -> tuple[Any, Compounds, Any]:
    """The tokenizer, its words and the network. Analyses share them as long as `digests` stay the same."""
    # Unless this is set before it loads, ONNX Runtime reports on its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
        session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
    except Exception as error:  # neither library has an error class of its own
        raise ModelError(f"{folder}: the language model is damaged, or is not in ONNX format.") from error
    compiled = tokenizer.compile()
    return compiled, Compounds(compiled.get_vocab()), session


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ModelError(f"{path}: cannot read the model ({error.strerror}).") from error
