"""The kennardi and damp networks in PyTorch, on what tests/programs/export.c writes."""

import msgpack
import torch
import torch.nn.functional as F
from torch import nn

START, END = 0, 1
ARGUMENT_ROWS = 8
LSTM_NAMES = {"matrix": "weight_ih", "recurrent": "weight_hh", "bias": "bias_ih"}


def floats(data):
    return torch.frombuffer(bytearray(data), dtype=torch.float32)


class Export:
    def __init__(self, path):
        self.weights, self.gradients, self.items = {}, {}, []
        tensors = self.weights
        with open(path, "rb") as file:
            for record in msgpack.Unpacker(file, max_buffer_size=1 << 28):
                if record["kind"] == "model":
                    self.settings, self.longest = record["settings"], record["longest_form"]
                elif record["kind"] == "tensor":
                    tensors[record["name"]] = floats(record["data"]).view(record["rows"], -1)
                elif record["kind"] == "item":
                    self.items.append(record)
                elif record["kind"] == "loss":
                    self.loss, self.checked = record["value"], record["examples"]
                    tensors = self.gradients


def guidance(item):
    """For each step, the sketch state that is its input, and whether an embedding is."""
    rows, fills = [-1], [True]
    for first, last in zip(item["slots"], item["slots"][1:]):
        kept = [origin for origin in item["origins"][first:last] if origin]
        rows.append(len(item["sketch"]) - kept[-1] if kept else -1)
        fills.append(len(kept) < last - first)
    return rows, fills


def make_batch(items):
    """Padded, with questions and sketches reversed. Only a batch of one is exact."""
    def pad(rows, value=0):
        return nn.utils.rnn.pad_sequence([torch.as_tensor(row) for row in rows], True, value)

    batch = {
        "words": pad(item["words"][::-1] for item in items),
        "padding": pad(([0.0] * len(item["words"]) for item in items), -1e9)[:, None],
        "previous": pad([START] + item["form"] for item in items),
        "targets": pad((item["form"] + [END] for item in items), -100),
        "parents": pad(item["parents"] for item in items),
        "arguments": pad(item["arguments"] for item in items).clamp(max=ARGUMENT_ROWS - 1),
        "is_source": torch.tensor([float(item["is_source"]) for item in items]),
    }
    if items[0]["vectors"]:
        batch["vectors"] = pad(
            floats(i["vectors"]).view(len(i["words"]), -1).flip(0) for i in items)
    if "focus" in items[0]:
        batch["focus"] = pad(item["focus"][::-1] for item in items)[:, None]
    if items[0]["sketch"]:
        rows, fills = zip(*map(guidance, items))
        batch["sketch"] = pad(item["sketch"][::-1] for item in items)
        batch["rows"] = pad(rows, -1).clamp(min=0)[..., None]
        batch["keeps"], batch["fills"] = (pad(rows, -1) >= 0)[..., None], pad(fills)[..., None]
        batch["barred"] = pad(
            ~torch.frombuffer(bytearray(i["offered"]), dtype=torch.bool).view(len(i["slots"]), -1)
            for i in items)
    return batch


class Network(nn.Module):
    def __init__(self, export):
        super().__init__()
        self.export, self.settings = export, export.settings
        self.rate = self.settings["dropout"]
        self.sources = {}  # for each of sempipe's weights: the parameter, and if it is transposed
        self.rest = nn.ParameterDict()
        self.encoder = self.lstm("encoder")
        self.decoder = self.lstm("decoder")
        self.sketch_encoder = self.lstm("encoder.sketch")
        for name, values in export.weights.items():
            if name not in self.sources and name != "vectors":
                is_matrix = name.endswith("matrix")
                parameter = nn.Parameter((values.T if is_matrix else values).contiguous())
                self.rest[name.replace(".", "_")] = parameter
                self.sources[name] = (parameter, is_matrix)
        stage = "coarse" if self.settings["stage"] == "coarse" else "fine"
        self.domain_weight = self.settings[stage + "-discriminator"]

    def lstm(self, part):
        weights = self.export.weights
        if part + ".recurrent" not in weights:
            return None
        both_ways = part + ".forward.recurrent" in weights
        layer = nn.LSTM(len(weights[part + ".matrix"]), len(weights[part + ".recurrent"]),
                        batch_first=True, bidirectional=both_ways)
        for ours, theirs in [("", ""), (".forward", "_reverse")][:1 + both_ways]:
            getattr(layer, "bias_hh_l0" + theirs).requires_grad_(False).zero_()
            for name, key in LSTM_NAMES.items():
                parameter = getattr(layer, f"{key}_l0{theirs}")
                parameter.data.copy_(weights[f"{part}{ours}.{name}"].T.reshape(parameter.shape))
                self.sources[f"{part}{ours}.{name}"] = (parameter, True)
        return layer

    def linear(self, part, x):
        return F.linear(x, self.rest[part + "_matrix"], self.rest[part + "_bias"][0])

    def drop(self, x, share=1.0):
        return F.dropout(x, self.rate * share, self.training)

    def encode(self, batch):
        if "words_table" not in self.rest:
            words = batch["vectors"]
        else:
            words = F.embedding(batch["words"], self.rest["words_table"])
            if "vectors" in batch:
                words = words + self.linear("encoder_vectors", batch["vectors"])
        memory, state = self.encoder(self.drop(words))
        if self.encoder.bidirectional:
            return self.drop(memory, 0.5), [torch.cat(list(part), -1)[None] for part in state]
        return memory, state

    def inputs(self, batch):
        inputs = F.embedding(batch["previous"], self.rest["symbols_table"])
        if self.sketch_encoder:
            sketch = F.embedding(batch["sketch"], self.rest["symbols_sketch_table"])
            states = self.sketch_encoder(sketch)[0].gather(1, batch["rows"].expand_as(inputs))
            inputs = inputs * batch["fills"] + states * batch["keeps"]
        if "symbols_parents" in self.rest:
            inputs = inputs + F.embedding(batch["parents"], self.rest["symbols_parents"])
            inputs = inputs + F.embedding(batch["arguments"], self.rest["decoder_arguments"])
        return self.drop(inputs)

    def project(self, memory):
        """The memory through the combining layer, for each attention."""
        parts = self.rest["attention_matrix"].split(memory.shape[-1], 1)
        return parts[0], [F.linear(memory, part) for part in parts[1:]]

    def logits(self, states, memory, projection, padding, focus=None):
        matrix, projected = projection
        scores = states @ memory.transpose(1, 2)
        sums = F.linear(states, matrix, self.rest["attention_bias"][0])
        sums = sums.baddbmm((scores + padding).softmax(-1), projected[0])
        if focus is not None:
            sums = sums.baddbmm((scores * focus + padding).softmax(-1), projected[1])
        return self.linear("output", self.drop(torch.tanh(sums)))

    def domain_loss(self, memory, batch):
        weight = self.domain_weight
        if weight < 0 and self.settings["adversary"] == "reversal":
            memory, weight = 2 * memory.detach() - memory, -weight
        scores = self.rest["encoder_discriminator_query"] @ memory.transpose(1, 2)
        pooled = (scores + batch["padding"]).softmax(-1) @ memory
        logit = self.linear("encoder_discriminator", pooled)
        return weight * F.binary_cross_entropy_with_logits(
            logit.flatten(), batch["is_source"], reduction="sum")

    def forward(self, batch):
        memory, state = self.encode(batch)
        states, _ = self.decoder(self.inputs(batch), tuple(state))
        projection = self.project(memory)
        logits = self.logits(states, memory, projection, batch["padding"], batch.get("focus"))
        smoothing = self.settings["label-smoothing"]
        if self.sketch_encoder:
            logits = logits.masked_fill(batch["barred"], -1e9)
        chances = logits.log_softmax(-1)
        loss = F.nll_loss(chances.flatten(0, 1), batch["targets"].flatten(), reduction="sum")
        if smoothing:
            offered = ~batch["barred"] if self.sketch_encoder else torch.ones_like(chances)
            spread = (chances * offered).sum(-1) / offered.sum(-1)
            loss = (1 - smoothing) * loss - smoothing * (spread * (batch["targets"] >= 0)).sum()
        return loss + self.domain_loss(memory, batch) if self.domain_weight else loss
