"""Supervised LoRA training, with the loss on answers only."""

import tempfile
from pathlib import Path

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

from tune.examples import Example

BASE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# The prompt that internal/model/ollama writes. The base's own template would add a system turn.
PROMPT = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
END_OF_TURN = "<|im_end|>"
IGNORED = -100


def encode(tokenizer: PreTrainedTokenizerBase, example: Example) -> dict[str, list[int]]:
    prompt = tokenizer.encode(PROMPT.format(example.prompt))
    answer = tokenizer.encode(example.answer + END_OF_TURN)
    return {"input_ids": prompt + answer, "labels": [IGNORED] * len(prompt) + answer}


def train(examples: list[Example], out: Path, seed: int) -> None:
    """Train for one pass over the examples, and write a PEFT adapter to the folder."""
    set_seed(seed)
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
    base = AutoModelForCausalLM.from_pretrained(BASE_MODEL, dtype=torch.bfloat16)
    lora = LoraConfig(task_type="CAUSAL_LM", r=8, lora_alpha=16, target_modules="all-linear")
    model = get_peft_model(base, lora)
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            output_dir=scratch,
            seed=seed,
            num_train_epochs=1,
            per_device_train_batch_size=6,
            train_sampling_strategy="group_by_length",
            learning_rate=1.5e-3,
            warmup_steps=10,
            bf16=True,
            use_cpu=not torch.cuda.is_available(),
            logging_steps=10,
            save_strategy="no",
        )
        rows = [encode(tokenizer, example) for example in examples]
        Trainer(model, arguments, data_collator=DataCollatorForSeq2Seq(tokenizer), train_dataset=rows).train()
    # The weights are embedded in rigor's binary, so they are kept at half the trainer's precision.
    weights = {name: weight.to(torch.bfloat16) for name, weight in get_peft_model_state_dict(model).items()}
    lora.save_pretrained(str(out))
    save_file(weights, out / "adapter_model.safetensors")
