"""What the reader and the judge share: low-rank adapters on a frozen base model, and the way to train them."""

import random
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import torch
from torch import Tensor, nn

Row = TypeVar("Row")


class Adapted(nn.Module):  # type: ignore[misc, unused-ignore]  # CI has no PyTorch
    """A linear layer whose frozen weights gain the product up·down."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        """Starts as the base layer."""
        super().__init__()
        self.weight, self.bias = base.weight, base.bias
        self.down = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        """Applies the layer."""
        rows = x.flatten(0, -2)
        return torch.addmm(self.bias, rows, self.weight.T).addmm_(rows @ self.down.T, self.up.T).unflatten(0, x.shape[:-1])


def adapt(model: nn.Module, rank: int) -> None:
    """Freezes all of a model but its norms and biases, and gives each linear layer of its encoder an adapter."""
    for name, parameter in model.named_parameters():
        parameter.requires_grad = name.endswith("bias") or "LayerNorm" in name
    for module in list(model.encoder.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Linear):
                setattr(module, name, Adapted(child, rank))


def rounded(parameters: dict[str, nn.Parameter]) -> dict[str, Tensor]:
    """Returns parameters as they are saved, and rounds their own values to match."""
    for parameter in parameters.values():
        parameter.data.copy_(parameter.data.bfloat16())
    return {name: parameter.data.bfloat16() for name, parameter in parameters.items()}


def batches(rows: list[Row], length: Callable[[Row], int], pieces: int, rng: random.Random) -> list[list[Row]]:
    """Groups rows of about one length, up to a number of pieces. Sorting a few hundred at a time keeps the sources mixed."""
    found: list[list[Row]] = []
    rng.shuffle(rows)
    for first in range(0, len(rows), 600):
        found.append([])
        for row in sorted(rows[first : first + 600], key=length):
            if (len(found[-1]) + 1) * length(row) > pieces:
                found.append([])
            found[-1].append(row)
    rng.shuffle(found)
    return found


def pace_of(name: str) -> float:
    """Scales the rate of learning. The head starts from nothing, and the base's norms and biases are easily upset."""
    if name.startswith(("head", "classifier.out_proj")):
        return 3
    if name.startswith("pair"):
        return 2
    return 0.3 if name.endswith(("bias", "weight")) else 1


def fit(network: nn.Module, draw: Callable[[], list[list[Row]]], loss_of: Callable[[list[Row]], Tensor], passes: int, rate: float) -> Iterator[str]:
    """Trains on newly drawn batches in each pass, and yields a line of progress after it."""
    torch.set_flush_denormal(True)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups = [{"params": [p], "pace": pace_of(name)} for name, p in network.named_parameters() if p.requires_grad]
    optimiser, began = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True), time.monotonic()
    for done in range(passes):
        steps = draw()
        for step, batch in enumerate(steps):
            progress = (done + step / len(steps)) / passes
            for group in optimiser.param_groups:
                group["lr"] = rate * group["pace"] * min(progress / 0.03 + 0.01, 1 - progress)
            optimiser.zero_grad()
            loss_of(batch).backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
        yield f"pass {done + 1}, {len(steps)} steps, {time.monotonic() - began:.0f} s"
