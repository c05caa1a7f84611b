"""Draw the scenes, train the finder and then the reader, and write both as ONNX."""

import tempfile
from pathlib import Path

import cv2
import cyclopts
import torch

from cardedge.vision.training.finding import train_finder
from cardedge.vision.training.fitting import Course
from cardedge.vision.training.networks import export
from cardedge.vision.training.reading import train_reader
from cardedge.vision.training.scenery import drawn_scenes

SCENES, FINDER_STEPS, READER_STEPS = 40_000, 21_000, 10_000
_SHIPPED = Path(__file__).parents[1] / "model"


def main(
    *, seed: int = 1, share: float = 1, out: Path = _SHIPPED, work: Path | None = None
) -> None:
    """Rebuild the card reader's model.

    Args:
        seed: Fixes the scenes and the training.
        share: Of the scenes and the steps, for a quick trial.
        out: The folder for the model.
        work: Keep the progress in this folder, and resume from it.
    """
    # The number of threads fixes the order of sums, and so a seed gives one model.
    torch.set_num_threads(2)
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        build(seed, share, (work or Path(scratch)) / f"seed-{seed}-share-{share:g}", out)


def build(seed: int, share: float, work: Path, out: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    pictures, labels = drawn_scenes(seed, round(SCENES * share), work)
    course = Course(round(FINDER_STEPS * share), seed, work / "finder.pt")
    finder = train_finder(pictures, labels, course)
    course = Course(round(READER_STEPS * share), seed, work / "reader.pt")
    reader = train_reader(pictures, labels, finder, course)
    export(finder, out / "finder.onnx")
    export(reader, out / "reader.onnx")
    print(f"Wrote the model to {out}")


if __name__ == "__main__":
    cyclopts.run(main)
