"""The reward pass: sample answers, have rigor's verifier score them, and prefer the best to the worst by DPO."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

import torch
from datasets import Dataset
from peft import PeftModel
from transformers import set_seed
from trl import DPOConfig, DPOTrainer

from tune.train import ON_CPU, Base, Example, shared_settings, train_and_save

SAMPLES = 4
PROMPTS_AT_ONCE = 8
MOST_TOKENS = 128
# Two answers whose rewards are closer than this teach nothing.
LEAST_MARGIN = 0.1


def in_one_pass(base: Base, example: Example) -> bool:
    """Sampling here cannot inject rows, and needs room to finish the answer."""
    answer = example["messages"][-1]["content"]
    return "[__ROWS__" not in answer and len(base.tokenizer.encode(answer)) < 0.75 * MOST_TOKENS


def sample(base: Base, adapter: Path, prompts: list[str]) -> list[list[str]]:
    model = PeftModel.from_pretrained(base.load(), adapter).merge_and_unload().to("cpu" if ON_CPU else "cuda")
    answers: list[str] = []
    for start in range(0, len(prompts), PROMPTS_AT_ONCE):
        batch = prompts[start : start + PROMPTS_AT_ONCE]
        inputs = base.tokenizer(batch, return_tensors="pt", padding=True, padding_side="left", add_special_tokens=False)
        with torch.no_grad():
            output = model.generate(
                **inputs.to(model.device), do_sample=True, num_return_sequences=SAMPLES, max_new_tokens=MOST_TOKENS
            )
        answers += base.tokenizer.batch_decode(output[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True)
    return [answers[start : start + SAMPLES] for start in range(0, len(answers), SAMPLES)]


def rank(base: Base, adapter: Path, examples: list[Example], rigor: Sequence[str], seed: int) -> list[Example]:
    """Return a preferred and a rejected answer for each question whose samples differ in reward."""
    set_seed(seed)
    usable = [example for example in examples if in_one_pass(base, example)]
    usable.sort(key=lambda example: len(example["messages"][-1]["content"]))  # A batch waits for its longest answer.
    prompts = [base.prompt(example["messages"][0]["content"]) for example in usable]
    samples = sample(base, adapter, prompts)
    lines = (
        json.dumps({"reference": example["messages"][-1]["content"], "answers": answers})
        for example, answers in zip(usable, samples, strict=True)
    )
    scored = subprocess.check_output([*rigor, "model", "reward"], input="\n".join(lines), encoding="utf-8")
    pairs = []
    for prompt, answers, rewards in zip(prompts, samples, map(json.loads, scored.splitlines()), strict=True):
        best, worst = max(rewards), min(rewards)
        if best - worst >= LEAST_MARGIN:
            chosen, rejected = answers[rewards.index(best)], answers[rewards.index(worst)]
            pairs.append({"prompt": prompt, "chosen": chosen, "rejected": rejected})
    return pairs


def prefer(base: Base, supervised: Path, pairs: list[Example], adapter: Path, seed: int) -> None:
    """Train the supervised adapter further. A share of the plain loss keeps the chosen answers likely."""
    set_seed(seed)
    settings = DPOConfig(
        **shared_settings(adapter / "checkpoints", seed),
        num_train_epochs=1,
        per_device_train_batch_size=4,
        learning_rate=5e-5,
        loss_type=["sigmoid", "sft"],
    )
    model = PeftModel.from_pretrained(base.load(), supervised, is_trainable=True)
    trainer = DPOTrainer(model, args=settings, train_dataset=Dataset.from_list(pairs), processing_class=base.tokenizer)
    train_and_save(trainer, adapter)
