"""The reader's network: a frozen base model, low-rank adapters on its linear layers, and one linear head for all labels."""

from functools import cache

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, BertModel

from train.adapter import adapt, rounded
from train.reader.words import HEADS, MESSAGE, Example, Word

BASE = "sentence-transformers/all-MiniLM-L6-v2"
SHAPES, SOURCES = 12, 4
# The Go reader has the same limits, in pieces of words.
MAX_WORD, MAX_BEFORE, MAX_MESSAGE = 8, 32, 128
LABELS = [(head, label) for head, labels in HEADS.items() for label in labels]


class Speller:
    """Turns words into the base model's pieces."""

    def __init__(self) -> None:
        """Loads the vocabulary."""
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.pieces = cache(self.spell)

    def spell(self, word: str) -> list[int]:
        """Returns a word's first pieces, and at least one."""
        return list(self.tokenizer.encode(word, add_special_tokens=False)[:MAX_WORD] or [self.tokenizer.unk_token_id])

    def encode(self, example: Example) -> tuple[list[int], list[int], list[tuple[int, Word]]]:
        """Returns the pieces of [CLS] before [SEP] message [SEP], their kinds, and where each word of the message starts."""
        before = [(piece, SHAPES * example.before_source + word.shape()) for word in example.before for piece in self.pieces(word.text)]
        separator = (self.tokenizer.sep_token_id, 0)
        tokens = [(self.tokenizer.cls_token_id, 0), *([*before[-MAX_BEFORE:], separator] if before else [])]
        limit, starts = len(tokens) + MAX_MESSAGE, []
        for word in example.words:
            if len(tokens) + len(self.pieces(word.text)) > limit:
                break
            starts.append((len(tokens), word))
            tokens += [(piece, SHAPES * MESSAGE + word.shape()) for piece in self.pieces(word.text)]
        tokens.append(separator)
        return [piece for piece, _ in tokens], [kind for _, kind in tokens], starts


class Network(nn.Module):  # type: ignore[misc, unused-ignore]  # CI has no PyTorch
    """Gives each piece a logit for each of LABELS."""

    def __init__(self, rank: int) -> None:
        """Loads the base model."""
        super().__init__()
        self.bert = BertModel.from_pretrained(BASE, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        adapt(self.bert, rank)
        width = self.bert.config.hidden_size
        self.shapes, self.sources = nn.Parameter(torch.zeros(SHAPES, width)), nn.Parameter(torch.zeros(SOURCES, width))
        self.head = nn.Linear(width, len(LABELS))

    def kinds(self) -> Tensor:
        """Returns what each kind of piece adds to its vector. It is small beside the rate of learning, as the base's vectors are."""
        return 0.2 * (self.sources[:, None] + self.shapes[None]).flatten(0, 1)

    def forward(self, pieces: Tensor, kinds: Tensor) -> Tensor:
        """Takes a batch that is padded with zeros."""
        vectors = self.bert.embeddings.word_embeddings(pieces) + self.kinds()[kinds]
        logits: Tensor = self.head(self.bert(inputs_embeds=vectors, attention_mask=pieces != 0).last_hidden_state)
        return logits

    def adapter(self) -> dict[str, Tensor]:
        """Returns what was learned, in the form that internal/encoder/adapter.go describes, and rounds the network's own weights to match."""
        learned = {name.removeprefix("bert."): p for name, p in self.named_parameters() if p.requires_grad and name not in ("shapes", "sources")}
        return rounded(learned) | {"embeddings.token_type_embeddings.weight": self.kinds().data + self.bert.embeddings.token_type_embeddings.weight[0]}
