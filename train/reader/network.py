"""The reader's network: a frozen base model, low-rank adapters on its linear layers, one linear head for all labels, and one for pairs."""

from functools import cache

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, BertModel

from train.adapter import adapt, rounded
from train.reader.relations import FLAGS, LINKS
from train.reader.words import HEADS, MESSAGE, Example, Word

BASE = "sentence-transformers/all-MiniLM-L6-v2"
TOKEN_TYPES = "embeddings.token_type_embeddings.weight"
SHAPES, SOURCES = 12, 4
# The Go reader has the same limits, in pieces of words.
MAX_WORD, MAX_BEFORE, MAX_MESSAGE = 8, 32, 128
LABELS = [(head, label) for head, labels in HEADS.items() for label in labels]
PAIR_LABELS = LINKS + FLAGS
PAIR_WIDTH, FARTHEST = 160, 4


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


class PairHead(nn.Module):  # type: ignore[misc, unused-ignore]  # CI has no PyTorch
    """Gives an ordered pair of ends a logit for each of PAIR_LABELS. internal/encoder/pairs.go does the same."""

    def __init__(self, width: int) -> None:
        """Starts with no relation between any two."""
        super().__init__()
        self.source, self.target = nn.Linear(width, 2 * PAIR_WIDTH), nn.Linear(width, 2 * PAIR_WIDTH)
        self.gaps = nn.Parameter(torch.zeros(2 * FARTHEST + 3, PAIR_WIDTH))
        self.out = nn.Linear(2 * PAIR_WIDTH, len(PAIR_LABELS))
        nn.init.constant_(self.out.bias, -4)

    def forward(self, ends: Tensor) -> Tensor:
        """Takes the vectors of each text's ends, the speaker first. Half of the features are sums, and half are products."""
        places = torch.arange(ends.shape[1])
        gaps = (places[None] - places[:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST
        gaps[0, :], gaps[:, 0] = 2 * FARTHEST + 1, 2 * FARTHEST + 2
        (a, c), (b, d) = self.source(ends)[:, :, None].chunk(2, -1), self.target(ends)[:, None].chunk(2, -1)
        logits: Tensor = self.out(torch.cat([(a + b + self.gaps[gaps]).relu(), c * d], -1))
        return logits


class Network(nn.Module):  # type: ignore[misc, unused-ignore]  # CI has no PyTorch
    """Gives each piece a logit for each of LABELS, and each pair of ends one for each of PAIR_LABELS."""

    def __init__(self, rank: int) -> None:
        """Loads the base model."""
        super().__init__()
        self.bert = BertModel.from_pretrained(BASE, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        adapt(self.bert, rank)
        width = self.bert.config.hidden_size
        self.shapes, self.sources = nn.Parameter(torch.zeros(SHAPES, width)), nn.Parameter(torch.zeros(SOURCES, width))
        self.head = nn.Linear(width, len(LABELS))
        self.pair = PairHead(width)

    def kinds(self) -> Tensor:
        """Returns what each kind of piece adds to its vector. It is small beside the rate of learning, as the base's vectors are."""
        return 0.2 * (self.sources[:, None] + self.shapes[None]).flatten(0, 1)

    def forward(self, pieces: Tensor, kinds: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
        """Takes a batch that is padded with zeros. ends has each piece's share in the vector of each end."""
        vectors = self.bert.embeddings.word_embeddings(pieces) + self.kinds()[kinds]
        states = self.bert(inputs_embeds=vectors, attention_mask=pieces != 0).last_hidden_state
        return self.head(states), self.pair(ends.transpose(1, 2) @ states)

    def resume(self, saved: dict[str, Tensor]) -> None:
        """Goes on from what adapter returned. Labels that were added after the others start from nothing."""
        own = {name.removeprefix("bert."): p for name, p in self.named_parameters() if p.requires_grad}
        for name in own.keys() & saved.keys():
            own[name].data[: len(saved[name])] = saved[name]
        kinds = (saved[TOKEN_TYPES] - self.bert.embeddings.token_type_embeddings.weight[0]).unflatten(0, (SOURCES, SHAPES)) / 0.2
        self.shapes.data, self.sources.data = kinds[0].clone(), kinds[:, 0] - kinds[0, 0]

    def adapter(self) -> dict[str, Tensor]:
        """Returns what was learned, in the form that internal/encoder/adapter.go describes, and rounds the network's own weights to match."""
        learned = {name.removeprefix("bert."): p for name, p in self.named_parameters() if p.requires_grad and name not in ("shapes", "sources")}
        return rounded(learned) | {TOKEN_TYPES: self.kinds().data + self.bert.embeddings.token_type_embeddings.weight[0]}
