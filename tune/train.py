"""Supervised LoRA training, with the loss only on what the model itself writes."""

import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    DataCollatorForSeq2Seq,
    PreTrainedTokenizerBase,
    Trainer,
    TrainingArguments,
    set_seed,
)
from transformers.trainer_utils import get_last_checkpoint

BUILTIN_BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"
# The prompt that internal/model/ollama writes. SmolLM2's own template would add a system turn.
SMOL_PROMPT = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
WEIGHTS = "adapter_model.safetensors"
IGNORED = -100
BATCH = 8
ON_CPU = not torch.cuda.is_available()

Example = dict[str, Any]


@dataclass(frozen=True)
class Base:
    """The model to tune, by its name on the hub or its folder."""

    name: str
    tokenizer: PreTrainedTokenizerBase

    @staticmethod
    def named(name: str) -> "Base":
        return Base(name, AutoTokenizer.from_pretrained(name))

    def load(self, dtype: torch.dtype = torch.bfloat16) -> Any:
        attention = "eager" if ON_CPU else None  # The fused kernel's backward pass is slow on a CPU.
        return AutoModelForCausalLM.from_pretrained(self.name, dtype=dtype, attn_implementation=attention)

    def prompt(self, question: str) -> str:
        if "SmolLM2" in self.name:
            return SMOL_PROMPT.format(question)
        turn = [{"role": "user", "content": question}]
        return str(self.tokenizer.apply_chat_template(turn, tokenize=False, add_generation_prompt=True))

    def encode(self, example: Example) -> dict[str, list[int]]:
        """Tokenise an example, cutting where an injection ends, since that is where rigor resumes the model."""
        question, answer = (message["content"] for message in example["messages"])
        answer += self.tokenizer.eos_token
        injected = example.get("injected", [])
        ids = self.tokenizer.encode(self.prompt(question), add_special_tokens=False)
        labels = [IGNORED] * len(ids)
        for cut, next_cut in pairwise([0, *(end for _, end in injected), len(answer)]):
            piece = self.tokenizer(answer[cut:next_cut], add_special_tokens=False, return_offsets_mapping=True)
            for token, (_, token_end) in zip(piece["input_ids"], piece["offset_mapping"], strict=True):
                ids.append(token)
                labels.append(IGNORED if any(start < cut + token_end <= end for start, end in injected) else token)
        return {"input_ids": ids, "labels": labels}


class AnswerTrainer(Trainer):
    """Projects only the labelled positions onto the vocabulary, which is much of a small model's work."""

    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Any:
        labels = inputs.pop("labels")[:, 1:]
        learnt = labels != IGNORED
        head = self.accelerator.unwrap_model(model).get_output_embeddings()
        with head.register_forward_pre_hook(lambda _, hidden: hidden[0][:, :-1][learnt]):
            logits = model(**inputs, use_cache=False).logits
        return torch.nn.functional.cross_entropy(logits.float(), labels[learnt])


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def shared_settings(checkpoints: Path, seed: int) -> dict[str, Any]:
    return {
        "output_dir": str(checkpoints),
        "seed": seed,
        "bf16": True,
        "use_cpu": ON_CPU,
        "activation_checkpointing": not ON_CPU,
        "logging_steps": 10,
        "save_steps": 20,
        "save_total_limit": 2,
    }


def train_and_save(trainer: Any, adapter: Path) -> None:
    """Go on from the last checkpoint, if there is one, and write a PEFT adapter."""
    trainer.train(resume_from_checkpoint=get_last_checkpoint(trainer.args.output_dir))
    # The weights are embedded in rigor's binary, so they are kept at half the trainer's precision.
    weights = {name: weight.to(torch.bfloat16) for name, weight in get_peft_model_state_dict(trainer.model).items()}
    trainer.model.peft_config["default"].save_pretrained(str(adapter))
    save_file(weights, adapter / WEIGHTS)


def supervise(base: Base, examples: list[Example], adapter: Path, steps: int, rate: float, seed: int) -> None:
    """Train for a number of batches. The rate is level until the last third, so a run can be lengthened or cut."""
    set_seed(seed)
    settings = TrainingArguments(
        **shared_settings(adapter / "checkpoints", seed),
        max_steps=steps,
        per_device_train_batch_size=BATCH,
        train_sampling_strategy="group_by_length",
        learning_rate=rate,
        lr_scheduler_type="warmup_stable_decay",
        lr_scheduler_kwargs={"num_decay_steps": steps // 3, "decay_type": "linear"},
        warmup_steps=10,
    )
    lora = LoraConfig(task_type="CAUSAL_LM", r=16, lora_alpha=32, target_modules="all-linear")
    rows = [base.encode(example) for example in examples]
    collator = DataCollatorForSeq2Seq(base.tokenizer)
    train_and_save(AnswerTrainer(get_peft_model(base.load(), lora), settings, collator, rows), adapter)
