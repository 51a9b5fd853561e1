"""The answerer's network: a frozen reranker, low-rank adapters on its linear layers, and one linear head."""

from functools import cache

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, BertModel

from train.adapter import adapt, rounded
from train.answerer.questions import LABELS, Pair
from train.reader.words import split

BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
TYPES = "bert.embeddings.token_type_embeddings.weight"
# The verdicts are read at the first piece, and where the answer starts and ends at the first piece of each word.
OUTPUTS = [*LABELS.values(), "start", "end"]
# The Go answerer has the same limits, in pieces, and compares as many letters of two words.
MAX_WORD, MAX_QUESTION, MAX_PAIR, COMPARED = 8, 40, 128, 5


class Network(nn.Module):  # type: ignore[misc, unused-ignore]  # CI has no PyTorch
    """Gives each piece a logit for each of OUTPUTS."""

    def __init__(self, rank: int) -> None:
        """Loads the base model."""
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.pieces = cache(self.spell)
        self.bert = BertModel.from_pretrained(BASE, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0)
        adapt(self.bert, rank)
        self.kinds = nn.Parameter(torch.zeros(4, self.bert.config.hidden_size))
        self.head = nn.Linear(self.bert.config.hidden_size, len(OUTPUTS))

    def spell(self, word: str) -> list[int]:
        """Returns a word's first pieces, and at least one."""
        return list(self.tokenizer.encode(word, add_special_tokens=False)[:MAX_WORD] or [self.tokenizer.unk_token_id])

    def encode(self, pair: Pair) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Returns each piece with its kind, and for each word of the statement its first piece and its offset.

        A kind is 2 for the statement, plus 1 if the other text has the word too.
        """
        texts = [split(pair.question), split(pair.statement)]
        keys = [{word.text.lower()[:COMPARED] for _, word in words} for words in texts]
        tokens, starts = [(self.tokenizer.cls_token_id, 0)], []
        for side, limit in enumerate((MAX_QUESTION, MAX_PAIR)):
            for offset, word in texts[side]:
                if len(tokens) + len(self.pieces(word.text)) >= limit:
                    break
                starts += [(len(tokens), offset)] * side
                kind = 2 * side + (word.text.lower()[:COMPARED] in keys[1 - side])
                tokens += [(piece, kind) for piece in self.pieces(word.text)]
            tokens.append((self.tokenizer.sep_token_id, 2 * side))
        return tokens, starts

    def forward(self, pieces: Tensor, kinds: Tensor) -> Tensor:
        """Takes a batch that is padded with zeros."""
        vectors = self.bert.embeddings.word_embeddings(pieces) + 0.2 * self.kinds[kinds]
        logits: Tensor = self.head(self.bert(inputs_embeds=vectors, token_type_ids=kinds // 2, attention_mask=pieces != 0).last_hidden_state)
        return logits

    def adapter(self) -> dict[str, Tensor]:
        """Returns what was learned, in the form that internal/encoder/adapter.go describes."""
        types = 0.2 * self.kinds.data + self.bert.embeddings.token_type_embeddings.weight[[0, 0, 1, 1]]
        return rounded({name: p for name, p in self.named_parameters() if p.requires_grad and name != "kinds"}) | {TYPES: types}

    def resume(self, adapter: dict[str, Tensor]) -> None:
        """Takes on what adapter() returned."""
        self.kinds.data = (adapter.pop(TYPES) - self.bert.embeddings.token_type_embeddings.weight[[0, 0, 1, 1]]) / 0.2
        self.load_state_dict(adapter, strict=False)
