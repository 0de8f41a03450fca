"""Write the examples, train the adapter that rigor embeds, and record its log-probabilities."""

import argparse
from pathlib import Path

from tune.examples import generate
from tune.logprobs import record
from tune.train import train

ROOT = Path(__file__).parent.parent
BUILTIN = ROOT / "internal/model/ollama"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tune", description=__doc__)
    parser.add_argument("--examples", type=int, default=1800, help="how many examples to write and train on")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the examples and do not train")
    args = parser.parse_args()

    examples = generate(ROOT / "internal/dataset/snapshot", args.examples, args.seed)
    if args.show:
        print("\n\n".join(f"{example.prompt}\n{example.answer}" for example in examples))
        return
    train(examples, BUILTIN / "adapter", args.seed)
    record(BUILTIN / "adapter", BUILTIN / "testdata/logprobs.jsonl")


if __name__ == "__main__":
    main()
