"""Tune a RIG model: write examples, train a LoRA adapter on them, and then run the reward pass.

Each step leaves its result in the work folder, and running the command again goes on where it stopped.
"""

import argparse
import json
import shutil
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from tune.logprobs import record
from tune.reward import prefer, rank
from tune.train import BUILTIN_BASE, WEIGHTS, Base, Example, read_examples, supervise

BUILTIN = Path(__file__).parent.parent / "internal/model/ollama"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tune", description=__doc__)
    parser.add_argument("work", type=Path, help="the folder for examples, checkpoints and adapters")
    parser.add_argument("--rigor", default="rigor", help="the rigor program")
    parser.add_argument("--base", default=BUILTIN_BASE, help="the model to tune: a name on the hub, or a folder")
    parser.add_argument("--examples", type=int, default=6000, help="how many to write, unless examples.jsonl is there")
    parser.add_argument("--steps", type=int, default=750, help="how many batches of eight to train on")
    parser.add_argument("--rate", type=float, default=1.2e-3, help="the learning rate; a large model needs a lower one")
    parser.add_argument("--prompts", type=int, default=120, help="how many new questions the reward pass draws")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--ship", choices=["supervised", "rewarded"], help="make this adapter the built-in one")
    args = parser.parse_args()
    if args.ship and args.base != BUILTIN_BASE:
        parser.error(f"only an adapter for {BUILTIN_BASE} can be shipped")
    return args


def kept(path: Path, make: Callable[[], Iterable[Example]]) -> list[Example]:
    """Read JSON Lines, first making the file if an earlier run did not."""
    if not path.exists():
        draft = path.with_suffix(".draft")
        draft.write_text("".join(json.dumps(line) + "\n" for line in make()), encoding="utf-8")
        draft.rename(path)
    return read_examples(path)


def ship(adapter: Path) -> None:
    for name in ("adapter_config.json", WEIGHTS):
        shutil.copyfile(adapter / name, BUILTIN / "adapter" / name)
    record(adapter, BUILTIN / "testdata/logprobs.jsonl")


def main() -> None:
    args = arguments()
    work, base = args.work, Base.named(args.base)
    work.mkdir(parents=True, exist_ok=True)
    # An empty data folder, so that a user's imports never end up in a model.
    rigor = [args.rigor, "--data-dir", str(work / "rigor")]

    def written(count: int, seed: int) -> list[Example]:
        lines = subprocess.check_output([*rigor, "model", "dataset", f"--count={count}", f"--seed={seed}"])
        return [json.loads(line) for line in lines.splitlines()]

    supervised, rewarded = work / "supervised", work / "rewarded"
    if not (supervised / WEIGHTS).exists():
        examples = kept(work / "examples.jsonl", lambda: written(args.examples, args.seed))
        supervise(base, examples, supervised, args.steps, args.rate, args.seed)
    if args.prompts and not (rewarded / WEIGHTS).exists():
        unseen = written(args.prompts, args.seed + 1)
        pairs = kept(work / "pairs.jsonl", lambda: rank(base, supervised, unseen, rigor, args.seed))
        if not pairs:
            raise SystemExit("No question's samples differed in reward. Delete pairs.jsonl and raise --prompts.")
        prefer(base, supervised, pairs, rewarded, args.seed)
    if args.ship:
        ship(work / args.ship)


if __name__ == "__main__":
    main()
