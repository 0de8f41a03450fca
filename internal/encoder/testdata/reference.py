"""Write reference.jsonl: what sentence-transformers makes of each line of sentences.txt."""

import base64
import json
from pathlib import Path

from sentence_transformers import SentenceTransformer

HERE = Path(__file__).parent
SCALE = 32767


def main() -> None:
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    texts = (HERE / "sentences.txt").read_text(encoding="utf-8").splitlines()
    # Cases that a line of a text file would hide: nothing, invisible characters, and too much.
    texts += ["", "zero\u200bwidth\x00 nul\tand\u00a0hard\u2028space", "a" * 101 + " b"]
    texts.append("Unemployment underperformed in the northeast. " * 40)
    with (HERE / "reference.jsonl").open("w", encoding="utf-8") as out:
        for text in texts:
            vector = (model.encode(text) * SCALE).round().astype("<i2")
            row = {
                "text": text,
                "ids": model.tokenizer(text, truncation=True, max_length=256).input_ids,
                "vector": base64.b64encode(vector.tobytes()).decode(),
            }
            print(json.dumps(row, separators=(",", ":")), file=out)


if __name__ == "__main__":
    main()
