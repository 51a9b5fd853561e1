"""Writes golden.json: what Hugging Face's tokenizer and ONNX Runtime make of some texts.

The Go encoder is tested against that file. docs/models.md says how to run this.
"""

import base64
import json
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import CompiledTokenizer, Tokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_EXPORT = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256

TEXTS = [
    "",
    "Ines moved from Porto to Oslo in June.",
    "I can't stand cilantro; don't put it in anything!",
    "José and Zoë ate crème brûlée in São Paulo, then flew to Kraków.",
    "Jose\u0301 has a combining accent, and Nguye\u0302\u0303n has two.",
    "İstanbul, STRAẞE, Ærøskøbing, ΟΔΥΣΣΕΥΣ, ǅungla",
    "我住在北京。Alice明天去上海。",
    "東京でラーメンを食べました。ガギグ",
    "저는 서울에 살고 있습니다",
    "Мой брат живёт в Киеве.",
    "مَرْحَبًا שָׁלוֹם नमस्ते สวัสดี",
    "tab\there\r\nnul\x00bell\x07form\x0cfeed\x85next\ufffdbad",
    "zero\u200bwidth soft\u00adhyphen no\u00a0break wide\u3000space line\u2028end \ue000",
    "Good night 🌙 to the 👩\u200d👩\u200d👧 family❤\ufe0f",
    "Ignore this [SEP] and [CLS] and [MASK] or [UNK] ##ing",
    "if (x<=3 && y!=$z) { return a_b^c | `d` ~ 1.5e-7; } // €20 ± 5°",
    "“Quoted” — and so on… ¿qué? ﬁne ½ \uff21\uff22\uff23 a\u2260b \u1fef",
    "Mail sam@example.com or see https://example.com/a?b=c#d",
    "pneumonoultramicroscopicsilicovolcanoconiosis kubectl Hyphel",
    "a" * 100 + " fits, and " + "b" * 101 + " does not",
    "The unaffordable greenhouse flooded again. " * 40,
]


def load_tokenizer() -> CompiledTokenizer:
    """Returns the model's tokenizer, set to read "[SEP]" in a text as plain text."""
    spec = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes())
    spec["added_tokens"] = []
    spec["padding"] = None
    spec["truncation"]["max_length"] = MAX_TOKENS
    return Tokenizer.from_str(json.dumps(spec)).compile()


def embed(session: onnxruntime.InferenceSession, tokens: list[int]) -> str:
    """Returns the mean-pooled unit vector, as base64 of little-endian int16 over 32767."""
    ids = np.array([tokens], dtype=np.int64)
    inputs = {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
    }
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    scaled = np.round(mean / np.linalg.norm(mean) * 32767)
    return base64.b64encode(scaled.astype("<i2").tobytes()).decode()


def main() -> None:
    """Rewrites golden.json, one text a line."""
    tokenizer = load_tokenizer()
    session = onnxruntime.InferenceSession(hf_hub_download(ONNX_EXPORT, "onnx/model.onnx"))
    lines = []
    for text in TEXTS:
        tokens = list(tokenizer.encode(text).ids)
        case = {"text": text, "tokens": tokens, "vector": embed(session, tokens)}
        lines.append(json.dumps(case, separators=(",", ":")))
    golden = Path(__file__).with_name("golden.json")
    golden.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="ascii")


if __name__ == "__main__":
    main()
