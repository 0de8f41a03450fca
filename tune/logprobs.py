"""Records what transformers computes, so that rigor's conversion to GGUF can be tested against it."""

import json
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerBase

from tune.train import BUILTIN_BASE, SMOL_PROMPT

TOKENS = 12
# Markup and digits in a prefill are where a wrong pre-tokenizer shows.
CALL = '[__DC__("what was the population of Chile in 2015?") --> "18,047,625"]'
TUNED_CASES = [
    ("What is the population of India?", ""),
    ("Compare the population of Chile and Peru in 2015.", f"The population of Chile in 2015 was about {CALL}."),
]
BASE_CASES = [("What is the capital of France?", "The capital of")]


def record(adapter: Path, out: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(BUILTIN_BASE)
    base = AutoModelForCausalLM.from_pretrained(BUILTIN_BASE, dtype=torch.float32)
    cases = [decode(base, tokenizer, *case) | {"base": True} for case in BASE_CASES]
    tuned = PeftModel.from_pretrained(base, adapter)
    cases += [decode(tuned, tokenizer, *case) for case in TUNED_CASES]
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text("".join(json.dumps(case) + "\n" for case in cases), encoding="utf-8")


def decode(model: Any, tokenizer: PreTrainedTokenizerBase, question: str, prefill: str) -> dict[str, object]:
    inputs = tokenizer(SMOL_PROMPT.format(question) + prefill, return_tensors="pt")
    prompt_tokens = inputs["input_ids"].shape[1]
    output = model.generate(
        **inputs, max_new_tokens=TOKENS, do_sample=False, output_scores=True, return_dict_in_generate=True
    )
    logprobs = model.compute_transition_scores(output.sequences, output.scores, normalize_logits=True)[0]
    tokens = [
        {"text": tokenizer.decode(token), "logprob": round(logprob, 4)}
        for token, logprob in zip(output.sequences[0, prompt_tokens:].tolist(), logprobs.tolist(), strict=True)
        if token != tokenizer.eos_token_id
    ]
    return {"question": question, "prefill": prefill, "prompt_tokens": prompt_tokens, "tokens": tokens}
