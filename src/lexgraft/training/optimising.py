"""What the PyTorch models share: a schedule, a step, and checkpoints."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.optim.lr_scheduler import LambdaLR

from lexgraft.core.files import replacing


def warm_then_falling(optimiser: torch.optim.Optimizer, warm_up: int, steps: int) -> LambdaLR:
    return LambdaLR(
        optimiser, lambda done: min((done + 1) / warm_up, 1) * (1 - done / max(steps, 1))
    )


def in_bf16() -> torch.autocast:
    """Where the processor has it."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def descend(loss: torch.Tensor, schedules: Sequence[LambdaLR]) -> None:
    """One step of each schedule's optimiser."""
    torch.autograd.backward(loss)
    for schedule in schedules:
        schedule.optimizer.step()
        schedule.optimizer.zero_grad()
        schedule.step()


def save_checkpoint(path: Path, schedules: Sequence[LambdaLR]) -> None:
    """The weights and the optimisers' moments, as plain arrays. PyTorch's own files are pickles."""
    arrays = {"done": np.array(schedules[0].last_epoch)}
    for number, (weight, state) in enumerate(_states(schedules)):
        for name, values in (state | {"weight": weight}).items():
            arrays[f"{number}.{name}"] = torch.as_tensor(values).detach().numpy()
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def load_checkpoint(path: Path, schedules: Sequence[LambdaLR]) -> int:
    """Go back to where `save_checkpoint` was called, and say how many steps were done by then."""
    if not path.exists():
        return 0
    states = _states(schedules)
    with np.load(path) as arrays:
        done = int(arrays["done"])
        for key in set(arrays) - {"done"}:
            number, name = key.split(".")
            weight, state = states[int(number)]
            if name == "weight":
                weight.data = torch.tensor(arrays[key])
            else:
                state[name] = torch.tensor(arrays[key])
    for schedule in schedules:
        schedule.last_epoch = done
        for group, factor in zip(schedule.optimizer.param_groups, schedule.lr_lambdas, strict=True):
            group["lr"] = group["initial_lr"] * factor(done)
    return done


def _states(schedules: Sequence[LambdaLR]) -> list[tuple[torch.Tensor, dict[str, torch.Tensor]]]:
    return [
        (weight, schedule.optimizer.state[weight])
        for schedule in schedules
        for group in schedule.optimizer.param_groups
        for weight in group["params"]
    ]
