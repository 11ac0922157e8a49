"""peer.py JOB EXPORT [ARGUMENT...]: the PyTorch side of `make bench`. Start-up is not timed.

check            the largest differences from sempipe's loss and gradient; fails past 1e-4
work             GFLOP in an epoch's matrix products, without padding
train N THREADS  seconds for one epoch, over N
decode BEAM SIZE seconds to parse every question, SIZE at a time
"""

import random
import sys
import time

import torch
from peer_model import END, START, Export, Network, make_batch
from torch import nn


def check(export):
    network = Network(export).eval()
    items = export.items[:export.checked]
    loss = sum(network(make_batch([item])) for item in items) / len(items)
    loss.backward()
    worst = 0.0
    for name, (parameter, is_transposed) in network.sources.items():
        ours = export.gradients[name]
        theirs = parameter.grad.t() if is_transposed else parameter.grad
        worst = max(worst, float((theirs.reshape(ours.shape) - ours).abs().max()))
    difference = abs(loss.item() - export.loss) / max(export.loss, 1)
    print(f"{difference:.1e} {worst:.1e}")
    if not max(difference, worst) <= 1e-4:
        sys.exit("the peer disagrees")


def work(export):
    def total(key, more=0):
        return sum(len(item[key]) + more for item in export.items)

    products = 0
    for name, weight in export.weights.items():
        if not name.endswith(("matrix", "recurrent")) or "discriminator" in name:
            continue
        is_question = name.startswith("encoder") and "sketch" not in name
        rows = total("sketch") if "sketch" in name else total("form", 1)
        rows = total("words") if is_question else rows
        reads_vectors = "vectors" in name or (
            is_question and name.endswith("matrix") and "words.table" not in export.weights)
        products += rows * weight.numel() * (2 if reads_vectors else 3)
    if export.settings["linking"] == "yes":  # the output layer is tied to this table
        products += 3 * total("form", 1) * export.weights["symbols.table"].numel()
    print(f"{2 * products / 1e9:.2f}")


def batches(items, size):
    items = sorted(items, key=lambda item: (len(item["form"]), len(item["words"])))
    return [make_batch(items[i:i + size]) for i in range(0, len(items), size)]


def train(export, epochs, threads):
    torch.set_num_threads(threads)
    network, settings = Network(export), export.settings
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    if settings["optimiser"] == "adamw":
        optimiser = torch.optim.AdamW(weights, settings["rate"] / 2, (0.9, settings["smoothing"]),
                                      weight_decay=settings["weight-decay"], fused=True)
    else:
        optimiser = torch.optim.RMSprop(weights, settings["rate"], settings["smoothing"],
                                        weight_decay=settings["l2"], foreach=True)
    plan = batches(export.items, settings["batch"])

    def run(some):
        for batch in some:
            optimiser.zero_grad()
            (network(batch) / settings["batch"]).backward()
            nn.utils.clip_grad_value_(weights, settings["clip"])
            optimiser.step()

    run(plan[::len(plan) // 2])  # warms up
    start = time.perf_counter()
    for _ in range(epochs):
        random.shuffle(plan)
        run(plan)
    print(f"{(time.perf_counter() - start) / epochs:.4f}")


def lstm_step(network):
    """Quicker than torch.lstm_cell, since each symbol's input is projected only once."""
    matrix, recurrent, bias, _ = network.decoder.all_weights[0]
    by_symbol = nn.functional.linear(network.rest["symbols_table"], matrix, bias)
    recurrent = recurrent.T.contiguous()

    def step(previous, hidden, memo):
        gates = by_symbol.index_select(0, previous).addmm_(hidden, recurrent)
        opening, forget, candidate, output = gates.chunk(4, 1)
        candidate = candidate.tanh()
        gates.sigmoid_()
        memo = (forget * memo).addcmul_(opening, candidate)
        return memo.tanh().mul_(output), memo

    return step


def search(network, step, batch, beam, bound):
    """Beam search that drops each question once its best hypothesis has ended."""
    memory, state = network.encode(batch)
    padding, table = batch["padding"], network.rest["symbols_table"]
    hidden, memo = (part[0].repeat_interleave(beam, 0) for part in state)
    previous = torch.full((len(hidden),), START)
    scores = torch.full((len(memory), beam), -1e9).index_fill(1, torch.tensor(0), 0)
    matrix, (projected,) = network.project(memory)
    history = []
    for _ in range(bound):
        hidden, memo = step(previous, hidden, memo)
        states = hidden.view(len(memory), beam, -1)
        logits = network.logits(states, memory, (matrix, [projected]), padding)
        if beam == 1:
            choices, parents = logits.argmax(-1), None
        else:
            chances = logits.log_softmax(-1)
            ended = (previous == END).view(-1, beam, 1)
            chances = torch.where(ended, -1e9 * (torch.arange(len(table)) != END), chances)
            scores, best = (scores[..., None] + chances).flatten(1).topk(beam)
            choices = best % len(table)
            parents = (best // len(table) + beam * torch.arange(len(memory))[:, None]).flatten()
            hidden, memo = hidden[parents], memo[parents]
        live = choices[:, 0] != END
        history.append((choices, parents, live))
        if not live.all():
            if not live.any():
                break
            memory, projected, padding = memory[live], projected[live], padding[live]
            scores, choices = scores[live], choices[live]
            rows = live.repeat_interleave(beam)
            hidden, memo = hidden[rows], memo[rows]
        previous = choices.flatten()
    return history


@torch.inference_mode()
def decode(export, beam, size):
    network = Network(export).eval()
    items = sorted(export.items, key=lambda item: len(item["words"]))
    lengths = sorted({len(item["words"]) for item in items})  # padding would change answers
    groups = [[item for item in items if len(item["words"]) == length] for length in lengths]
    plan = [make_batch(group[i:i + size]) for group in groups for i in range(0, len(group), size)]
    start = time.perf_counter()
    step = lstm_step(network)
    for batch in plan:
        search(network, step, batch, beam, 2 * export.longest + 20)
    print(f"{time.perf_counter() - start:.4f}")


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    jobs = {"check": check, "work": work, "train": train, "decode": decode}
    jobs[sys.argv[1]](Export(sys.argv[2]), *map(int, sys.argv[3:]))
