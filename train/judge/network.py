"""The judge's network: a frozen NLI model, low-rank adapters on its linear layers, and a head with our labels in place of its own."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoTokenizer, RobertaForSequenceClassification

from train.adapter import adapt, rounded
from train.judge.pairs import CHANGES, LABELS, Pair

BASE = "cross-encoder/nli-MiniLM2-L6-H768"
CONTRADICTION, ENTAILMENT, NEUTRAL = range(3)
PADDING = 1


class Network(nn.Module):  # type: ignore[misc, unused-ignore]  # CI has no PyTorch
    """Gives a pair a logit for each of LABELS."""

    def __init__(self, rank: int) -> None:
        """Loads the base model. Each of our labels starts as the nearest of its three."""
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        base = RobertaForSequenceClassification.from_pretrained(BASE, hidden_dropout_prob=0.0)
        self.roberta, self.classifier = base.roberta, base.classifier
        adapt(self.roberta, rank)
        self.classifier.dense.weight.requires_grad = False
        nearest = [CONTRADICTION if letter in CHANGES else ENTAILMENT if letter in "SG" else NEUTRAL for letter in LABELS]
        head = nn.Linear(base.config.hidden_size, len(LABELS))
        head.weight.data = 0.3 * self.classifier.out_proj.weight.data[nearest]
        self.classifier.out_proj = head

    def encode(self, pair: Pair) -> Tensor:
        """Returns a pair's pieces. Like the Go judge, it puts one space between words."""
        return torch.tensor(self.tokenizer(" ".join(pair.older.split()), " ".join(pair.newer.split()))["input_ids"])

    def forward(self, pieces: Tensor) -> Tensor:
        """Takes a padded batch. The last layer runs only on the first piece, which is all that the head reads."""
        states, mask = self.roberta.embeddings(input_ids=pieces), (pieces != PADDING)[:, None, None]
        for layer in self.roberta.encoder.layer:
            asking, attention = states[:, :1] if layer is self.roberta.encoder.layer[-1] else states, layer.attention.self
            by_head = [x.unflatten(-1, (attention.num_attention_heads, -1)).transpose(1, 2) for x in (attention.query(asking), attention.key(states), attention.value(states))]
            states = layer.attention.output(scaled_dot_product_attention(*by_head, mask).transpose(1, 2).flatten(2), asking)
            states = layer.output(layer.intermediate(states), states)
        logits: Tensor = self.classifier(states)
        return logits

    def adapter(self) -> dict[str, Tensor]:
        """Returns what was learned, in the form that internal/encoder/adapter.go describes."""
        return rounded({name: parameter for name, parameter in self.named_parameters() if parameter.requires_grad})
